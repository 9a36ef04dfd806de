// The evaluators on a rectilinear grid. element.hpp says what one is. These take their place from
// the cursor alone, so any of them can be read at any point. cell_stages.hpp has those that stage.
#pragma once

#include <gnomon/expression/cell_stencils.hpp>
#include <gnomon/field/cell_accessor.hpp>

namespace gnomon::detail {

/// All that these evaluators ask of an element. `Tile` is the CellMemory of the values that have
/// been staged.
template <class T, class Tile = NothingShared>
struct AnyCell {
  static constexpr bool has_tile = !std::is_same_v<Tile, NothingShared>;
  struct Shape {
    static constexpr int lanes = 1;
    template <class At>
    using ScalarAt = Lanes<T, At::lanes>;
  };
  Tile tile = {};
};

template <class T, class L, class Evaluator, class Cell>
struct TileReader;

template <int W>
GNOMON_INLINE GridIndex<LevelIndex<W>> index_of(LevelCursor<W> at) {
  return {at.i, at.j, LevelIndex<W>{at.level}};
}

template <class L>
constexpr Needs needs_at = Needs{}.with(&Needs::has_levels, !is_reduced<L, dir::z>);

template <class V, class L>
struct StoredCells : Unstaged {
  static constexpr Needs needs = needs_at<L>.with(&Needs::reads, 1);
  CellValues<V, L> values;

  template <class Element, class At>
  GNOMON_INLINE auto at(const Element&, At at, int) const {
    return values(index_of(at));
  }
};

/// An expression as something to be indexed.
template <class T, class L, class Evaluator>
struct CellReader {
  using location_type = L;
  /// A large one is read through a call, or the code would double with each stencil round it.
  static constexpr bool is_large = Evaluator::needs.reads > most_repeated_reads;
  static constexpr bool is_costly_on_tile = Evaluator::needs.is_costly || is_large;
  static constexpr bool has_stages = Evaluator::needs.has_stages;
  static constexpr bool is_costly = is_costly_on_tile || has_stages;
  Evaluator evaluator;

  template <class K>
  GNOMON_INLINE auto operator()(GridIndex<K> p) const {
    return read(AnyCell<T>{}, p);
  }
  template <class K>
  GNOMON_INLINE auto operator()(int i, int j, K k) const {
    return (*this)(GridIndex<K>{i, j, k});
  }

  /// The same, but it reads what has been staged for `cell`.
  template <class Cell>
  GNOMON_INLINE decltype(auto) on([[maybe_unused]] const Cell& cell) const {
    if constexpr (has_stages && Cell::has_tile) {
      return TileReader<T, L, Evaluator, Cell>{*this, cell};
    } else {
      return (*this);
    }
  }

  template <class Cell, class K>
  GNOMON_INLINE auto read(const Cell& cell, GridIndex<K> p) const {
    if constexpr (is_large) {
      return call(cell, p);
    } else {
      return compute(cell, p);
    }
  }
  template <class Cell, class K>
  GNOMON_INLINE auto compute(const Cell& cell, GridIndex<K> p) const {
    return evaluator.at(cell, LevelCursor<lanes_of<K>>{p.i, p.j, first_level(p.k), false}, 0);
  }
  template <class Cell, class K>
  GNOMON_DETAIL_CALLED auto call(const Cell& cell, GridIndex<K> p) const {
    return compute(cell, p);
  }
};

template <class T, class L, class Evaluator, class Cell>
struct TileReader {
  using location_type = L;
  static constexpr bool is_costly = CellReader<T, L, Evaluator>::is_costly_on_tile;
  const CellReader<T, L, Evaluator>& reader;
  const Cell& cell;

  template <class K>
  GNOMON_INLINE auto operator()(GridIndex<K> p) const {
    return reader.read(cell, p);
  }
  template <class K>
  GNOMON_INLINE auto operator()(int i, int j, K k) const {
    return (*this)(GridIndex<K>{i, j, k});
  }
};

/// A CellReader or a TileReader as a user's function gets it, behind a guard. `Reader` may be a
/// reference.
template <class Reader>
struct GuardedReader {
  using location_type = typename Plain<Reader>::location_type;
  static constexpr bool is_costly = Plain<Reader>::is_costly;
  Reader values;
  ReadGuard guard;

  template <class K>
  GNOMON_INLINE auto operator()(GridIndex<K> p) const {
    return guard.allows<location_type>(p) ? values(p) : decltype(values(p)){};
  }
  template <class K>
  GNOMON_INLINE auto operator()(int i, int j, K k) const {
    return (*this)(GridIndex<K>{i, j, k});
  }
};

/// The points of one output, in a kernel that may run over those of several locations.
template <class L>
struct OwnPoints {
  int ends[3];

  template <class Element, class At>
  GNOMON_INLINE bool hold([[maybe_unused]] const Element& element, [[maybe_unused]] At at) const {
    if constexpr (std::is_same_v<L, typename Element::SpaceType::location_type>) {
      return true;
    } else {
      const GridIndex<int> column = element.geometry.column(at.i);
      return column.i < ends[0] && column.j < ends[1] && (At::lanes > 1 || at.level < ends[2]);
    }
  }
};

template <class T, class L>
OwnPoints<L> own_points(const RectilinearGrid<T, L>& space) {
  const CellBlock& block = space.grid();
  return {{block.own[0].end, block.own[1].end, block.own[2].end}};
}

/// Whether an element is a StagingTile, which alone stages anything on a rectilinear grid.
template <class Element>
constexpr bool is_staging_tile = false;

/// Stands between a sweep and an expression, and gives the cursor its column.
template <class L, class Arg>
struct OnCells {
  static constexpr Needs needs = Arg::needs.with(&Needs::has_levels, true);
  Arg argument;
  OwnPoints<L> points;

  template <class Element>
  GNOMON_INLINE void stage([[maybe_unused]] const Element& element, int) const {
    if constexpr (is_staging_tile<Element>) argument.stage(element, 0);
  }

  template <class Element, class At>
  GNOMON_INLINE auto at(const Element& element, At at, int) const {
    const AnyCell<typename Element::Real, decltype(element.shared)> cell{element.shared};
    using Value = Plain<decltype(argument.at(cell, at, 0))>;
    if (!points.hold(element, at)) return Value{};
    const GridIndex<int> column = element.geometry.column(at.i);
    at.i = column.i;
    at.j = column.j;
    return argument.at(cell, at, 0);
  }
};

/// Stores a kernel's values in one output.
template <class V, class L>
struct CellTarget {
  static constexpr Needs needs = needs_at<L>;
  CellMemory<ScalarOf<V>> memory;
  OwnPoints<L> points;

  template <class Element, class At, class Packed>
  GNOMON_INLINE void store(const Element& element, At at, const Packed& value) const {
    if (!points.hold(element, at)) return;
    const GridIndex<int> column = element.geometry.column(at.i);
    static_for<component_count<V>>([&](auto k) GNOMON_DETAIL_INLINED {
      element.shape.store_levels(memory.column(column.i, column.j, k.value), 0, at,
                                 scalar_at(value, k));
    });
  }
};

}  // namespace gnomon::detail
