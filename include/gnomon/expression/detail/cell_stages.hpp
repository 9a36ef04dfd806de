// Staging on a rectilinear grid. A costly value that is read at several points is computed once for
// a tile of columns and the cells round it, into scratch. Where a kernel has no tiles, it is
// computed at each read.
#pragma once

#include <gnomon/expression/detail/cell_evaluators.hpp>
#include <gnomon/expression/detail/outline.hpp>

namespace gnomon::detail {

/// Where a kernel needs one staged value.
struct StageBox {
  /// On this rank, and in cells from each tile.
  IndexRange ranges[3];
  int below[3], above[3];
  /// Among the kernel's stages, and that of its first component among their slabs.
  int number, slab;
};

/// The stages of a kernel. Parts of it that have one serial number share a stage. While it lives,
/// evaluators that are made take their boxes from it.
class StagePlan {
 public:
  explicit StagePlan(const Outline& values);
  StagePlan(const StagePlan&) = delete;
  StagePlan& operator=(const StagePlan&) = delete;
  ~StagePlan();

  static StageBox box_of(Index serial);
  /// For an operation's `widen`. It does nothing unless a plan is being made.
  static void add(Index serial, int components, const Reach& reach);

  int slabs() const { return m_slabs; }
  /// The most cells by which any stage passes a tile.
  int margin(int direction) const;

 private:
  static constexpr int most = 64;
  Index m_serials[most];
  StageBox m_boxes[most];
  int m_count = 0, m_slabs = 0;
  const StagePlan* m_outer;
};

/// A tile while it is being staged. One thread of a CPU takes it in packs of `W` levels; with
/// `W` = 1, a team shares it.
template <class T, int W>
struct StagingTile {
  AnyCell<T, CellMemory<T>> cell;
  IndexRange points[3];
  const Team& team;
  /// A bit for each stage that has been done.
  mutable std::uint64_t done = 0;

  /// Calls `f` for each index of the box that lies within its reach of this tile.
  template <class F>
  GNOMON_INLINE void for_each(const StageBox& box, const F& f) const {
    const auto along = [&](int d) GNOMON_DETAIL_INLINED {
      return box.ranges[d].within({points[d].first - box.below[d], points[d].end + box.above[d]});
    };
    const IndexRange x = along(dir::x), y = along(dir::y), z = along(dir::z);
    if constexpr (W == 1) {
      const int count = x.count() > 0 && y.count() > 0 ? x.count() * y.count() * z.count() : 0;
      GNOMON_DETAIL_ROLLED
      for (int n = team.team_rank(); n < count; n += team.team_size()) {
        const int column = n / z.count(), row = column / x.count();
        f(GridIndex<int>{x.first + column - row * x.count(), y.first + row,
                         z.first + n - column * z.count()});
      }
      team.team_barrier();
    } else {
      for (int j = y.first; j < y.end; ++j) {
        for (int i = x.first; i < x.end; ++i) {
          if (z.count() < W) {
            for (int k = z.first; k < z.end; ++k) f(GridIndex<int>{i, j, k});
            continue;
          }
          // The packs within the column are aligned, and those at the ends overlap them.
          for (int k = z.first < 0 ? -W : z.first; k < z.end; k += W)
            f(GridIndex<LevelPack<W>>{i, j, {math::min(math::max(k, z.first), z.end - W)}});
        }
      }
    }
  }
};

template <class T, int W>
inline constexpr bool is_staging_tile<StagingTile<T, W>> = true;

template <class T, class K>
GNOMON_INLINE T* staged_place(const CellMemory<T>& tile, GridIndex<K> p, int slab) {
  if constexpr (lanes_of<K> == 1) {
    return &tile(p, slab);
  } else {
    return tile.column(p.i, p.j, slab) + p.k.first;
  }
}

/// A stage: it computes its argument once for a tile, and is then read from scratch.
template <class V, class L, class Arg>
struct StagedCells {
  using Real = ScalarOf<V>;
  static constexpr Needs needs = needs_at<L>.with(&Needs::reads, 1).with(&Needs::has_stages, true);
  CellReader<Real, L, Arg> argument;
  StageBox box;

  template <class Tile>
  GNOMON_INLINE void stage(const Tile& tile, int) const {
    if ((tile.done >> box.number & 1U) != 0) return;
    tile.done |= std::uint64_t{1} << box.number;
    argument.evaluator.stage(tile, 0);
    fill(tile);
  }

  template <class Cell, class At>
  GNOMON_INLINE Rebind<V, Lanes<Real, At::lanes>> at(const Cell& cell, At at, int) const {
    using S = Lanes<Real, At::lanes>;
    if constexpr (Cell::has_tile) {
      return generate<Rebind<V, S>>([&](auto c) GNOMON_DETAIL_INLINED {
        return load_lanes<S>(staged_place(cell.tile, index_of(at), box.slab + c.value));
      });
    } else {
      return argument.call(cell, index_of(at));
    }
  }

 private:
  // A CPU compiles it once, however many parts of a kernel read the value. Stores cannot change its
  // local copies, so their pointers are read once.
  template <class Tile>
  GNOMON_DETAIL_CALLED void fill(const Tile& tile) const {
    const std::conditional_t<device_is_host, const StagedCells, const StagedCells&> own = *this;
    const auto cell = tile.cell;
    tile.for_each(box, [&](auto p) GNOMON_DETAIL_INLINED {
      const auto value = own.argument.compute(cell, p);
      static_for<component_count<V>>([&](auto c) GNOMON_DETAIL_INLINED {
        store_lanes(staged_place(cell.tile, p, own.box.slab + c.value), scalar_at(value, c));
      });
    });
  }
};

/// A value that is the same all along a direction is not worth a tile.
template <class L>
constexpr bool can_stage =
    !is_reduced<L, dir::x> && !is_reduced<L, dir::y> && !is_reduced<L, dir::z>;

/// The evaluator of an expression, staged under that serial number.
template <class X>
auto staged_evaluator(const X& x, Index serial) {
  return StagedCells<typename X::value_type, LocationOf<X>, decltype(x.evaluator())>{
      {x.evaluator()}, StagePlan::box_of(serial)};
}

// The arguments of a function of indices. A view that holds operands shows them by
// `with_operands(f)`, which gives it back with `f(x)` in place of each.

struct KeepOperand {
  template <class X>
  GNOMON_INLINE X operator()(const X& x) const {
    return x;
  }
};

template <class View, class = void>
constexpr bool shows_operands = false;
template <class View>
inline constexpr bool shows_operands<
    View, std::void_t<decltype(std::declval<const View&>().with_operands(KeepOperand{}))>> = true;

template <class View>
constexpr bool is_cell_reader = false;
template <class T, class L, class Evaluator>
inline constexpr bool is_cell_reader<CellReader<T, L, Evaluator>> = true;

/// Gives a view with `f(reader)` in place of each expression in it that is read without a guard.
template <class F>
struct OverReaders {
  F function;

  template <class View>
  GNOMON_INLINE auto operator()(const View& view) const {
    if constexpr (is_cell_reader<View>) {
      return function(view);
    } else if constexpr (is_tuple<View>) {
      return each(view);
    } else if constexpr (shows_operands<View>) {
      return view.with_operands(*this);
    } else {
      return view;
    }
  }

 private:
  template <std::size_t... I, class... Views>
  GNOMON_INLINE auto each(
      [[maybe_unused]] const TupleSlots<std::index_sequence<I...>, Views...>& views) const {
    // In braces, so that all of a team's threads take them in one order.
    return Tuple<decltype((*this)(get<I>(views)))...>{{{(*this)(get<I>(views))}...}};
  }
};

template <class Cell>
struct ReadOnTile {
  const Cell& cell;

  template <class Reader>
  GNOMON_INLINE auto operator()(const Reader& reader) const {
    return reader.on(cell);
  }
};

template <class Tile>
struct StageOnTile {
  const Tile& tile;

  template <class Reader>
  GNOMON_INLINE Reader operator()(const Reader& reader) const {
    reader.evaluator.stage(tile, 0);
    return reader;
  }
};

template <class T, class View>
constexpr bool holds_stages = !std::is_same_v<
    std::invoke_result_t<OverReaders<ReadOnTile<AnyCell<T, CellMemory<T>>>>, const View&>, View>;

/// A view that reads what has been staged for `cell`.
template <class T, class Tile, class View>
GNOMON_INLINE decltype(auto) on_tile([[maybe_unused]] const AnyCell<T, Tile>& cell,
                                     const View& view) {
  if constexpr (AnyCell<T, Tile>::has_tile && holds_stages<T, View>) {
    return OverReaders<ReadOnTile<AnyCell<T, Tile>>>{{cell}}(view);
  } else {
    return (view);
  }
}

template <class T, int W, class View>
GNOMON_INLINE void stage_operands([[maybe_unused]] const StagingTile<T, W>& tile,
                                  [[maybe_unused]] const View& view) {
  if constexpr (holds_stages<T, View>) OverReaders<StageOnTile<StagingTile<T, W>>>{{tile}}(view);
}

}  // namespace gnomon::detail
