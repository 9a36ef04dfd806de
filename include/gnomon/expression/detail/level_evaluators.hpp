// The evaluators of fields with levels, and of single levels. element.hpp says what one is.
#pragma once

#include <gnomon/expression/detail/evaluators.hpp>

namespace gnomon::detail {

/// Values in memory, level fastest. A component follows the last column of the one before.
template <class V>
struct StoredColumns : Unstaged {
  static constexpr Needs needs = Needs{}.with(&Needs::has_levels, true);
  ScalarOf<V>* data;
  int element_stride, column_stride;

  template <class Element, class At>
  GNOMON_INLINE auto at(const Element& element, At at, int) const {
    return generate<Rebind<V, ScalarAt<Element, At>>>([&](auto k) GNOMON_DETAIL_INLINED {
      return element.shape.load_levels(start(element), column(element, at, k.value), at);
    });
  }

  template <class Element, class At, class Packed>
  GNOMON_INLINE void store(const Element& element, At at, const Packed& value) const {
    static_for<component_count<V>>([&](auto k) GNOMON_DETAIL_INLINED {
      element.shape.store_levels(start(element), column(element, at, k.value), at,
                                 scalar_at(value, k));
    });
  }

  GNOMON_INLINE void move_by(Displacement distance) { data += distance; }

 private:
  template <class Element>
  GNOMON_INLINE ScalarOf<V>* start(const Element& element) const {
    return element_start(data, element.index, element_stride);
  }

  template <class Element, class At>
  GNOMON_INLINE Displacement column(const Element& element, At at, int component) const {
    return (Displacement{component} * element.shape.nodes() + element.shape.node(at)) *
           column_stride;
  }
};

/// A pack of `value_in(node)`, a value or a truth that is the same on every level.
template <class Element, class At, class F>
GNOMON_INLINE auto by_column(const Element& element, At at, const F& value_in) {
  using S = ScalarAt<Element, At>;
  if constexpr (!is_pack<S>) {
    return value_in(element.shape.node(at));
  } else if constexpr (Element::Shape::has_levels) {
    return spread_over<S>(value_in(element.shape.node(at)));
  } else {
    return from_lanes<S>([&](int lane) GNOMON_DETAIL_INLINED {
      return value_in(element.shape.node_in_lane(at, lane));
    });
  }
}

/// One level of such memory.
template <class V>
struct StoredLevel : Unstaged {
  StoredColumns<V> columns;

  template <class Element, class At>
  GNOMON_INLINE auto at(const Element& element, At at, int) const {
    return by_column(element, at, [&](int node) GNOMON_DETAIL_INLINED {
      return gather<V>(
          columns.data + element.index * columns.element_stride + node * columns.column_stride,
          element.shape.nodes() * columns.column_stride);
    });
  }

  /// Only in a kernel of one level.
  template <class Element>
  GNOMON_INLINE void store(const Element& element, LevelCursor<1> at, const V& value) const {
    columns.store(element, at, value);
  }

  GNOMON_INLINE void move_by(Displacement distance) { columns.move_by(distance); }
};

/// Evaluates one point outside any sweep of `Space`. Stencils find no scratch, and evaluate their
/// operands directly.
template <class Space, class Arg>
GNOMON_INLINE auto at_one_point(const Arg& argument, const GeometryOf<Space>& geometry, int nodes,
                                Index index, int node, int level, bool on_faces, int item = 0) {
  using Shape = ColumnShape<typename Space::Real, static_nodes<Space>, 1,
                            Chunking<1, 1, Arg::needs.reach, 0>>;
  const Shape shape{nodes, 1, {geometry.cells, geometry.periodic, on_faces, 0, 0, 0}};
  Element<Space, Shape, OnePoint> element{shape, {node, level}, index, geometry, nullptr, 0};
  element.item = item;
  return argument.at(element, LevelCursor<1>{node, 0, level, on_faces}, 0);
}

/// One level of an expression. It brings its own geometry, since the kernel may be on a horizontal
/// space or on other levels.
template <class Space, class Arg>
struct AtLevel : Unstaged {
  static constexpr Needs needs = Needs{}.with(&Needs::is_costly, true);

  Arg argument;
  GeometryOf<Space> geometry;
  int level;
  bool on_faces;

  template <class Outer, class At>
  GNOMON_INLINE auto at(const Outer& outer, At at, int) const {
    return by_column(outer, at, [&](int node) GNOMON_DETAIL_INLINED {
      return at_one_point<Space>(argument, geometry, outer.shape.nodes(), outer.index, node, level,
                                 on_faces, outer.item);
    });
  }
};

/// An expression on centres or on faces, in a kernel that may run over both.
template <class Arg>
struct Staggered {
  static constexpr Needs needs = Arg::needs.with(&Needs::has_levels, true);
  Arg argument;
  bool on_faces;

  template <class Element>
  GNOMON_INLINE void stage(const Element& element, int slot) const {
    argument.stage(element.reaching(on_faces, 0), slot);
  }

  template <class Element, class At>
  GNOMON_INLINE auto at(const Element& element, At at, int slot) const {
    at.on_faces = on_faces;
    using Value [[maybe_unused]] = Plain<decltype(argument.at(element, at, slot))>;
    [[maybe_unused]] const int count = element.shape.levels.count(on_faces);
    // Nothing stores the value past the top. A branch would make a GPU wait for each point in turn,
    // and a CPU pass its packs through memory. But scratch holds nothing there.
    constexpr bool is_cheap_point = takes_points<typename Element::Worker> && !needs.is_costly;
    if constexpr (is_cheap_point || (At::has_plan && needs.slots == 0 && needs.shared_reach < 0)) {
      at.level = math::min(at.level, count - 1);
    } else if constexpr (At::lanes == 1 || At::has_plan) {
      if (at.level >= count)
        return generate<Value>([](auto) GNOMON_DETAIL_INLINED { return ScalarAt<Element, At>(0); });
    }
    if constexpr (At::has_plan) at = at.below(count);
    return argument.at(element, at, slot);
  }
};

}  // namespace gnomon::detail
