// A Hilbert curve generalised to any rectangle of cells, computed without tables.
#pragma once

#include <gnomon/core/kokkos.hpp>

namespace gnomon::detail {

struct Cell {
  Index x, y;
};

/// Starts at (0, 0) and runs along the longer direction; on a square it ends at (width - 1, 0).
/// Each cell touches the one before, by an edge, except for at most one step across a corner on
/// some rectangles.
class Curve {
 public:
  Curve(Index width, Index height) : m_width(width), m_height(height) {}

  Cell cell_at(Index position) const;
  Index position_of(Cell cell) const;

 private:
  Index m_width, m_height;
};

}  // namespace gnomon::detail
