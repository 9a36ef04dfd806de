// The transport of tracers, by the same fluxes of mass that move the air.
#pragma once

#include "state.hpp"

namespace gnomon::atmosphere {

template <class Space>
class TracerTransport {
 public:
  TracerTransport(const Space& space, double hyperdiffusion, double viscosity)
      : mass_flux(space.faces(), "mass flux"),
        m_hyperdiffusion(hyperdiffusion),
        m_viscosity(viscosity),
        m_spread(zeros<Scalars<Space>>(space, "tracer Laplacian")),
        m_limiter(m_spread) {}

  /// With all of the diffusion.
  void along_levels(const Scalars<Space>& rate, const Scalars<Space>& tracer,
                    const Scalars<Space>& rho, [[maybe_unused]] const Winds<Space>& wind) const {
    const auto q = tracer / rho;
    if constexpr (is_column<Space>) {
      assign(rate, 0);
    } else {
      if (m_hyperdiffusion > 0 || m_viscosity > 0)
        assign_dss(m_spread, m_hyperdiffusion * laplacian(q) - m_viscosity * q);
      assign(rate, -weak_div(tracer * wind + rho * grad(m_spread)));
    }
    if (m_viscosity > 0)
      rate -= convergence(as_vector<basis::W>(m_viscosity * on_faces(rho) * rise(q)));
  }

  /// `rate` is `base` plus `weight` times what `mass_flux` brings.
  void across_levels(const Scalars<Space>& rate, const Scalars<Space>& base, double weight,
                     const Scalars<Space>& tracer, const Scalars<Space>& rho) const {
    const auto q = tracer / rho;
    const auto limited = van_leer(mass_flux, q, 0, SlopeConstraint::monotone_local_extrema,
                                  bottom(FirstOrderOneSided{}), top(FirstOrderOneSided{}));
    assign(rate, base + weight * convergence(limited));
  }

  void limit(const State<Space>& y, const State<Space>& before) {
    for (std::size_t k = 0; k < std::get<4>(y).size(); ++k) {
      m_limiter.compute_bounds(std::get<4>(before)[k], std::get<0>(before));
      m_limiter.apply(std::get<4>(y)[k], std::get<0>(y));
    }
  }

  /// The stages of a step can still undershoot a little. This borrows from the same column.
  void fill_holes(const State<Space>& y) const {
    for (const Scalars<Space>& tracer : std::get<4>(y)) borrow_mass(tracer, 1);
  }

  /// Upward, on faces.
  const Updraughts<Space> mass_flux;

 private:
  double m_hyperdiffusion, m_viscosity;
  Scalars<Space> m_spread;
  QuasiMonotoneLimiter<typename Space::Real, Space> m_limiter;
};

}  // namespace gnomon::atmosphere
