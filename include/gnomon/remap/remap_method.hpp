// The ways to remap onto a MapGrid.
#pragma once

namespace gnomon {

/// How a Remapper finds the value at each place of its grid.
enum class RemapMethod {
  /// It takes the value of the element's polynomial. A rectilinear grid is linear between columns.
  spectral,
  /// It takes the mean over each cell, or over the part of the cell that has values.
  conservative,
  /// It is linear along each direction between the nearest nodes, and so makes no new extremes.
  bilinear,
};

}  // namespace gnomon
