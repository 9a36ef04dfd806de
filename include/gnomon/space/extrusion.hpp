// The options of an extruded space.
#pragma once

#include <gnomon/space/detail/grid.hpp>

namespace gnomon {

enum class Staggering { centres, faces };

enum class Depth {
  shallow,  ///< every level has the area of the sphere
  deep,     ///< a level at the height z has ((R + z) / R)^2 times that area
};

namespace detail {

/// Stands for values on all ranks, so that each can compare them alike and with no message. That of
/// values which are nowhere both other than 0 is the exclusive or of their own.
using Fingerprint = Index;

/// A value for each of this rank's nodes of a horizontal space, on the host.
struct ColumnValues {
  Recipe horizontal;
  std::vector<double> values;

  /// Collective.
  Fingerprint fingerprint() const;
  /// Throws unless they are on that space. `what` is such as "terrain".
  void check_is_on(const Recipe& wanted, const char* what) const;
  bool operator==(const ColumnValues& other) const { return values == other.values; }
};

}  // namespace detail

/// The ground under a space, and how its shape fades with height. `linear_terrain` and
/// `sleve_terrain` make one.
struct Terrain {
  detail::ColumnValues surface;
  /// The fraction of the column above which levels are flat.
  double flat_above = 1;
  /// SLEVE's decay scale, as a fraction of the part below that; 0 for a linear decay.
  double decay_scale = 0;

  bool operator==(const Terrain& other) const {
    return surface == other.surface && flat_above == other.flat_above &&
           decay_scale == other.decay_scale;
  }
};

/// The columns that take part. `column_mask` makes one.
struct ColumnMask {
  detail::ColumnValues active;

  bool operator==(const ColumnMask& other) const { return active == other.active; }
};

}  // namespace gnomon
