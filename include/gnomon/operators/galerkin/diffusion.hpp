// Diffusion of a discontinuous field, by the symmetric interior penalty method.
#pragma once

#include <gnomon/operators/galerkin/derivatives.hpp>

namespace gnomon {
namespace detail {

/// Its values are kappa grad(q), q, and the penalty for each unit of the squared normal.
struct InteriorPenalty {
  template <class Normal, class Edge, class Values>
  static GNOMON_INLINE auto trace(const Normal& normal, const Edge& edge, const Values& values) {
    return tuple_of(edge, get<1>(values), get<2>(values) * norm_sqr(normal));
  }

  template <class Normal, class Trace>
  GNOMON_INLINE auto operator()(const Normal&, const Trace& own, const Trace& other) const {
    return mean_edge(own, other) + (get<1>(other) - get<1>(own)) * (get<2>(own) + get<2>(other));
  }
};

/// ({q} - q) n, from the same traces.
struct HalfJump {
  template <class Normal, class Trace>
  GNOMON_INLINE auto operator()(const Normal& normal, const Trace& own, const Trace& other) const {
    return raise_rank(normal * ScalarOf<Trace>(0.5), get<1>(other) - get<1>(own));
  }
};

/// On a side with a set value, from kappa grad(q), that value less q, and the penalty. It is twice
/// that between elements, since this element bears the whole of the jump.
struct NitscheEdge {
  template <class Normal, class Values>
  GNOMON_INLINE auto operator()(const Normal& normal, const Values& values) const {
    return lower_rank(normal, get<0>(values)) +
           get<1>(values) * (4 * get<2>(values) * norm_sqr(normal));
  }
};

/// Each side's share. The sum of both is twice the least with which the operator is sure to damp.
template <class Kappa, class Space>
auto penalty_on(const Kappa& kappa, const Space& space) {
  const double end_weight = space.horizontal().quadrature().weights().front();
  return kappa * (Space::dimension / (2 * end_weight) / jacobian(space));
}

/// The gradient, with the jump to the value of each side that has one.
template <class Slope, class X>
Slope slope_with(const Slope& slope, const X&) {
  return slope;
}
template <class Slope, class X, template <class> class Condition, class Value, class... Rest>
auto slope_with(const Slope& slope, const X& q, [[maybe_unused]] const Side<Condition<Value>>& side,
                const Rest&... rest) {
  if constexpr (std::is_same_v<Condition<Value>, SetValue<Value>>) {
    return slope_with(slope + side_value<GradientEdge>(q, side), q, rest...);
  } else {
    return slope_with(slope, q, rest...);
  }
}

template <class X, class Kappa, class Value>
auto diffusion_through(const X& q, const Kappa& kappa, const Side<SetValue<Value>>& side) {
  const auto& horizontal = q.space().horizontal();
  const auto values = detail::apply("SetValue", MakeTuple{}, kappa * grad(q),
                                    as_values_of<typename X::value_type>(side.condition.value) - q,
                                    penalty_on(kappa, horizontal));
  return side_term<NitscheEdge>("SetValue", horizontal, side.name, values);
}
template <class X, class Kappa, class Value>
auto diffusion_through(const X& q, const Kappa&, const Side<SetFlux<Value>>& side) {
  return -side_flux<typename X::value_type>(q.space().horizontal(), side.name,
                                            side.condition.value);
}

template <class X, class Kappa, class... Conditions>
auto diffusion_of(const X& q, const Kappa& kappa, const Side<Conditions>&... sides) {
  if constexpr (std::is_arithmetic_v<Kappa>) {
    if (!(kappa >= 0))
      fail("penalty_diffusion: the diffusivity must be 0 or more, not ", kappa, ".");
  }
  const auto traces = traces_of("penalty_diffusion", TraceBy<InteriorPenalty, NormalPart>{},
                                kappa * grad(q), q, penalty_on(kappa, q.space()));
  const auto slope = slope_with(grad(q) + lifted(traces, HalfJump{}), q, sides...);
  return ((weak_div(kappa * slope) + lifted(traces, InteriorPenalty{})) + ... +
          diffusion_through(q, kappa, sides));
}

template <template <class> class Condition, class X, class Value>
Side<Condition<Value>> with_value(const Side<Condition<X>>& side, const Value& value) {
  return {side.name, Condition<Value>(value)};
}

}  // namespace detail

/// div(kappa grad(q)) for a discontinuous `q`, by the symmetric interior penalty method. It keeps
/// the integral of q, and lessens that of its square for any `kappa` that is not negative. A side
/// of the mesh takes `SetValue`, or `SetFlux` for the outflow of q, which is otherwise 0. `q` may
/// be a bundle. Collective.
template <class X, class Kappa, class... Conditions>
auto penalty_diffusion(const X& q, const Kappa& kappa, const detail::Side<Conditions>&... sides) {
  static_assert(detail::any_lazy<X>,
                "penalty_diffusion takes a field, an expression or a bundle first.");
  if constexpr (sizeof...(Conditions) > 0)
    detail::check_sides_differ("penalty_diffusion", sides...);
  return detail::over_bundles(
      [&](const auto& one, const auto& its_kappa, const auto&... values) {
        return detail::diffusion_of(one, its_kappa, detail::with_value(sides, values)...);
      },
      q, kappa, sides.condition.value...);
}

}  // namespace gnomon
