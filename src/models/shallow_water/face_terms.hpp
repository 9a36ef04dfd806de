// What the faces between discontinuous elements add to the vector-invariant equations.
#pragma once

#include <gnomon/gnomon.hpp>

namespace gnomon::shallow_water {

template <class T>
struct FluidRates {
  T h;
  UVVector<T> u;
  GNOMON_MEMBERS(h, u)
};

/// The mass has Rusanov's flux. The velocity gets the jumps that the strong gradient and curl miss,
/// which keep the energy. It is damped at the fastest wave's speed across a face, but only at the
/// flow's along it, which spares balanced flows. The ground is continuous, so it has no jump.
template <class T>
struct FaceTerms {
  static constexpr bool accepts_packs = true;
  T gravity;

  explicit FaceTerms(double g) : gravity(static_cast<T>(g)) {}

  /// A state is the depth, the velocity and the fastest wave's speed.
  template <class S, class State>
  GNOMON_INLINE FluidRates<S> operator()(const UVVector<S>& n, const State& in,
                                         const State& out) const {
    const S rise = get<0>(out) - get<0>(in), speed = math::max(get<2>(in), get<2>(out));
    const UVVector<S> jump = get<1>(out) - get<1>(in);
    const S own = dot(get<1>(in), n), other = dot(get<1>(out), n);
    const S drift = math::abs(own + other) / 2;
    const S push = gravity * rise + norm_sqr(jump) / 2 - (speed - drift) * (other - own);
    return {(get<0>(in) * own + get<0>(out) * other - speed * rise) / 2,
            (n * push + jump * (own - drift)) / 2};
  }
};

}  // namespace gnomon::shallow_water
