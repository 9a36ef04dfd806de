// The fluxes through the faces between discontinuous elements. Below, n is the unit normal that
// points out of an element, {x} the mean of the values on the two sides, and [x] the value inside
// less that outside.
//
// A Rule is a flux of detail/traces.hpp that also has
//   trace(normal, edge, values)    a Tuple that starts with `edge`, the differentiated operand
//                                  times the normal. The flux's own arguments follow that operand
//                                  in `values`.
#pragma once

#include <gnomon/operators/detail/normal_frame.hpp>

namespace gnomon {
namespace detail {

template <class Rule, class... Xs>
struct NumericalFlux {
  Rule rule;
  Arguments<Xs...> arguments;
};

/// A bundle as one expression of Tuples. Anything else stays as it is.
template <class X>
auto joined(const X& x) {
  if constexpr (is_bundle<X>) {
    return unpack(
        [](const auto&... members) {
          return detail::apply("tie", MakeTuple{}, as_number(members)...);
        },
        x.members);
  } else {
    return x;
  }
}

template <class Normal>
GNOMON_INLINE auto face_size(const Normal& normal) {
  return math::sqrt(norm_sqr(normal));
}

/// Each side brings its own normal, so what leaves one enters the other to the bit.
template <class Trace>
GNOMON_INLINE auto mean_edge(const Trace& own, const Trace& other) {
  return (get<0>(own) - get<0>(other)) * ScalarOf<Trace>(0.5);
}

struct Central {
  template <class Normal, class Edge, class Values>
  static GNOMON_INLINE auto trace(const Normal&, const Edge& edge, const Values&) {
    return tuple_of(edge);
  }

  template <class Normal, class Trace>
  GNOMON_INLINE auto operator()(const Normal&, const Trace& own, const Trace& other) const {
    return mean_edge(own, other);
  }
};

struct Rusanov {
  template <class Normal, class Edge, class Operand, class State, class Speed>
  static GNOMON_INLINE auto trace(const Normal& normal, const Edge& edge,
                                  const Tuple<Operand, State, Speed>& values) {
    static_assert(std::is_same_v<Edge, State>,
                  "The state of rusanov is what the flux carries, so its values have the type of "
                  "the derivative's. For a bundle of fluxes, give a bundle of states.");
    static_assert(is_scalar<Speed>, "The speed of rusanov is a scalar, such as norm(u).");
    return tuple_of(edge, get<1>(values), math::abs(get<2>(values)) * face_size(normal));
  }

  template <class Normal, class Trace>
  GNOMON_INLINE auto operator()(const Normal&, const Trace& own, const Trace& other) const {
    const auto speed = math::max(get<2>(own), get<2>(other)) * ScalarOf<Trace>(0.5);
    return mean_edge(own, other) + (get<1>(own) - get<1>(other)) * speed;
  }
};

template <class T>
struct Roe {
  T gravity;

  template <class Normal, class Edge, class Operand, class S, class B, class Place>
  static GNOMON_INLINE auto trace(const Normal& normal, const Edge& edge,
                                  const Tuple<Operand, S, Vector<S, B>, Place>& values) {
    static_assert(std::is_same_v<Edge, Tuple<S, Vector<S, B>>>,
                  "roe goes with two fluxes, as tie(flux of the depth, flux of the momentum).");
    return tuple_of(edge, get<1>(values), get<2>(values),
                    carried_normal<B::frame>(normal, get<3>(values)));
  }

  template <class Normal, class Trace>
  GNOMON_INLINE auto operator()(const Normal& normal, const Trace& own, const Trace& other) const {
    using S = ScalarOf<Trace>;
    using Momentum = MemberType<2, Trace>;
    const Momentum scaled =
        widen<typename Momentum::basis_type>(normal_between(normal, get<3>(own), get<3>(other)));
    const S size = face_size(scaled), g = S(gravity);
    const Momentum n = scaled * (1 / size);
    const S root_in = wet_root(get<1>(own)), root_out = wet_root(get<1>(other));
    const Momentum u_in = get<2>(own) * math::square(wet_inverse(root_in)),
                   u_out = get<2>(other) * math::square(wet_inverse(root_out));
    const Momentum u = (u_in * root_in + u_out * root_out) * wet_inverse(root_in + root_out);
    const S along = dot(u, n), c = math::sqrt(g * (root_in * root_in + root_out * root_out) / 2);

    // The jump, as the strengths of two gravity waves and a shear wave.
    const S rise = get<1>(other) - get<1>(own);
    const Momentum excess = get<2>(other) - get<2>(own) - u * rise;
    const S split = dot(excess, n) * wet_inverse(c);
    // A wave that spreads through a speed of 0 must still be damped, or it would stay a shock.
    const S spread = dot(u_out - u_in, n), deepening = math::sqrt(g) * (root_out - root_in);
    const S backward =
                math::max(math::abs(along - c), (spread - deepening) / 2) * (rise - split) / 2,
            forward =
                math::max(math::abs(along + c), (spread + deepening) / 2) * (rise + split) / 2;
    const Momentum shear = (excess - n * dot(excess, n)) * math::abs(along);
    const auto damping = tuple_of(
        backward + forward, u * (backward + forward) + n * (c * (forward - backward)) + shear);
    return mean_edge(own, other) - damping * (size / 2);
  }

 private:
  template <class S>
  static GNOMON_INLINE S wet_root(S depth) {
    return math::sqrt(math::max(depth, S(0)));
  }
  template <class S>
  static GNOMON_INLINE S wet_inverse(S x) {
    return math::select(x > S(0), S(1), S(0)) / math::select(x > S(0), x, S(1));
  }
};

/// A user's function of a normal and two states, on packs whether or not it takes them.
template <class F>
struct OfTwoStates {
  F function;

  OfTwoStates<DeviceView<F>> device_view() const { return {gnomon::device_view(function)}; }

  template <class Normal, class State>
  GNOMON_INLINE auto operator()(const Normal& normal, const State& a, const State& b) const {
    using S = ScalarOf<Normal>;
    if constexpr (is_pack<S> && !accepts_packs<F>) {
      return lane_by_lane<S>(function, normal, a, b);
    } else {
      static_assert(std::is_invocable_v<const F&, const Normal&, const State&, const State&>,
                    "A flux is a function of the normal and two states. The state of a bundle is a "
                    "Tuple.");
      return with_scalar<S>(function(normal, a, b));
    }
  }
};

/// The tracer of a user's flux, which needs only its state, and not the operand.
struct TraceState {
  template <class Normal, class State, class Place>
  GNOMON_INLINE auto operator()(const Normal& normal, const Tuple<State, Place>& values) const {
    return tuple_of(get<0>(values), carried_normal<frame_of<State>>(normal, get<1>(values)));
  }
};

template <class F>
struct UsersFlux {
  OfTwoStates<F> function;

  UsersFlux<DeviceView<F>> device_view() const { return {function.device_view()}; }

  template <class Normal, class Trace>
  GNOMON_INLINE auto operator()(const Normal& normal, const Trace& own, const Trace& other) const {
    const auto scaled = normal_between(normal, get<1>(own), get<1>(other));
    const auto size = face_size(scaled);
    return function(scaled * (1 / size), get<0>(own), get<0>(other)) * size;
  }
};

}  // namespace detail

/// The numerical flux {F} . n, which damps nothing.
inline detail::NumericalFlux<detail::Central> central() { return {}; }

/// Rusanov's, or the local Lax-Friedrichs, numerical flux: {F} . n + max(|speed|) [state] / 2.
/// `state` is what the flux carries, or a bundle for a bundle of fluxes. `speed` is that of the
/// fastest wave.
template <class State, class Speed>
auto rusanov(const State& state, const Speed& speed) {
  static_assert(detail::any_lazy<State>, "rusanov takes a field, an expression or a bundle first.");
  using Joined = decltype(detail::joined(state));
  return detail::NumericalFlux<detail::Rusanov, Joined, Speed>{{}, {detail::joined(state), speed}};
}

/// Roe's numerical flux for shallow water: {F} . n + |A| [h, m] / 2, where A is the Jacobian of
/// F . n at Roe's mean state. It goes with the bundle of the fluxes of the depth h and of the
/// momentum m. A rarefaction is damped even where its speed passes through 0.
template <class Depth, class Momentum>
auto roe(const Depth& depth, const Momentum& momentum, double gravity) {
  static_assert(detail::is_spatial<Depth> && detail::is_spatial<Momentum>,
                "roe takes the depth and the momentum as fields or expressions.");
  static_assert(detail::is_vector<typename Momentum::value_type>, "The momentum is a vector.");
  if (!(gravity > 0)) fail("roe: gravity must be positive, not ", gravity, ".");
  using Real = typename Depth::space_type::Real;
  const auto place =
      detail::place_for<detail::frame_of<typename Momentum::value_type>>(depth.space());
  return detail::NumericalFlux<detail::Roe<Real>, Depth, Momentum, detail::Plain<decltype(place)>>{
      {static_cast<Real>(gravity)}, detail::arguments_of(depth, momentum, place)};
}

/// A numerical flux of your own: `function(n, inside, outside)` gives what leaves an element
/// through each unit of a face, from the values of `state` on its two sides. Those of a bundle
/// are a Tuple. n is local, or Cartesian if the vectors of the state are. It conserves if swapping
/// the sides and turning n changes only its sign. Like a function for `pointwise`, it may declare
/// `accepts_packs`.
template <class F, class State>
auto numerical_flux(const F& function, const State& state) {
  static_assert(detail::DeviceSafe<F>::value);
  static_assert(detail::any_lazy<State>,
                "numerical_flux takes a function, and then a field, an expression or a bundle.");
  using Joined = decltype(detail::joined(state));
  return detail::NumericalFlux<detail::UsersFlux<F>, Joined>{{{function}}, {detail::joined(state)}};
}

}  // namespace gnomon
