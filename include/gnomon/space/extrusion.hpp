// The options of an extruded space.
#pragma once

#include <gnomon/space/detail/grid.hpp>

namespace gnomon {

/// Where in a column's cells values lie.
enum class Staggering {
  centres,  ///< There is a value midway between each two faces.
  faces,    ///< There is a value on each face, with the bottom and the top.
};

/// Whether the columns over a sphere widen with height.
enum class Depth {
  shallow,  ///< Every level has the area of the sphere.
  deep,     ///< A level at the height z has ((R + z) / R)^2 times the sphere's area.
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
  /// The height of the ground under each of this rank's columns.
  detail::ColumnValues surface;
  /// The fraction of the column above which levels are flat.
  double flat_above = 1;
  /// SLEVE's decay scale, as a fraction of the part below `flat_above`. It is 0 for a linear decay.
  double decay_scale = 0;

  /// Whether both have the same ground on this rank, and the same decay.
  bool operator==(const Terrain& other) const {
    return surface == other.surface && flat_above == other.flat_above &&
           decay_scale == other.decay_scale;
  }
};

/// The columns of a space that take part in its work. `column_mask` makes one.
struct ColumnMask {
  /// A number for each of this rank's columns, which is 0 if that column is masked.
  detail::ColumnValues active;

  /// Whether both have the same values on this rank.
  bool operator==(const ColumnMask& other) const { return active == other.active; }
};

}  // namespace gnomon
