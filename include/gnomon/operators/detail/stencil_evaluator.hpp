// The one evaluator behind every vertical operator. An operand that is cheap is read where the
// stencil needs it; any other is staged first, so nesting adds costs and does not multiply them.
#pragma once

#include <gnomon/expression/frames.hpp>
#include <gnomon/operators/detail/operand_kinds.hpp>
#include <gnomon/operators/detail/stencil_plan.hpp>

namespace gnomon::detail {

/// The base of a stencil's formula. One that derives from it adds
///   result, face_operands     the staggerings
///   interior(p)               the result, from `operand<K, Offset>(p)` and `layer<Offset>(p)`
/// and may replace the rest. It does not branch on values: the host runs it to learn what it reads.
struct StencilFormula {
  /// The levels that it reads on each side, and those at each end that need a condition. A reach of
  /// r allows offsets of up to 2 r - 1 half levels.
  static constexpr int reach = 1, width = 1;
  /// Its reach with Extrapolate at either end.
  static constexpr int extrapolated_reach = 2;
  /// The operand for which SetValue supplies the value at or past an end, or -1.
  static constexpr int substituted = -1;

  /// Whether it takes a condition. If so, and unless that is a substitution, it also has
  /// `closure<Rule, Inward, Distance>(p, value)`: the result at that distance from the end.
  static constexpr bool takes(Rule, int) { return false; }
  static constexpr bool closes(Rule, int, int distance) { return distance == 0; }
  /// Whether it also has a closure for `Rule::none`, at an end that is given no condition.
  static constexpr bool has_default_closure = false;

  /// What each operand must be.
  static constexpr OperandKind kind(int) { return OperandKind::any; }

  /// What the stencil works on, from operand `K`'s value.
  template <int K, class Layer, class V>
  static GNOMON_INLINE V prepare(const Layer&, const V& value) {
    return value;
  }

  /// The same from a boundary value.
  template <class Prepared, class Layer, class Given>
  static GNOMON_INLINE Prepared prepare_given(const Layer&, const Given& value);
};

/// A boundary value as a `V`. A number stands for every component, a vector gains the axes that it
/// lacks, and one rank too many means that the upward component is wanted.
template <class V, class Given>
GNOMON_INLINE V given_as(const Given& value) {
  if constexpr (std::is_same_v<V, Given>) {
    return value;
  } else if constexpr (is_number<Given>) {
    return filled_with<V>(value);
  } else if constexpr (is_vector<V> && is_vector<Given>) {
    return widen<typename V::basis_type, NumberOf<V>>(value);
  } else {
    using Inner = typename Innermost<Given>::type;
    static_assert(is_vector<Inner> || is_tensor<Inner>,
                  "This boundary value is of another type than the operator needs there.");
    return lower_rank(WVector<ScalarOf<V>>{{1}}, value);
  }
}

template <class Prepared, class Layer, class Given>
GNOMON_INLINE Prepared StencilFormula::prepare_given(const Layer&, const Given& value) {
  return given_as<Prepared>(value);
}

template <int K, int Offset, class Window>
GNOMON_INLINE auto operand(const Window& window) {
  return window.template operand<K, Offset>();
}

template <int Offset, class Window>
GNOMON_INLINE auto layer(const Window& window) {
  return window.template layer<Offset>();
}

template <class Formula>
constexpr bool has_closure(Rule rule, int inward, int distance) {
  return (rule != Rule::none || Formula::has_default_closure) &&
         !(rule == Rule::value && Formula::substituted >= 0) &&
         Formula::closes(rule, inward, distance);
}

template <class Formula>
constexpr int reach_with(Rule at_bottom, Rule at_top) {
  return at_bottom == Rule::extrapolate || at_top == Rule::extrapolate ? Formula::extrapolated_reach
                                                                       : Formula::reach;
}

/// A stencil's operands and geometry, as seen from one pack of levels.
template <class Stencil, class Element, class At>
struct Window {
  using Real = typename Element::Real;
  using Scalar = ScalarAt<Element, At>;
  const Stencil& stencil;
  const Element& element;
  At at;
  int slot;

  template <int K, int Offset>
  GNOMON_INLINE auto operand() const {
    return stencil.template operand<K, Offset>(element, at, slot);
  }

  template <int Offset>
  GNOMON_INLINE auto layer() const {
    return element.layer(Stencil::template shifted<Offset>(element, at));
  }

  /// Whether the column has a level there, for each lane.
  template <int Offset>
  GNOMON_INLINE auto has() const {
    const LevelRange& levels = element.shape.levels;
    const int shift = level_at(Offset, 0, Stencil::on_faces);
    const int low = levels.periodic ? at.level : -shift;
    const int high = levels.periodic ? at.level + At::lanes
                                     : levels.count(Stencil::on_faces == (Offset % 2 == 0)) - shift;
    if constexpr (At::has_plan) {
      const auto own = at.plan->levels_of(at);
      return typename Scalar::Truth{(own >= low) & (own < high)};
    } else {
      return At::lanes > 1 || (at.level >= low && at.level < high);
    }
  }
};

template <class Formula, Rule AtBottom, Rule AtTop, class Prepared, class Indices, class... Args>
struct Stenciled;

/// `Args` are the operands, then the values at the bottom and the top. `Prepared` is a Tuple.
template <class Formula, Rule AtBottom, Rule AtTop, class Prepared, std::size_t... I, class... Args>
struct Stenciled<Formula, AtBottom, AtTop, Prepared, std::index_sequence<I...>, Args...> {
  static constexpr bool on_faces = Formula::result == Staggering::faces;

 private:
  static constexpr int operands = sizeof...(Args) - 2;
  static constexpr int reach = reach_with<Formula>(AtBottom, AtTop);

  template <std::size_t K, class Arg>
  static constexpr int own_slots() {
    if constexpr (K < operands) {
      if (Arg::needs.slots > 0 || Arg::needs.margin > 0 || Arg::needs.is_costly) {
        return component_count<MemberType<int{K}, Prepared>>;
      }
    }
    return 0;
  }
  static constexpr int own[sizeof...(I)] = {own_slots<I, Args>()...};
  static constexpr Needs parts[sizeof...(I)] = {
      (own[I] > 0 ? Args::needs.staged_in(own[I]) : Args::needs)...};
  template <int K>
  static constexpr int staged_slot = (0 + ... + (int{I} < K ? parts[I].kept() : 0));
  template <int K>
  static constexpr int first_slot = staged_slot<K> + own[K];
  template <int K, class Element>
  static constexpr bool is_staged =
      own[K] > 0 && !std::is_same_v<typename Element::Worker, OnePoint>;

  static constexpr Needs all_needs() {
    Needs all = (... >> parts[I]);
    all.has_levels = true;
    all.reach += reach;
    all.margin = std::max({all.margin, Formula::width, reach});
    return all;
  }

 public:
  static constexpr Needs needs = all_needs();
  Arguments<Args...> arguments;
  Formula formula;

  template <class Element>
  GNOMON_INLINE void stage([[maybe_unused]] const Element& element,
                           [[maybe_unused]] int slot) const {
    (stage_argument<int{I}>(element, slot), ...);
  }

  template <class Element, class At>
  GNOMON_INLINE auto at(const Element& element, At at, int slot) const {
    const Window<Stenciled, Element, At> window{*this, element, at, slot};
    using Result = decltype(formula.interior(window));
    [[maybe_unused]] const int top = element.shape.levels.cells - (on_faces ? 0 : 1);
    // Periodic levels take no conditions, so only a default closure can meet them.
    [[maybe_unused]] const bool has_ends =
        !Formula::has_default_closure || !element.shape.levels.periodic;
    if constexpr (At::lanes == 1) {
      if constexpr (closes<AtBottom, 1, 0>) {
        if (has_ends && at.level == 0) return close<Result, AtBottom, 1, 0>(window);
      }
      if constexpr (closes<AtBottom, 1, 1>) {
        if (has_ends && at.level == 1) return close<Result, AtBottom, 1, 1>(window);
      }
      if constexpr (closes<AtTop, -1, 0>) {
        if (has_ends && at.level == top) return close<Result, AtTop, -1, 0>(window);
      }
      if constexpr (closes<AtTop, -1, 1>) {
        if (has_ends && at.level == top - 1) return close<Result, AtTop, -1, 1>(window);
      }
      return formula.interior(window);
    } else if constexpr (!At::has_plan) {
      return formula.interior(window);
    } else {
      // In the other order, so that the same closure wins where two meet.
      Result result = formula.interior(window);
      close_lane<AtTop, -1, 1>(result, window, has_ends, top - 1);
      close_lane<AtTop, -1, 0>(result, window, has_ends, top);
      close_lane<AtBottom, 1, 1>(result, window, has_ends, 1);
      close_lane<AtBottom, 1, 0>(result, window, has_ends, 0);
      return result;
    }
  }

  /// A result that nothing uses may lack its condition. It then reads the nearest level that there
  /// is, and so stays as harmless to later functions as its neighbours. A pack's loads see to that.
  template <int Offset, class Element, class At>
  static GNOMON_INLINE At shifted([[maybe_unused]] const Element& element, At at) {
    if (!at.is_shifted) at.was_on_faces = on_faces;
    at.is_shifted = true;
    at.level = level_at(Offset, at.level, on_faces);
    at.on_faces = on_faces == (Offset % 2 == 0);
    at.shift += level_at(Offset, 0, on_faces);
    if constexpr (At::lanes == 1 && Offset != 0) {
      const LevelRange& levels = element.shape.levels;
      if (!levels.periodic) {
        at.level = Offset < 0 ? math::max(at.level, 0)
                              : math::min(at.level, levels.count(at.on_faces) - 1);
      }
    }
    return at;
  }

  template <int K, int Offset, class Element, class At>
  GNOMON_INLINE auto operand(const Element& element, At at, int slot) const {
    using V = MemberType<K, Prepared>;
    constexpr bool from_faces = on_faces == (Offset % 2 == 0);
    static_assert(from_faces == ((Formula::face_operands >> K & 1U) != 0));
    const At there = shifted<Offset>(element, at);
    constexpr bool at_bottom = K == Formula::substituted && AtBottom == Rule::value && Offset <= 0,
                   at_top = K == Formula::substituted && AtTop == Rule::value && Offset >= 0;
    // The results whose operand is at or past an end.
    [[maybe_unused]] const int shift = level_at(Offset, 0, on_faces),
                               lowest = (from_faces ? 0 : -1) - shift,
                               highest = element.shape.levels.cells - shift;
    if constexpr (At::lanes == 1) {
      if constexpr (at_bottom) {
        if (at.level == lowest) return substitute<V, 1>(element, at, there, slot);
      }
      if constexpr (at_top) {
        if (at.level == highest) return substitute<V, -1>(element, at, there, slot);
      }
      return fetched<K>(element, there, slot);
    } else if constexpr (!At::has_plan) {
      return fetched<K>(element, there, slot);
    } else {
      auto value = fetched<K>(element, there, slot);
      if constexpr (at_top) {
        if (may_meet<-1>(at, highest))
          set_lane(value, at, highest, substitute<V, -1>(element, at, there, slot));
      }
      if constexpr (at_bottom) {
        if (may_meet<1>(at, lowest))
          set_lane(value, at, lowest, substitute<V, 1>(element, at, there, slot));
      }
      return value;
    }
  }

 private:
  /// The next operand may reuse an operand's spare slots, and the last is about to be read.
  template <int K>
  static constexpr bool ends_with_barrier = parts[K].spare > 0 ||
                                            (0 + ... + (int{I} > K ? own[I] : 0)) == 0;
  template <Rule R, int Inward, int Distance>
  static constexpr bool closes = has_closure<Formula>(R, Inward, Distance);

  template <int K>
  GNOMON_INLINE const auto& argument() const {
    return arguments.template item<std::size_t{K}>();
  }

  template <int K, class Element, class At>
  GNOMON_INLINE auto prepared(const Element& element, At at, int slot) const {
    return Formula::template prepare<K>(element.layer(at),
                                        argument<K>().at(element, at, slot + first_slot<K>));
  }

  template <int K, class Element, class At>
  GNOMON_INLINE auto fetched(const Element& element, At at, int slot) const {
    if constexpr (is_staged<K, Element>) {
      return element.template read<MemberType<K, Prepared>>(slot + staged_slot<K>, at);
    } else {
      return prepared<K>(element, at, slot);
    }
  }

  template <class V, int Inward, class Element, class At>
  GNOMON_INLINE auto substitute(const Element& element, At at, At there, int slot) const {
    return Formula::template prepare_given<Rebind<V, ScalarAt<Element, At>>>(
        element.layer(there), given<Inward>(element, at, slot));
  }

  /// Whether to work out what an end gives to a pack. A short formula is quicker than the question.
  template <int Inward, class At>
  static GNOMON_INLINE bool may_meet([[maybe_unused]] At at, [[maybe_unused]] int level) {
    constexpr Needs of_given = parts[Inward > 0 ? operands : operands + 1];
    if constexpr (reach > 1 || of_given.is_costly || of_given.slots > 0) {
      return at.holds(level);
    } else {
      return true;
    }
  }

  template <class V, class At>
  static GNOMON_INLINE void set_lane(V& values, At at, int level, const V& value) {
    using Truth = typename ScalarOf<V>::Truth;
    values = math::select(Truth{at.plan->levels_of(at) == level}, value, values);
  }

  template <Rule R, int Inward, int Distance, class Result, class W>
  GNOMON_INLINE void close_lane([[maybe_unused]] Result& result, [[maybe_unused]] const W& window,
                                [[maybe_unused]] bool has_ends, [[maybe_unused]] int level) const {
    if constexpr (closes<R, Inward, Distance>) {
      if (has_ends && may_meet<Inward>(window.at, level)) {
        set_lane(result, window.at, level, close<Result, R, Inward, Distance>(window));
      }
    }
  }

  template <int Inward, class Element, class At>
  GNOMON_INLINE auto given(const Element& element, At at, int slot) const {
    constexpr int k = Inward > 0 ? operands : operands + 1;
    return argument<k>().at(element, at, slot + first_slot<k>);
  }

  template <class Result, Rule R, int Inward, int Distance, class W>
  GNOMON_INLINE Result close(const W& window) const {
    return given_as<Result>(formula.template closure<R, Inward, Distance>(
        window, given<Inward>(window.element, window.at, window.slot)));
  }

  template <int K, class Element>
  GNOMON_INLINE void stage_argument(const Element& element, int slot) const {
    if constexpr (K >= operands) {
      argument<K>().stage(element, slot + first_slot<K>);
    } else if constexpr (is_staged<K, Element>) {
      const Element wider = element.reaching((Formula::face_operands >> K & 1U) != 0, reach);
      argument<K>().stage(wider, slot + first_slot<K>);
      wider.stage_active(slot + staged_slot<K>, [&](auto at) GNOMON_DETAIL_INLINED {
        return prepared<K>(wider, at, slot);
      });
      if constexpr (ends_with_barrier<K>) element.worker.barrier();
    }
  }
};

}  // namespace gnomon::detail
