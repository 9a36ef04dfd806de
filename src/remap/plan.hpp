// The weights of a remap as a sparse matrix on the device, and the way of its results to the root.
#pragma once

#include <gnomon/remap/remapper.hpp>

namespace gnomon::detail {

/// Those that a field on the site is remapped on, unless others are asked for.
MapLevels own_levels(const Site& site);

/// One scalar made of a source's components: the `first`, or with `factors`, which has two for each
/// column, a sum of that and the next.
struct Mixture {
  int first = 0;
  bool has_second = false;
  std::vector<double> factors = {};
};

/// Each row is what one element gives to one place. The root adds them in the mesh's order, so the
/// result does not depend on the number of ranks.
class RemapPlan {
 public:
  /// Collective.
  RemapPlan(const Site& site, MapGrid places, RemapMethod method);

  /// Collective: on the root, the values by (place, level); NaN where no element reaches.
  std::vector<double> apply(const RemapSource& source, Mixture mixture) const;

  const Recipe recipe;
  const MapGrid grid;
  const Index columns;

 private:
  /// Of the matrix and `vectors` columns of values, each of which is contiguous.
  std::vector<double> product(const Buffer<double>& values, Index vectors) const;

  Buffer<int> m_row_starts, m_entries;
  Buffer<double> m_weights;

  struct Arrival {
    std::size_t place;
    Index element;
    std::size_t rank, row;
  };
  /// Only the root has these, sorted by place and element.
  std::vector<Arrival> m_arrivals;
};

}  // namespace gnomon::detail
