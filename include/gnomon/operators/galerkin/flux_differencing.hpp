// The divergence within an element from a flux between each two nodes of a row or a column (Fisher
// and Carpenter 2013). The choice of that flux decides what is conserved besides the state.
#pragma once

#include <gnomon/operators/galerkin/derivatives.hpp>

namespace gnomon {
namespace detail {

template <class Space, class State, class F, class Arg>
struct FluxDifferenced {
  using Normal = NormalOf<Space>;
  static constexpr int state_slots = component_count<State>,
                       own_slots = state_slots + Space::dimension * Space::dimension;
  static constexpr Needs needs = Needs{0, true, false, is_extruded<Space>, true} >>
                                 Arg::needs.staged_in(own_slots);
  Arg argument;
  OfTwoStates<F> flux;
  RowLength row;

  template <class Element>
  GNOMON_INLINE void stage(const Element& element, int slot) const {
    argument.stage(element, slot + own_slots);
    element.stage(slot, [&](auto at) GNOMON_DETAIL_INLINED {
      const auto metric = metric_at<Space>(element, at);
      const auto state = argument.at(element, at, slot + own_slots);
      if constexpr (Space::dimension == 2) {
        return tuple_of(state, metric.normal1(), metric.normal2());
      } else {
        return tuple_of(state, metric.normal1());
      }
    });
    element.worker.barrier();
  }

  template <class Element, class At>
  GNOMON_INLINE auto at(const Element& element, At at, int slot) const {
    auto total = along<0>(element, at, slot);
    if constexpr (Space::dimension == 2) total = total + along<1>(element, at, slot);
    return total * (1 / metric_at<Space>(element, at).jacobian());
  }

 private:
  // The strong and the weak matrix sum to 2 D, less the element's own flux through its faces.
  template <int Axis, class Element, class At>
  GNOMON_INLINE auto along(const Element& element, At at, int slot) const {
    using S = ScalarAt<Element, At>;
    const PackNodes<Element, At> nodes(element, at, row);
    const int normal_slot = slot + state_slots + Axis * Space::dimension;
    const auto state = element.template read<State>(slot, at);
    const auto normal = element.template read<Normal>(normal_slot, at);
    return sum_over<Space::static_nq>(nodes.nq(), [&](int k) GNOMON_DETAIL_INLINED {
      const auto other = [&](auto value, int first) GNOMON_DETAIL_INLINED {
        return generate<decltype(value)>([&](auto c) GNOMON_DETAIL_INLINED {
          return nodes.template in_line<Axis>(element.slab(first + c.value), k);
        });
      };
      return flux((normal + other(normal, normal_slot)) * S(0.5), state, other(state, slot)) *
             (nodes.template entry<Axis>(element.geometry.strong, k) +
              nodes.template entry<Axis>(element.geometry.weak, k));
    });
  }
};

template <class F, class Argument>
struct FluxDifference : Labelled {
  using Space = typename Argument::space_type;
  using State = typename Argument::value_type;
  using value_type =
      decltype(std::declval<OfTwoStates<DeviceView<F>>>()(NormalOf<Space>{}, State{}, State{}));
  using space_type = void;
  OfTwoStates<F> flux;

  FluxDifferenced<Space, State, DeviceView<F>, EvaluatorOf<Argument>> evaluator(
      const Argument& argument) const {
    return {argument.evaluator(), flux.device_view(), RowLength::of(argument.space().ni())};
  }
};

/// The flux of one state.
template <class F>
struct TwoPointEdge {
  OfTwoStates<F> flux;

  TwoPointEdge<DeviceView<F>> device_view() const { return {flux.device_view()}; }

  template <class Normal, class State>
  GNOMON_INLINE auto operator()(const Normal& normal, const State& state) const {
    return flux(normal, state, state);
  }
};

}  // namespace detail

/// The weak divergence within each element, from a flux between two points: the sum over the nodes
/// k of a node's row and column of (2 D_ik - B_ik / w_i) flux({J a}, state_i, state_k) / J, where B
/// is the boundary's matrix. `flux(normal, a, b)` must be linear in the normal, which is not of
/// unit length, and symmetric in the states. Those of a bundle are a Tuple; if the flux gives one,
/// the result is a bundle. On continuous elements, follow it with DSS.
template <class F, class State>
auto flux_differencing(const F& flux, const State& state) {
  static_assert(detail::DeviceSafe<F>::value);
  static_assert(detail::any_lazy<State>,
                "flux_differencing takes a function, and then a field, an expression or a bundle.");
  constexpr const char* name = "flux_differencing";
  const auto values = detail::as_number(detail::joined(state));
  using Values = detail::Plain<decltype(values)>;
  static_assert(detail::check_differentiable<Values>());
  static_assert(!detail::depends_on_metric<typename Values::value_type>,
                "Two nodes do not share their covariant or contravariant axes. Convert the state "
                "with to_local or to_cartesian.");
  detail::check_unmasked(name, detail::operand_of(values));
  detail::check_has_face_nodes(name, values.space().grid().recipe);
  using Op = detail::FluxDifference<F, Values>;
  return detail::parted(Expr<Op, Values>({{name}, {flux}}, values));
}

/// The same on discontinuous elements, with the lift of a numerical flux through their faces.
/// Nothing flows through a side of the mesh unless it has a `SetFlux`. Collective.
template <class F, class State, class Rule, class... Xs, class... Fluxes>
auto flux_differencing(const F& flux, const State& state,
                       const detail::NumericalFlux<Rule, Xs...>& between,
                       const detail::Side<SetFlux<Fluxes>>&... sides) {
  constexpr const char* name = "flux_differencing";
  const auto within = flux_differencing(flux, state);
  const auto traces =
      detail::traces_for(name, between, detail::TwoPointEdge<F>{{flux}}, detail::joined(state));
  return detail::with_side_fluxes(
      name, detail::with_faces(within, detail::lifted(traces, between.rule)), sides...);
}

}  // namespace gnomon
