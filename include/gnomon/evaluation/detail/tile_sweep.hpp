// A kernel with stages on a rectilinear grid. A CPU's thread, or a GPU's team, stages a tile and
// then runs the kernel's body on each of its columns.
#pragma once

#include <gnomon/evaluation/detail/element_work.hpp>
#include <gnomon/expression/detail/cell_stages.hpp>

namespace gnomon::detail {

/// The shape of the tiles, and of their scratch, which is laid out as a field is.
struct TileLayout {
  /// The points along each direction, and the cells of scratch that come before them.
  int sizes[3], leads[3];
  int i_stride, j_stride, k_stride, pitch;
  int values;
};

/// `levels` are the kernel's. It takes them all at once if it `folds`.
TileLayout lay_out_tiles(const StagePlan& plan, const CellBlock& block, int levels, bool folds,
                         Schedule schedule, int value_bytes);

template <class Work, int W>
struct TileKernel {
  using Real = typename Work::Real;
  static constexpr int most_threads = GpuSizes::tile_team;
  Work work;
  TileLayout layout;
  Selection tiles;
  Divisor per_row, chunks;
  int i_end, j_end, fold_chunk;

  GNOMON_INLINE void operator()(const Team& team, void* scratch) const {
    const auto [listed, chunk] = divide(team.league_rank(), chunks);
    const auto [row, place] = divide(tiles[listed], per_row);
    const int i = work.geometry.i + place * layout.sizes[dir::x],
              j = work.geometry.j + static_cast<int>(row) * layout.sizes[dir::y],
              k = chunk * layout.sizes[dir::z];
    const Index origin = Index{i - layout.leads[dir::x]} * layout.i_stride +
                         Index{j - layout.leads[dir::y]} * layout.j_stride +
                         (k - layout.leads[dir::z]) * layout.k_stride;
    const StagingTile<Real, W> tile{{{static_cast<Real*>(scratch), origin, layout.i_stride,
                                      layout.j_stride, layout.k_stride, layout.pitch}},
                                    {{i, math::min(i + layout.sizes[dir::x], i_end)},
                                     {j, math::min(j + layout.sizes[dir::y], j_end)},
                                     {k, math::min(k + layout.sizes[dir::z], work.levels.count)}},
                                    team};
    work.body.source.stage(tile, 0);
    run_columns(tile);
  }

 private:
  GNOMON_INLINE Index element_at(int i, int j) const {
    return Index{j - work.geometry.j} * work.geometry.row_length.count + (i - work.geometry.i);
  }

  GNOMON_DETAIL_CALLED void run_columns(const StagingTile<Real, W>& tile) const {
    const CellMemory<Real> staged = tile.cell.tile;
    const IndexRange x = tile.points[dir::x], y = tile.points[dir::y], z = tile.points[dir::z];
    if constexpr (W == 1) {
      const int levels = work.levels.count;
      tile.for_each({{x, y, z}, {}, {}, 0, 0}, [&](GridIndex<int> p) GNOMON_DETAIL_INLINED {
        work.template run<1>(OnePoint{0, p.k}, element_at(p.i, p.j), nullptr, 0, levels, levels,
                             nullptr, staged);
      });
    } else {
      // Stores cannot change a local copy, so its pointers and constants are read once.
      const Work local = work;
      for (int j = y.first; j < y.end; ++j) {
        for (int i = x.first; i < x.end; ++i) {
          local.template run<W>(Solo{}, element_at(i, j), nullptr, z.first, z.end, fold_chunk,
                                nullptr, staged);
        }
      }
    }
  }
};

template <Schedule S, class Work>
void sweep_tiles(const Label& label, const Outline& values, const CellBlock& block,
                 const Work& work, const Passes::Messages& messages) {
  using Real = typename Work::Real;
  constexpr int lanes = S == Schedule::cpu ? pack_width<Real> : 1;
  const int levels = work.levels.count;
  const TileLayout layout = lay_out_tiles(StagePlan(values), block, levels,
                                          Work::traversal == Traversal::fold, S, sizeof(Real));
  const CellTiles& tiles = CellTiles::of(block, layout.sizes[dir::x], layout.sizes[dir::y]);
  const int chunks = (levels + layout.sizes[dir::z] - 1) / layout.sizes[dir::z];
  Passes passes(tiles, 0, S, messages);
  do {
    launch(label,
           Teams{passes.elements().count * chunks, lanes > 1 ? 1 : GpuSizes::tile_team,
                 static_cast<std::size_t>(layout.values) * sizeof(Real)},
           TileKernel<Work, lanes>{work, layout, passes.elements(), tiles.per_row, chunks,
                                   block.own[dir::x].end, block.own[dir::y].end,
                                   work.template chunk_size<lanes>()});
  } while (passes.next());
}

}  // namespace gnomon::detail
