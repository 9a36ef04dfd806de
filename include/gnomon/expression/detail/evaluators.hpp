// The evaluators of fields, constants and functions of a point. element.hpp says what one is.
#pragma once

#include <gnomon/expression/detail/arguments.hpp>
#include <gnomon/expression/detail/element.hpp>

namespace gnomon::detail {

/// The base of evaluators that need no scratch.
struct Unstaged {
  static constexpr Needs needs = {};

  template <class Element>
  GNOMON_INLINE void stage(const Element&, int) const {}
};

/// A horizontal field in memory. With a stride of 0, every element has the same.
template <class V>
struct Stored : Unstaged {
  ScalarOf<V>* data;
  int element_stride;

  template <class Element, class At>
  GNOMON_INLINE auto at(const Element& element, At at, int) const {
    const ScalarOf<V>* const first = element_start(data, element.index, element_stride);
    // With narrower packs, the further instructions cost more than the waiting that they save.
    if constexpr (!Element::Shape::has_levels && GNOMON_PACK_BYTES == 64)
      element.shape.template prefetch<component_count<V>>(first, element_stride, at);
    if constexpr (Element::Shape::has_levels && Element::Shape::lanes > 1)
      __builtin_prefetch(first + element_stride + element.shape.node(at) * component_count<V>);
    return load_value<V>(element.shape, first, at);
  }

  template <class Element, class Packed>
  GNOMON_INLINE void store(const Element& element, Cursor at, const Packed& value) const {
    ScalarOf<V>* const first = element_start(data, element.index, element_stride);
    element.shape.template prefetch<component_count<V>>(first, element_stride, at);
    static_for<component_count<V>>([&](auto k) GNOMON_DETAIL_INLINED {
      element.shape.store(first + k.value * element.shape.nodes(), at, scalar_at(value, k));
    });
  }

  GNOMON_INLINE void move_by(Displacement distance) { data += distance; }
};

/// The item of a FieldList that a kernel is working on. `Item` is the first one's evaluator.
template <class Item>
struct StoredItems : Unstaged {
  static constexpr Needs needs = Item::needs;
  Item first;
  int item_stride;

  template <class Element, class At>
  GNOMON_INLINE auto at(const Element& element, At at, int slot) const {
    return item(element.item).at(element, at, slot);
  }

  template <class Element, class At, class Packed>
  GNOMON_INLINE void store(const Element& element, At at, const Packed& value) const {
    item(element.item).store(element, at, value);
  }

 private:
  GNOMON_INLINE Item item(int number) const {
    Item one = first;
    one.move_by(Displacement{number} * item_stride);
    return one;
  }
};

/// One value for all nodes: a field's kind of value is spread over the pack, and anything else,
/// such as an integer or a struct of parameters, is handed on as it is.
template <class V>
struct Uniform : Unstaged {
  V value;

  template <class Element, class At>
  GNOMON_INLINE decltype(auto) at(const Element&, At, int) const {
    if constexpr (is_real_value<V>) {
      return with_scalar<ScalarAt<Element, At>>(value);
    } else {
      return (value);
    }
  }
};

/// What a function's result becomes on the scalar `S`.
template <class Result, class S>
using ResultOn =
    std::conditional_t<is_truth<Result>, typename LaneTraits<S>::Truth, Rebind<Result, S>>;

template <class X>
GNOMON_INLINE decltype(auto) lane_of(const X& x, [[maybe_unused]] int lane) {
  if constexpr (is_mask<X>) {
    return x[lane];
  } else if constexpr (is_real_value<X>) {
    using Real = typename LaneTraits<ScalarOf<X>>::Real;
    return generate<Rebind<X, Real>>([&](auto k)
                                         GNOMON_DETAIL_INLINED { return scalar_at(x, k)[lane]; });
  } else {
    return x;
  }
}

/// A value or a truth, the same in every lane of the pack `S`.
template <class S, class V>
GNOMON_INLINE ResultOn<V, S> spread_over(const V& value) {
  if constexpr (is_truth<V>) {
    return S(value ? 1 : 0) > S(0);
  } else {
    return with_scalar<S>(value);
  }
}

/// The pack `S` of values or truths that holds `value_in(lane)`.
template <class S, class F>
GNOMON_INLINE auto from_lanes(const F& value_in) {
  using Result = Plain<decltype(value_in(0))>;
  ResultOn<Result, S> packed{};
  for (int lane = 0; lane < LaneTraits<S>::count; ++lane) {
    const Result result = value_in(lane);
    if constexpr (is_truth<Result>) {
      packed.set(lane, result);
    } else {
      static_for<component_count<Result>>([&](auto k) GNOMON_DETAIL_INLINED {
        scalar_at(packed, k).set(lane,
                                 static_cast<typename LaneTraits<S>::Real>(scalar_at(result, k)));
      });
    }
  }
  return packed;
}

template <class F, class = void>
constexpr bool accepts_packs = false;
template <class F>
inline constexpr bool accepts_packs<F, std::enable_if_t<F::accepts_packs>> = true;

/// `f(xs...)` for a function that knows nothing of packs.
template <class S, class F, class... Xs>
GNOMON_INLINE auto lane_by_lane(const F& f, const Xs&... xs) {
  return from_lanes<S>([&](int lane) GNOMON_DETAIL_INLINED { return f(lane_of(xs, lane)...); });
}

/// A function is taken to be costly unless it says otherwise.
template <class F, class = void>
constexpr bool is_cheap = false;
template <class F>
inline constexpr bool is_cheap<F, std::enable_if_t<!F::is_costly>> = true;

/// On a rectilinear grid, an operand that loads more values than this is staged for a stencil.
constexpr int most_repeated_reads = 24;

/// Whether a call of it takes far longer than a load. A user's function may, unless it is cheap.
template <class F, class = void>
constexpr bool is_slow = !is_cheap<F>;
template <class F>
inline constexpr bool is_slow<F, std::void_t<decltype(F::is_slow)>> = F::is_slow;

template <class F, class Indices, class... Args>
struct Applied;

/// A function of its arguments' values at the same node.
template <class F, std::size_t... I, class... Args>
struct Applied<F, std::index_sequence<I...>, Args...> {
  static constexpr Needs needs =
      (Needs{}
           .with(&Needs::is_costly, !is_cheap<F>)
           .with(&Needs::reads, is_slow<F> ? most_repeated_reads + 1 : 0) >>
       ... >> Args::needs);
  Arguments<Args...> arguments;
  F function;

  template <class Element>
  GNOMON_INLINE void stage([[maybe_unused]] const Element& element,
                           [[maybe_unused]] int slot) const {
    if constexpr (slots > 0 || has_stages)
      (arguments.template item<I>().stage(element, slot + first_slot<I>), ...);
  }

  template <class Element, class At>
  GNOMON_INLINE auto at(const Element& element, At at, int slot) const {
    using S = ScalarAt<Element, At>;
    if constexpr (is_pack<S> && is_level_cursor<At> && is_costly_in_each_column) {
      return spread_over<S>(
          this->at(element, LevelCursor<1>{at.i, at.j, at.level, at.on_faces}, slot));
    } else if constexpr (is_pack<S> && !accepts_packs<F>) {
      return lane_by_lane<S>(function,
                             arguments.template item<I>().at(element, at, slot + first_slot<I>)...);
    } else {
      const auto result =
          function(arguments.template item<I>().at(element, at, slot + first_slot<I>)...);
      using Result = Plain<decltype(result)>;
      if constexpr (std::is_same_v<Result, ResultOn<Result, S>>) {
        return result;
      } else {
        return with_scalar<S>(result);
      }
    }
  }

 private:
  static constexpr int slots = needs.slots;
  static constexpr bool has_stages = needs.has_stages;
  static constexpr bool is_costly_in_each_column = needs.is_costly && !needs.has_levels;
  template <std::size_t K>
  static constexpr int first_slot = (0 + ... + (I < K ? Args::needs.kept() : 0));
};

}  // namespace gnomon::detail
