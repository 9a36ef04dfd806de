// A vertical operator on the host: its operands, its conditions, and what it refuses.
#pragma once

#include <gnomon/operators/detail/stencil_evaluator.hpp>

namespace gnomon::detail {

/// The geometry that a formula meets while it is probed.
template <class Space>
struct UnitLayer {
  using Scalar = typename Space::Real;

  GNOMON_INLINE Scalar thickness() const { return 1; }
  GNOMON_INLINE Scalar inverse_thickness() const { return 1; }
  GNOMON_INLINE Scalar scale() const { return 1; }
  GNOMON_INLINE Scalar inverse_scale() const { return 1; }
  GNOMON_INLINE Scalar area() const { return 1; }
  GNOMON_INLINE Scalar inverse_volume() const { return 1; }
  GNOMON_INLINE auto slope() const {
    return std::conditional_t<is_sloped<Space>, Vector<Scalar, typename Space::Axes>, Zero>{};
  }
};

/// A Window that records what is read. Values are 1, which no formula minds.
template <class Space, class Prepared>
struct Probe {
  using Real = typename Space::Real;
  using Scalar = Real;
  Reads& reads;

  template <int K, int Offset>
  GNOMON_INLINE auto operand() const {
    reads.offsets[K] |= 1U << (Reads::farthest + Offset);
    return given_as<MemberType<K, Prepared>>(Real(1));
  }

  template <int Offset>
  GNOMON_INLINE UnitLayer<Space> layer() const {
    return {};
  }
};

template <class Formula, Rule AtBottom, Rule AtTop, class Space, class Prepared>
struct Stencil {
  using Probed = Probe<Space, Prepared>;
  using value_type = decltype(std::declval<Formula>().interior(std::declval<Probed>()));
  using space_type = Space;
  static constexpr bool is_stencil = true, reads_other_levels = Formula::reach > 0;
  Space owner;
  const char* label;
  Formula formula;

  const Space& space() const { return owner; }
  const char* name() const { return label; }

  template <class... Args>
  Stenciled<Formula, AtBottom, AtTop, Prepared, std::index_sequence_for<Args...>,
            EvaluatorOf<Args>...>
  evaluator(const Args&... args) const {
    return {detail::arguments_of(args.evaluator()...), formula};
  }

  StencilPlan plan() const {
    Reads interior{true};
    formula.interior(Probed{interior});
    return {Formula::result,
            Formula::face_operands,
            Formula::substituted,
            interior,
            {AtBottom, AtTop},
            {{probe<AtBottom, 1, 0>(), probe<AtBottom, 1, 1>()},
             {probe<AtTop, -1, 0>(), probe<AtTop, -1, 1>()}}};
  }

  void check_defined(const char* operation, int level, const Outline& self) const {
    check_reads(operation, plan(), self, level);
  }

 private:
  template <Rule R, int Inward, int Distance>
  Reads probe() const {
    Reads reads{has_closure<Formula>(R, Inward, Distance)};
    if constexpr (has_closure<Formula>(R, Inward, Distance)) {
      formula.template closure<R, Inward, Distance>(Probed{reads}, typename Space::Real(1));
    }
    return reads;
  }
};

/// The way into the column from a condition's end: 1 at the bottom and -1 at the top.
template <class X>
constexpr int inward_of = 0;
template <int Upper, class C>
inline constexpr int inward_of<OnWall<dir::z, Upper, C>> = 1 - 2 * Upper;

template <int Inward>
Condition<Rule::none> condition_at() {
  return {};
}

template <int Inward, class First, class... Rest>
auto condition_at([[maybe_unused]] const First& first, [[maybe_unused]] const Rest&... rest) {
  if constexpr (inward_of<First> == Inward) {
    return first.condition;
  } else {
    return condition_at<Inward>(rest...);
  }
}

/// What is given at an end of `space`'s columns, as an expression with no levels.
template <int Inward, class Space, class X>
auto value_at_end(const char* name, const Space& space, const X& x) {
  using Real = typename Space::Real;
  if constexpr (is_spatial<X>) {
    if constexpr (is_extruded<typename X::space_type>) {
      return value_at_end<Inward>(name, space, Inward > 0 ? bottom_level(x) : top_level(x));
    } else {
      static_assert(std::is_same_v<typename X::space_type::Horizontal, typename Space::Horizontal>,
                    "This boundary value is on another kind of horizontal space than the operand: "
                    "their precision, Nq or mesh differs.");
      check_combine(name, operand_of(x), named_operand(space.horizontal().site(), "the operand"));
      return as_number(x);
    }
  } else if constexpr (is_value<X>) {
    return as_number<Real>(x);
  } else {
    static_assert(std::is_invocable_v<const DeviceView<X>&, Rebind<typename Space::Point, Real>>,
                  "A boundary value is a number, a constant value, a field, an expression, or a "
                  "function of the space's Point in the space's precision.");
    const auto points = coordinates(space.faces());
    return detail::apply("position", x, Inward > 0 ? bottom_level(points) : top_level(points));
  }
}

/// Vectors that a formula differentiates or projects are in the local frame, and so must be those
/// that its conditions give.
template <class X>
auto local_if_vectors(const X& x) {
  using Inner = typename Innermost<typename X::value_type>::type;
  if constexpr ((is_vector<Inner> || is_tensor<Inner>)&&!std::is_void_v<typename X::space_type>) {
    return to_local(x);
  } else {
    return x;
  }
}

template <bool Local, int Inward, class Space, class C>
auto end_argument(const char* name, const Space& space, const C& condition) {
  if constexpr (C::rule != Rule::none) check_has_ends(name, space.levels());
  auto value = value_at_end<Inward>(name, space, condition.value);
  using Value = decltype(value);
  if constexpr (Local && depends_on_metric<typename Value::value_type> &&
                !is_level<typename Value::space_type>) {
    const auto whole = metric(space.faces());
    return detail::apply(name, ByMetric<Frame::local>{}, value,
                         Inward > 0 ? bottom_level(whole) : top_level(whole));
  } else if constexpr (Local) {
    return local_if_vectors(value);
  } else {
    return value;
  }
}

template <class... Xs>
Tuple<const Xs&...> operands_of(const Xs&... xs) {
  return {{{xs}...}};
}

/// An operand without levels spreads over those that it needs.
template <bool Local, class Formula, std::size_t... K, class Bottom, class Top, class... Operands>
auto make_stencil(const char* name, const Formula& formula, std::index_sequence<K...>,
                  const Bottom& at_bottom, const Top& at_top, const Operands&... operands) {
  using Space = SpaceOf<Operands...>;
  constexpr int first = position_of<Space, typename Operands::space_type...>();
  const auto all = operands_of(operands...);
  const auto& leader = get<std::size_t{first}>(all);
  const auto check = [&](const auto& x, std::size_t k) {
    using Own = typename Plain<decltype(x)>::space_type;
    if constexpr (!std::is_void_v<Own>) {
      check_share_grid(name, operand_of(leader), operand_of(x));
      const bool wants_faces = (Formula::face_operands >> k & 1U) != 0;
      check_staggering(name, operand_of(x), sizeof...(K) > 1 ? static_cast<int>(k) + 1 : 0,
                       wants_faces ? Staggering::faces : Staggering::centres);
    }
  };
  (check(operands, K), ...);

  using Prepared = Tuple<decltype(Formula::template prepare<int{K}>(
      UnitLayer<Space>{}, typename Operands::value_type{}))...>;
  using Op = Stencil<Formula, Bottom::rule, Top::rule, Space, Prepared>;
  const Space space = leader.space().on(Formula::result);
  const auto low = end_argument<Local, 1>(name, space, at_bottom);
  const auto high = end_argument<Local, -1>(name, space, at_top);
  return Expr<Op, Operands..., Plain<decltype(low)>, Plain<decltype(high)>>({space, name, formula},
                                                                            operands..., low, high);
}

/// The lazy vertical operator. Bit k of `Local` puts the vectors of operand
/// k in the local frame, and the last operand's bit does the same for the conditions.
template <unsigned Local = 0, class Formula, class... Xs, std::size_t... K, class... Ends>
auto stencil(const char* name, const Formula& formula,
             const TupleSlots<std::index_sequence<K...>, Xs...>& operands, const Ends&... ends) {
  static_assert(((inward_of<Ends> != 0) && ...) && (0 + ... + int{inward_of<Ends> > 0}) <= 1 &&
                    (0 + ... + int{inward_of<Ends> < 0}) <= 1,
                "After its operands, a vertical operator takes at most one bottom(condition) and "
                "one top(condition).");
  using Bottom = decltype(condition_at<1>(ends...));
  using Top = decltype(condition_at<-1>(ends...));
  const Bottom at_bottom = condition_at<1>(ends...);
  const Top at_top = condition_at<-1>(ends...);
  return over_bundles(
      [&](const auto&... xs) {
        using Space = SpaceOf<Plain<decltype(xs)>...>;
        if constexpr (check_stencil<Formula, Bottom::rule, Top::rule, Plain<decltype(xs)>...>(
                          std::index_sequence<K...>{})) {
          const auto convert = [](const auto& x, auto local) {
            auto values = as_number<typename Space::Real>(x);
            if constexpr (decltype(local)::value) {
              return local_if_vectors(values);
            } else {
              return values;
            }
          };
          return make_stencil<(Local >> (sizeof...(K) - 1) & 1U) != 0>(
              name, formula, std::index_sequence<K...>{}, at_bottom, at_top,
              convert(xs, std::bool_constant<(Local >> K) % 2 == 1>{})...);
        } else {
          return detail::refused(xs...);
        }
      },
      get<K>(operands)...);
}

}  // namespace gnomon::detail
