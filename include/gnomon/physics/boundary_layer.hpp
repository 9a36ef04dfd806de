// Boundary-layer diffusion, with the diffusivity of Reed and Jablonowski (2012), JAMES 4, M04001.
#pragma once

#include <gnomon/operators/vertical/derivatives.hpp>
#include <gnomon/physics/column_physics.hpp>
#include <gnomon/solve/solve.hpp>

namespace gnomon {

/// The paper's transfer coefficient, C_E.
constexpr double boundary_layer_coefficient = 0.0044;

/// K on faces, from the lowest centre's speed and its height above the ground. It fades above 850
/// hPa.
template <class Speed, class Height, class Pressure>
auto boundary_layer_diffusivity(const Speed& speed, const Height& lowest_height,
                                const Pressure& pressure,
                                double coefficient = boundary_layer_coefficient) {
  return coefficient * speed * lowest_height *
         exp(-square(max(85000 - on_faces(pressure), 0) / 10000));
}

/// The lazy density times ds/dt. `conductance` is density times K, on faces. The flux is upward.
template <class Conductance, class S, class Flux>
auto vertical_diffusion(const Conductance& conductance, const S& s, const Flux& surface_flux) {
  return -div_f2c(-conductance * grad_c2f(s), bottom(SetValue(surface_flux)), top(SetValue(0)));
}

enum class Stepping { explicitly, implicitly };

/// Mixes all the Amounts, and takes in the surface flux. It adds its diffusivity to any that
/// earlier schemes have set.
template <class Space>
class BoundaryLayerDiffusion {
 public:
  using Real = typename Space::Real;

  explicit BoundaryLayerDiffusion(const Space& space, Stepping stepping = Stepping::implicitly,
                                  double coefficient = boundary_layer_coefficient)
      : m_stepping(stepping),
        m_coefficient(coefficient),
        m_conductance(space.faces(), "conductance"),
        m_mixed(space, "mixed") {}

  void add_sources(const ColumnSources<Space>& sources, const AirColumns<Space>& air) const {
    const auto own = boundary_layer_diffusivity(lowest(norm(air.wind())), air.lowest_height(),
                                                air.pressure(), m_coefficient);
    assign(m_conductance, on_faces(air.density) * (sources.diffusivity + own));
    if (m_stepping == Stepping::implicitly) {
      const auto mixing = [&](const auto& s) { return vertical_diffusion(m_conductance, s, 0); };
      assign(m_mixed, vertical_diffusion(m_conductance, air.specific, sources.surface_flux));
      solve(m_mixed, diagonal(air.density / air.dt) - operator_matrix(mixing, air.space()),
            m_mixed);
      m_mixed += air.specific;
    }
    // As the difference of fluxes, the rate conserves however the solve has rounded.
    const auto& s = m_stepping == Stepping::implicitly ? m_mixed : air.specific;
    sources.rates += vertical_diffusion(m_conductance, s, sources.surface_flux);
    sources.inflow += sources.surface_flux;
  }

 private:
  Stepping m_stepping;
  double m_coefficient;
  Field<Real, Space> m_conductance;
  Field<Amounts<Real>, Space> m_mixed;
};

}  // namespace gnomon
