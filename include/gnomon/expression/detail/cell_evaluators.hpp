// The evaluators on a rectilinear grid. element.hpp says what one is. These stage nothing and take
// their place from the cursor alone, so any of them can be read at any point.
#pragma once

#include <gnomon/expression/cell_stencils.hpp>
#include <gnomon/field/cell_accessor.hpp>

namespace gnomon::detail {

/// All that they ask of an element.
template <class T>
struct AnyCell {
  struct Shape {
    static constexpr int lanes = 1;
    template <class At>
    using ScalarAt = Lanes<T, At::lanes>;
  };
};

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
  /// Then it is a function of its own, or the code would double with each stencil round it.
  static constexpr bool is_large = Evaluator::needs.reads > 24;
  static constexpr bool is_costly = Evaluator::needs.is_costly || is_large;
  Evaluator evaluator;

  template <class K>
  GNOMON_INLINE auto operator()(GridIndex<K> p) const {
    if constexpr (is_large) {
      return call(p);
    } else {
      return compute(p);
    }
  }
  template <class K>
  GNOMON_INLINE auto operator()(int i, int j, K k) const {
    return (*this)(GridIndex<K>{i, j, k});
  }

 private:
  template <class K>
  GNOMON_INLINE auto compute(GridIndex<K> p) const {
    return evaluator.at(AnyCell<T>{}, LevelCursor<lanes_of<K>>{p.i, p.j, first_level(p.k), false},
                        0);
  }
  template <class K>
  GNOMON_DETAIL_CALLED auto call(GridIndex<K> p) const {
    return compute(p);
  }
};

/// The same as a user's function gets it. `Reader` may be a reference.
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
      return element.geometry.i < ends[0] && element.geometry.j < ends[1] &&
             (At::lanes > 1 || at.level < ends[2]);
    }
  }
};

template <class T, class L>
OwnPoints<L> own_points(const RectilinearGrid<T, L>& space) {
  const CellBlock& block = space.grid();
  return {{block.own[0].end, block.own[1].end, block.own[2].end}};
}

/// Stands between a sweep and an expression, and gives the cursor its column.
template <class L, class Arg>
struct OnCells : Unstaged {
  static constexpr Needs needs = Arg::needs.with(&Needs::has_levels, true);
  Arg argument;
  OwnPoints<L> points;

  template <class Element, class At>
  GNOMON_INLINE auto at(const Element& element, At at, int) const {
    const AnyCell<typename Element::Real> cell;
    using Value = Plain<decltype(argument.at(cell, at, 0))>;
    if (!points.hold(element, at)) return Value{};
    at.i = element.geometry.i;
    at.j = element.geometry.j;
    return argument.at(cell, at, 0);
  }
};

template <class V, class L>
struct CellTarget {
  CellMemory<ScalarOf<V>> memory;
  OwnPoints<L> points;

  template <class Element, class At, class Packed>
  GNOMON_INLINE void store(const Element& element, At at, const Packed& value) const {
    if (!points.hold(element, at)) return;
    static_for<component_count<V>>([&](auto k) GNOMON_DETAIL_INLINED {
      element.shape.store_levels(memory.column(element.geometry.i, element.geometry.j, k.value), 0,
                                 at, scalar_at(value, k));
    });
  }
};

}  // namespace gnomon::detail
