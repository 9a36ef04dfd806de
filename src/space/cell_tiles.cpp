#include <gnomon/space/detail/cell_tiles.hpp>

namespace gnomon::detail {
namespace {

int tiles_along(const CellBlock& block, int direction, int size) {
  return (block.own[direction].count() + size - 1) / size;
}

Index count_tiles(const CellBlock& block, int across, int rows) {
  return Index{tiles_along(block, dir::x, across)} * tiles_along(block, dir::y, rows);
}

// The indices from which a read of `depth` cells stays clear of other ranks.
IndexRange clear_of_others(const CellBlock& block, int direction, int depth) {
  const IndexRange own = block.own[direction];
  const bool is_split = block.cells.part(direction).ranks > 1 && block.lattice().varies(direction);
  // A rank at a wall has one more face than it has centres.
  return is_split ? IndexRange{own.first + depth, own.end - depth - 1} : own;
}

}  // namespace

const CellTiles& CellTiles::of(const CellBlock& block, int across, int rows) {
  return *block.cells.plan<CellTiles>(
      &block, {across, rows}, [&] { return std::make_shared<CellTiles>(block, across, rows); });
}

const CellTiles& CellTiles::of(const CellBlock& block, int columns) {
  int best = columns;
  for (int across = columns / 2; across > 0; across /= 2) {
    if (count_tiles(block, across, columns / across) < count_tiles(block, best, columns / best))
      best = across;
  }
  return of(block, best, columns / best);
}

CellTiles::CellTiles(const CellBlock& own, int columns_across, int rows_of_columns)
    : Elements(count_tiles(own, columns_across, rows_of_columns), columns_across * rows_of_columns,
               1),
      block(own),
      across(columns_across),
      rows(rows_of_columns),
      per_row(tiles_along(own, dir::x, columns_across)) {}

std::pair<Selection, Selection> CellTiles::interior_and_border(int depth) const {
  if (m_splits.count(depth) == 0) {
    const auto is_clear = [&](int direction, int size, int number) {
      const IndexRange own = block.own[direction], clear = clear_of_others(block, direction, depth);
      const int first = own.first + number * size;
      return clear.holds(first) && clear.holds(std::min(first + size, own.end) - 1);
    };
    std::vector<std::int32_t> inner, outer;
    for (int tile = 0; tile < elements; ++tile) {
      const bool is_inner =
          is_clear(dir::x, across, tile % per_row) && is_clear(dir::y, rows, tile / per_row);
      (is_inner ? inner : outer).push_back(tile);
    }
    m_splits[depth] = {to_device("gnomon::interior", inner), to_device("gnomon::border", outer)};
  }
  const auto& [inner, outer] = m_splits.at(depth);
  return {{static_cast<Index>(inner.size()), inner.data(), false},
          {static_cast<Index>(outer.size()), outer.data()}};
}

}  // namespace gnomon::detail
