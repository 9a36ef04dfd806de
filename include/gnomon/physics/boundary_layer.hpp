// Boundary-layer diffusion, with the diffusivity of Reed and Jablonowski (2012), JAMES 4, M04001.
#pragma once

#include <gnomon/operators/vertical/derivatives.hpp>
#include <gnomon/physics/column_physics.hpp>
#include <gnomon/physics/constants.hpp>
#include <gnomon/solve/solve.hpp>

namespace gnomon {

/// The eddy diffusivity on faces, from the lowest centre's speed and its height above the ground.
/// BoundaryLayerConstants has the formula.
template <class Speed, class Height, class Pressure>
auto boundary_layer_diffusivity(const Speed& speed, const Height& lowest_height,
                                const Pressure& pressure,
                                const BoundaryLayerConstants& constants = {}) {
  return constants.transfer_coefficient * speed * lowest_height *
         exp(-square(max(constants.top_pressure - on_faces(pressure), 0) /
                     constants.decay_pressure));
}

/// The lazy tendency of rho s from vertical diffusion, d/dz (A rho K ds/dz) / A, where A is the
/// column's area. `conductance` is rho K, on faces. The surface flux is upward, and nothing crosses
/// the top.
template <class Conductance, class S, class Flux>
auto vertical_diffusion(const Conductance& conductance, const S& s, const Flux& surface_flux) {
  return -net_outflow(-conductance * ddz_c2f(s), bottom(SetValue(surface_flux)), top(SetValue(0)));
}

/// Whether diffusion takes a forward or a backward Euler step.
enum class Stepping {
  explicitly,  ///< A forward step, which needs K dt / dz^2 under 1/2.
  implicitly,  ///< A backward step, which is stable at any length.
};

/// Diffuses energy, water and momentum in the vertical, with the surface flux as the lower boundary
/// condition. It adds its own eddy diffusivity to any that earlier schemes have set.
template <class Space>
class BoundaryLayerDiffusion {
 public:
  /// The precision of its fields.
  using Real = typename Space::Real;

  /// Makes the scheme, and the fields that it works in, for the centres of a space.
  explicit BoundaryLayerDiffusion(const Space& space, Stepping stepping = Stepping::implicitly,
                                  const BoundaryLayerConstants& constants = {})
      : m_stepping(stepping),
        m_constants(constants),
        m_conductance(space.faces(), "conductance"),
        m_diffused(space, "diffused") {}

  /// Adds the rates of mixing, and counts the sources' `surface_flux` as inflow.
  void add_sources(const ColumnSources<Space>& sources, const AirColumns<Space>& air) const {
    const auto diffusivity = boundary_layer_diffusivity(
        lowest(norm(air.wind())), air.lowest_height(), air.pressure(), m_constants);
    assign(m_conductance, on_faces(air.density) * (sources.diffusivity + diffusivity));
    if (m_stepping == Stepping::implicitly) {
      const auto diffusion = [&](const auto& s) { return vertical_diffusion(m_conductance, s, 0); };
      assign(m_diffused,
             vertical_diffusion(m_conductance, air.specific, sources.surface_exchange(air)));
      solve(m_diffused, diagonal(air.density / air.dt) - operator_matrix(diffusion, air.space()),
            m_diffused);
      m_diffused += air.specific;
    }
    // As the difference of fluxes, the rate conserves however the solve has rounded.
    const auto& s = m_stepping == Stepping::implicitly ? m_diffused : air.specific;
    const auto gradient =
        ddz_c2f(s) + ddz_c2f(s.component(amount::water)) * interp_c2f(air.dry_specific());
    sources.rates -= net_outflow(-m_conductance * gradient, bottom(SetValue(sources.surface_flux)),
                                 top(SetValue(0)));
    sources.count_flux_from_ground(sources.surface_flux *
                                   lowest(relative_area(m_conductance.space())));
  }

 private:
  Stepping m_stepping;
  BoundaryLayerConstants m_constants;
  Field<Real, Space> m_conductance;
  Field<Amounts<Real>, Space> m_diffused;
};

}  // namespace gnomon
