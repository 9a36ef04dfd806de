// A rank's columns on a rectilinear grid as the elements of a kernel: singly, or in tiles.
#pragma once

#include <gnomon/core/detail/division.hpp>
#include <gnomon/space/rectilinear_grid.hpp>

namespace gnomon::detail {

/// Tiles of `across` by `rows` columns, counted along x and then y. The last may be short.
class CellTiles : public Elements {
 public:
  /// They are made once, and last as long as the grid.
  static const CellTiles& of(const CellBlock& block, int across, int rows);
  /// Of so many columns, a power of 2, in the shape that wastes the fewest.
  static const CellTiles& of(const CellBlock& block, int columns);

  CellTiles(const CellBlock& own, int columns_across, int rows_of_columns);

  /// The tiles that lie `depth` or more columns from other ranks', and then the rest.
  std::pair<Selection, Selection> interior_and_border(int depth) const;

  const CellBlock& block;
  const int across, rows, per_row;

 private:
  mutable std::map<int, std::array<Buffer<std::int32_t>, 2>> m_splits;
};

/// A rectilinear grid's evaluators hold their own tables, so a kernel needs only its columns. An
/// element has `Nodes` of them.
template <int Nodes>
struct CellGeometry {
  static constexpr int ni = Nodes, nj = 1;
  int cells;
  bool periodic;
  /// Of the first column, until `of_element` moves them.
  int i, j;
  Divisor row_length;
  /// A tile is 2 to this power across, and the rank's columns stop at the two ends.
  int across_bits = 0, i_end = 0, j_end = 0;

  GNOMON_INLINE CellGeometry of_element(Index element) const {
    const auto [row, place] = divide(element, row_length);
    CellGeometry own = *this;
    own.i += Nodes == 1 ? place : place << across_bits;
    own.j += static_cast<int>(row) * (Nodes == 1 ? 1 : Nodes >> across_bits);
    return own;
  }

  GNOMON_INLINE GridIndex<int> column(int node) const {
    if constexpr (Nodes == 1) {
      return {i, j, 0};
    } else {
      return {i + (node & ((1 << across_bits) - 1)), j + (node >> across_bits), 0};
    }
  }

  GNOMON_INLINE bool has(int node) const {
    return Nodes == 1 || (column(node).i < i_end && column(node).j < j_end);
  }
};

/// A grid as scans and band solves take it: a tile is an element, whose nodes are its columns.
template <class Grid>
class TiledGrid : public Grid {
 public:
  static constexpr int static_nq = 4, nodes = static_nq * static_nq;

  explicit TiledGrid(const Grid& grid) : Grid(grid), m_tiles(CellTiles::of(grid.grid(), nodes)) {}

  Index element_count() const { return m_tiles.elements; }
  int nodes_per_element() const { return nodes; }
  const CellTiles& grid() const { return m_tiles; }

 private:
  const CellTiles& m_tiles;
};

template <class Grid>
inline constexpr SpaceKind kind_of<TiledGrid<Grid>> = SpaceKind::rectilinear;

/// The space whose elements a kernel takes, if each of its threads walks a column.
template <class Space>
const Space& walked(const Space& space) {
  return space;
}
template <class T, class L>
TiledGrid<RectilinearGrid<T, L>> walked(const RectilinearGrid<T, L>& grid) {
  return TiledGrid<RectilinearGrid<T, L>>(grid);
}

template <class T, class L>
CellGeometry<1> geometry_of(const RectilinearGrid<T, L>& space) {
  const CellBlock& block = space.grid();
  return {block.vertical.levels.cell_count(), block.vertical.levels.is_periodic(),
          block.own[0].first, block.own[1].first, block.own[0].count()};
}

template <class Grid>
CellGeometry<TiledGrid<Grid>::nodes> geometry_of(const TiledGrid<Grid>& space) {
  const CellTiles& tiles = space.grid();
  const CellGeometry<1> columns = geometry_of(static_cast<const Grid&>(space));
  return {columns.cells,
          columns.periodic,
          columns.i,
          columns.j,
          tiles.per_row,
          __builtin_ctz(static_cast<unsigned>(tiles.across)),
          tiles.block.own[0].end,
          tiles.block.own[1].end};
}

/// Whether values on it have levels that make up columns.
template <class Space>
constexpr bool has_columns = is_extruded<Space>;
template <class T, class L>
inline constexpr bool has_columns<RectilinearGrid<T, L>> = !is_reduced<L, dir::z>;

}  // namespace gnomon::detail
