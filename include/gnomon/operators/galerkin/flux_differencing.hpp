// The divergence within an element from a flux between each two nodes of a row or a column (Fisher
// and Carpenter 2013). The choice of that flux decides what is conserved besides the state.
#pragma once

#include <gnomon/operators/galerkin/derivatives.hpp>

namespace gnomon {
namespace detail {

/// On a sphere, only Cartesian normals can be averaged.
template <class Space, class State>
constexpr Frame two_point_frame = is_plane<Space> ? frame_of<State> : Frame::cartesian;

template <class Space, class State>
using TwoPointNormal = std::conditional_t<two_point_frame<Space, State> == Frame::local,
                                          NormalOf<Space>, XYZVector<typename Space::Real>>;

/// Its argument's values are Tuples of the state and the place.
template <class Space, class State, class F, class Arg>
struct FluxDifferenced {
  using Normal = TwoPointNormal<Space, State>;
  static constexpr Frame frame = two_point_frame<Space, State>;
  static constexpr int state_slots = component_count<State>,
                       own_slots = state_slots + Space::dimension * component_count<Normal>;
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
      const auto values = argument.at(element, at, slot + own_slots);
      const auto first = turned<frame>(metric.normal1(), get<1>(values));
      if constexpr (Space::dimension == 2) {
        return tuple_of(get<0>(values), first, turned<frame>(metric.normal2(), get<1>(values)));
      } else {
        return tuple_of(get<0>(values), first);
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
    const int normal_slot = slot + state_slots + Axis * component_count<Normal>;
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
  using State = MemberType<0, typename Argument::value_type>;
  using value_type = decltype(std::declval<OfTwoStates<DeviceView<F>>>()(
      TwoPointNormal<Space, State>{}, State{}, State{}));
  using space_type = void;
  OfTwoStates<F> flux;

  FluxDifferenced<Space, State, DeviceView<F>, EvaluatorOf<Argument>> evaluator(
      const Argument& argument) const {
    return {argument.evaluator(), flux.device_view(), RowLength::of(argument.space().ni())};
  }
};

/// The flux of one state.
template <class Space, class F>
struct TwoPointEdge {
  OfTwoStates<F> flux;

  TwoPointEdge<Space, DeviceView<F>> device_view() const { return {flux.device_view()}; }

  template <class Normal, class State, class Place>
  GNOMON_INLINE auto operator()(const Normal& normal, const Tuple<State, Place>& values) const {
    return flux(turned<two_point_frame<Space, State>>(normal, get<1>(values)), get<0>(values),
                get<0>(values));
  }
};

template <class X>
auto state_and_place(const char* name, const X& x) {
  const auto state = as_number(joined(x));
  using Space = typename decltype(state)::space_type;
  using State = typename decltype(state)::value_type;
  static_assert(check_differentiable<Plain<decltype(state)>>());
  static_assert(has_one_frame<State, Space>,
                "The axes of this state's vectors turn from node to node, so two nodes have no "
                "mean. Convert them with to_cartesian.");
  return detail::apply(name, MakeTuple{}, state,
                       place_for<two_point_frame<Space, State>>(state.space()));
}

}  // namespace detail

/// The weak divergence within each element, from a flux between two points: the sum over the nodes
/// k of a node's row and column of (2 D_ik - B_ik / w_i) flux({J a}, state_i, state_k) / J, where B
/// is the boundary's matrix. `flux(normal, a, b)` must be linear in the normal, which is not of
/// unit length, and symmetric in the states. Those of a bundle are a Tuple; if the flux gives one,
/// the result is a bundle. On a sphere the normal is Cartesian, and so must the vectors of the
/// state be. On continuous elements, follow it with DSS.
template <class F, class State>
auto flux_differencing(const F& flux, const State& state) {
  static_assert(detail::DeviceSafe<F>::value);
  static_assert(detail::any_lazy<State>,
                "flux_differencing takes a function, and then a field, an expression or a bundle.");
  constexpr const char* name = "flux_differencing";
  const auto values = detail::state_and_place(name, state);
  using Values = detail::Plain<decltype(values)>;
  detail::check_has_neighbours(name, detail::operand_of(values));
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
  const auto values = detail::state_and_place(name, state);
  using Edge = detail::TwoPointEdge<typename decltype(values)::space_type, F>;
  const auto traces = detail::traces_for(name, between, Edge{{flux}}, values);
  return detail::with_side_fluxes(
      name, detail::with_faces(within, detail::lifted(traces, between.rule)), sides...);
}

}  // namespace gnomon
