// The weights of a remap as sparse matrices on the device, and the way of its results to the root.
#pragma once

#include "sparse_product.hpp"
#include "weights.hpp"

namespace gnomon::detail {

/// Indexed (column or place, level), with the first fastest.
using LevelValues = std::vector<double>;
/// A real part, and with a spin an imaginary one. Only the root has values.
using Remapped = std::array<LevelValues, 2>;

/// Those that a field on the site is remapped on, unless others are asked for. Over terrain they
/// lack their `ground`.
MapLevels own_levels(const Site& site);

/// A copy of `values`, which are laid out as a field without gaps.
RemapSource remap_source_of(const std::string& name, const Site& site,
                            const std::vector<Component>& components,
                            const std::vector<double>& values);

/// Each row is what one element gives to one place. The root adds them in the mesh's order, so the
/// result does not depend on the number of ranks.
class RemapMatrix {
 public:
  /// Collective.
  RemapMatrix(const Site& site, const MapGrid& grid, RemapMethod method, WeightKind kind);

  /// Collective: of LevelValues for this rank's columns. `outside` is where no element reaches.
  Remapped apply(const Buffer<double>& values, Index levels, double outside) const;
  /// The same for a component of a source that has no mask, which is read where it lies.
  Remapped apply(const RemapSource& source, std::size_t component) const;

 private:
  /// Each run is a column, whose levels lie `level_stride` apart.
  template <class T>
  Remapped apply(const Runs<T>& columns, Index level_stride, double outside) const;
  /// On the root: adds up each rank's `parts`, which are its rows for the places from `first` to
  /// `end`.
  void assemble(const std::vector<std::vector<double>>& parts, std::size_t first, std::size_t end,
                std::size_t levels, LevelValues& sums) const;

  Communicator m_comm;
  std::size_t m_places;
  Index m_nodes, m_elements;
  /// Rows are sorted by place.
  std::vector<std::size_t> m_row_places;
  SparseRows m_rows;
  /// The real parts, and any imaginary ones.
  std::vector<Buffer<double>> m_weights;

  struct Arrival {
    std::size_t place;
    Index element;
    std::size_t rank, row;
  };
  /// Only the root has these, sorted by place and element.
  std::vector<Arrival> m_arrivals;
};

class RemapPlan {
 public:
  /// Collective.
  RemapPlan(const Site& site, MapGrid places, RemapMethod how);

  /// Collective. Each is built when first asked for, with any site on these columns, and kept.
  const RemapMatrix& matrix(const Site& site, WeightKind kind = {}) const;
  /// Collective: one component, as LevelValues on the device. A masked column is NaN.
  Buffer<double> component(const RemapSource& source, std::size_t number) const;

  const Recipe recipe;
  const MapGrid grid;
  const RemapMethod method;
  const Index columns;

 private:
  mutable std::map<WeightKind, RemapMatrix> m_matrices;
};

/// Means over the part of each cell where there are values. All is collective.
class PartialMeans {
 public:
  /// `is_known` is indexed as LevelValues for this rank's columns. It refers to `plan` and `site`.
  PartialMeans(const RemapPlan& plan, const Site& site, std::vector<bool> is_known, Index levels);

  /// NaN in a cell that has no such part.
  Remapped operator()(const LevelValues& values, int spin) const;
  /// That part's share of each cell.
  const LevelValues& shares() const { return m_shares; }

 private:
  Remapped integrals(const LevelValues& values, int spin) const;

  const RemapPlan& m_plan;
  const Site& m_site;
  std::vector<bool> m_is_known;
  Index m_levels;
  LevelValues m_shares;
};

}  // namespace gnomon::detail
