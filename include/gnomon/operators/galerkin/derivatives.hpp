// Derivatives of discontinuous fields: those within each element, and a numerical flux through its
// faces. They need no DSS. The lift of a flux f is f |J a^k| / (w J) at the nodes on a face across
// xi_k, where w is the quadrature's weight at its ends, and 0 at other nodes.
#pragma once

#include <gnomon/operators/detail/traces.hpp>
#include <gnomon/operators/galerkin/numerical_fluxes.hpp>
#include <gnomon/operators/spectral/boundary.hpp>

namespace gnomon {
namespace detail {

// An Edge gives the term that integrating a derivative by parts leaves on a face. That of the
// divergence is NormalPart.

struct GradientEdge {
  template <class Normal, class V>
  GNOMON_INLINE auto operator()(const Normal& normal, const V& value) const {
    return raise_rank(normal, value);
  }
};

struct CurlEdge {
  template <class Normal, class V>
  GNOMON_INLINE auto operator()(const Normal& normal, const V& value) const {
    return cross(normal, value);
  }
};

/// The same for each member of a bundle.
template <class Edge>
struct EachEdge {
  template <class Normal, class V>
  GNOMON_INLINE auto operator()(const Normal& normal, const V& value) const {
    if constexpr (is_tuple<V>) {
      return each(normal, value, MemberIndices<V>{});
    } else {
      return Edge{}(normal, value);
    }
  }

 private:
  template <class Normal, class V, int... I>
  static GNOMON_INLINE auto each(const Normal& normal, const V& value,
                                 std::integer_sequence<int, I...>) {
    return tuple_of(Edge{}(normal, member_of<I>(value))...);
  }
};

template <class Rule, class Edge>
struct TraceBy {
  Edge edge;

  TraceBy<Rule, DeviceView<Edge>> device_view() const { return {gnomon::device_view(edge)}; }

  template <class Normal, class Values>
  GNOMON_INLINE auto operator()(const Normal& normal, const Values& values) const {
    return Rule::trace(normal, edge(normal, get<0>(values)), values);
  }
};

/// What a strong derivative lacks: the flux, less the element's own.
template <class Rule>
struct LessOwnEdge {
  Rule rule;

  template <class Normal, class Trace>
  GNOMON_INLINE auto operator()(const Normal& normal, const Trace& own, const Trace& other) const {
    return rule(normal, own, other) - get<0>(own);
  }
};

template <class Rule, class... Xs, class Edge, class Operand>
auto traces_for(const char* name, const NumericalFlux<Rule, Xs...>& flux, const Edge& edge,
                const Operand& operand) {
  return unpack(
      [&](const Xs&... xs) { return traces_of(name, TraceBy<Rule, Edge>{edge}, operand, xs...); },
      flux.arguments);
}

template <class State>
auto traces_of_state(const char* name, const State& state) {
  return traces_of(name, TraceState{}, state,
                   place_for<frame_of<typename State::value_type>>(state.space()));
}

template <class F, class State, class Edge, class Operand>
auto traces_for(const char* name, const NumericalFlux<UsersFlux<F>, State>& flux, const Edge&,
                const Operand&) {
  return traces_of_state(name, flux.arguments.template item<0>());
}

template <class X, int... I>
auto members_of(const X& x, std::integer_sequence<int, I...>) {
  return gnomon::tie(gnomon::member<I>(x)...);
}

/// An expression of Tuples as a bundle. Any other stays as it is.
template <class X>
auto parted(const X& x) {
  if constexpr (is_tuple<typename X::value_type>) {
    return members_of(x, MemberIndices<typename X::value_type>{});
  } else {
    return x;
  }
}

/// The terms within the elements, and those on their faces.
template <class Within, class OnFaces>
auto with_faces(const Within& within, const OnFaces& faces) {
  if constexpr (is_bundle<Within>) {
    using V = typename OnFaces::value_type;
    static_assert(
        Members<V>::count == int{bundle_size<Within>},
        "For a bundle, a numerical flux gives a Tuple or a struct with a member for each.");
    return within + members_of(faces, MemberIndices<V>{});
  } else {
    return within + faces;
  }
}

/// What setting the value of `x` on a side adds to a strong derivative.
template <class Edge, class X, class Value>
auto side_value(const X& x, const Side<SetValue<Value>>& side) {
  return over_bundles(
      [&](const auto& one, const auto& value) {
        using V = typename Plain<decltype(one)>::value_type;
        return side_term<Edge>("SetValue", one.space().horizontal(), side.name,
                               as_values_of<V>(value) - one);
      },
      x, side.condition.value);
}

template <class Edge, class Within, class X, class Rule, class... Xs, class... Values>
auto strong_with_faces(const char* name, const Within& within, const X& x,
                       const NumericalFlux<Rule, Xs...>& flux,
                       const Side<SetValue<Values>>&... sides) {
  static_assert(std::is_same_v<Rule, Central> || std::is_same_v<Rule, Rusanov>,
                "grad and curl take central or rusanov. Add a flux of your own with lift.");
  if constexpr (sizeof...(Values) > 0) check_sides_differ(name, sides...);
  const auto traces = traces_for(name, flux, EachEdge<Edge>{}, joined(x));
  return (with_faces(within, lifted(traces, LessOwnEdge<Rule>{flux.rule})) + ... +
          side_value<Edge>(x, sides));
}

}  // namespace detail

/// The lift of a `numerical_flux` alone. Its integral over an element is what leaves through the
/// faces between elements. If the flux gives a Tuple, the result is a bundle.
template <class F, class State>
auto lift(const detail::NumericalFlux<detail::UsersFlux<F>, State>& flux) {
  const auto traces = detail::traces_of_state("lift", flux.arguments.template item<0>());
  return detail::parted(detail::lifted(traces, flux.rule));
}

/// The discontinuous Galerkin divergence: weak_div(u) plus the lift of the numerical flux. Nothing
/// flows through a side of the mesh unless it has a `SetFlux`. `u` may be a bundle. Collective.
template <class X, class Rule, class... Xs, class... Fluxes>
auto weak_div(const X& u, const detail::NumericalFlux<Rule, Xs...>& flux,
              const detail::Side<SetFlux<Fluxes>>&... sides) {
  const auto within = weak_div(u);
  const auto traces = detail::traces_for("weak_div", flux, detail::EachEdge<detail::NormalPart>{},
                                         detail::joined(to_local(u)));
  return detail::with_side_fluxes(
      "weak_div", detail::with_faces(within, detail::lifted(traces, flux.rule)), sides...);
}

/// The discontinuous Galerkin gradient: grad(f) plus the lift of (f* - f) n. With `central`, f* is
/// the mean of the two sides. On a side of the mesh it is f, or what `SetValue` gives. Collective.
template <class X, class Rule, class... Xs, class... Values>
auto grad(const X& f, const detail::NumericalFlux<Rule, Xs...>& flux,
          const detail::Side<SetValue<Values>>&... sides) {
  return detail::strong_with_faces<detail::GradientEdge>("grad", grad(f), f, flux, sides...);
}

/// The discontinuous Galerkin curl: curl(u) plus the lift of n x (u* - u), with u* as for `grad`.
/// Collective.
template <class X, class Rule, class... Xs, class... Values>
auto curl(const X& u, const detail::NumericalFlux<Rule, Xs...>& flux,
          const detail::Side<SetValue<Values>>&... sides) {
  return detail::strong_with_faces<detail::CurlEdge>("curl", curl(u), to_local(u), flux, sides...);
}

}  // namespace gnomon
