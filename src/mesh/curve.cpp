// The rule for subdividing is that of the "gilbert" curve of J. Cerveny.
#include "curve.hpp"

#include <array>

namespace gnomon::detail {
namespace {

Cell shifted(Cell cell, Cell direction, Index steps) {
  return {cell.x + direction.x * steps, cell.y + direction.y * steps};
}

// Cells that the curve enters at `origin` and leaves at the far end of `forward`.
struct Block {
  Cell origin, forward, sideways;
  Index length, breadth;

  Index size() const { return length * breadth; }
  bool is_line() const { return length == 1 || breadth == 1; }

  Cell local(Cell cell) const {
    const Index dx = cell.x - origin.x, dy = cell.y - origin.y;
    return {dx * forward.x + dy * forward.y, dx * sideways.x + dy * sideways.y};
  }

  bool contains(Cell cell) const {
    const Cell at = local(cell);
    return at.x >= 0 && at.x < length && at.y >= 0 && at.y < breadth;
  }

  // A long block is cut in two. Any other is walked sideways, forward, and back. Even parts let
  // the curve end each at the corner where the next begins.
  std::array<Block, 3> parts() const {
    const auto even_half = [](Index n) { return n / 2 + (n > 2 ? n / 2 % 2 : 0); };
    if (2 * length > 3 * breadth) {
      const Index first = even_half(length);
      return {{{origin, forward, sideways, first, breadth},
               {shifted(origin, forward, first), forward, sideways, length - first, breadth},
               {}}};
    }
    const Index near = even_half(breadth), half = length / 2;
    const Cell turn = shifted(shifted(origin, forward, length - 1), sideways, near - 1);
    return {{{origin, sideways, forward, near, half},
             {shifted(origin, sideways, near), forward, sideways, length, breadth - near},
             {turn, {-sideways.x, -sideways.y}, {-forward.x, -forward.y}, near, length - half}}};
  }
};

// Descends to the line of cells that `holds(block, position of its first cell)`.
template <class Test>
std::pair<Block, Index> find_line(Index width, Index height, const Test& holds) {
  Block block = width >= height ? Block{{0, 0}, {1, 0}, {0, 1}, width, height}
                                : Block{{0, 0}, {0, 1}, {1, 0}, height, width};
  Index first = 0;
  while (!block.is_line()) {
    for (const Block& part : block.parts()) {
      block = part;
      if (holds(part, first)) break;
      first += part.size();
    }
  }
  return {block, first};
}

}  // namespace

Cell Curve::cell_at(Index position) const {
  const auto [line, first] = find_line(m_width, m_height, [&](const Block& block, Index start) {
    return position < start + block.size();
  });
  return shifted(line.origin, line.breadth == 1 ? line.forward : line.sideways, position - first);
}

Index Curve::position_of(Cell cell) const {
  const auto [line, first] =
      find_line(m_width, m_height, [&](const Block& block, Index) { return block.contains(cell); });
  const Cell at = line.local(cell);
  return first + at.x + at.y;
}

}  // namespace gnomon::detail
