// The longest time step at which a third-order scheme is stable, estimated from a state.
#pragma once

#include <gnomon/gnomon.hpp>

namespace gnomon::driver {

/// The length of the longer diagonal of the dual basis: how short a wave each node can hold.
struct InverseSpacing {
  static constexpr bool accepts_packs = true;

  template <class M>
  GNOMON_INLINE auto operator()(const M& metric) const {
    const auto inverse = 1 / metric.jacobian();
    const auto first = metric.normal1() * inverse;
    const auto second = metric.normal2() * inverse;
    return M::dimension == 1 ? norm(first) : math::max(norm(first + second), norm(first - second));
  }
};

struct Stiffness {
  double wave_rate;        ///< the greatest speed of wind and waves, times InverseSpacing
  double inverse_spacing;  ///< the greatest InverseSpacing
  double coriolis;         ///< the greatest Coriolis parameter
  double hyperdiffusion;
  double viscosity = 0;
  double vertical_damping = 0;  ///< its greatest rate
  bool is_flat = false;         ///< a line or a plane, not a sphere
};

/// In seconds, for elements with `nq` nodes along each direction.
double stability_limit(int nq, const Stiffness& stiffness);

/// The same for discontinuous elements with an upwind flux. `wave_rate` and `coriolis` are as
/// above.
double discontinuous_stability_limit(int nq, double wave_rate, double coriolis);

}  // namespace gnomon::driver
