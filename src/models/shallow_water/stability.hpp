// The longest time step at which the scheme is stable, estimated from a state.
#pragma once

#include <gnomon/gnomon.hpp>

namespace gnomon::shallow_water {

/// The length of the longer diagonal of the dual basis: how short a wave each node can hold.
struct Fineness {
  static constexpr bool accepts_packs = true;

  template <class M>
  GNOMON_INLINE auto operator()(const M& metric) const {
    const auto inverse = 1 / metric.jacobian();
    const auto first = metric.normal1() * inverse, second = metric.normal2() * inverse;
    return math::max(norm(first + second), norm(first - second));
  }
};

struct Stiffness {
  double wave_rate;  ///< the greatest (|u| + sqrt(g h)) times Fineness
  double fineness;   ///< the greatest Fineness
  double coriolis;   ///< the greatest Coriolis parameter
  double hyperdiffusion;
};

/// In seconds, for elements with `nq` nodes along each direction.
double stability_limit(int nq, const Stiffness& stiffness);

}  // namespace gnomon::shallow_water
