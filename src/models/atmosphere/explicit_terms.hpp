// The explicit part of the equations, in vector-invariant form: all that crosses columns, and
// diffusion.
#pragma once

#include "flow.hpp"

namespace gnomon::atmosphere {

template <class Space>
class ExplicitTerms {
 public:
  using Real = typename Space::Real;

  ExplicitTerms(const TestCase& test, const Space& space, double hyperdiffusion)
      : m_hyperdiffusion(hyperdiffusion),
        m_viscosity(test.viscosity),
        m_coriolis(scalars_from(
            space.horizontal(),
            [&](const Place& p) {
              return 2 * test.rotation_rate *
                     std::sin(math::radians(is_column<Space> ? test.latitude : p.y));
            },
            "coriolis")),
        m_spread(tie(Scalars<Space>(space, "spread enthalpy"), Winds<Space>(space, "spread wind"),
                     Updraughts<Space>(space.faces(), "spread w"))) {
    if constexpr (has_terrain<Space>) {
      m_background_enthalpy = scalars_from(
          space,
          [&](const Place& p) {
            return test.constants.dry_cp() * test.background(p).temperature +
                   test.constants.gravity * p.z;
          },
          "background enthalpy");
    } else if constexpr (is_column<Space>) {
      m_geostrophic = scalars_from(
          space, [&](const Place& p) { return test.background(p).u; }, "geostrophic wind");
    }
  }

  /// Before DSS. `flow` is that of `y`.
  void tendency(const State<Space>& rate, const State<Space>& y, const Flow<Space>& flow) const {
    const auto& [rho, rho_e, u, w, tracers] = y;
    const auto& [d_rho, d_rho_e, d_u, d_w, d_tracers] = rate;
    const auto enthalpy = (rho_e + flow.pressure()) / rho;
    if constexpr (is_column<Space>) {
      assign(tie(d_rho_e, d_u), 0,
             cross(u - as_vector<basis::U>(*m_geostrophic), as_vector<basis::W>(m_coriolis)));
      assign(d_w, 0);
    } else {
      const auto diffused = tie(disturbance(enthalpy), u, w);
      assign_dss(m_spread, m_hyperdiffusion * level_laplacian(diffused) - m_viscosity * diffused);
      const auto spread = level_laplacian(m_spread);
      const auto& wind = flow.wind(y);
      const auto dz = thickness(w.space());
      // The horizontal vorticity, turned through a right angle. Its force on w nearly cancels the
      // rise of kinetic energy, so that is explicit too: apart, they let short waves grow in a jet.
      const auto shear = rise(u) - grad(member<0>(w) * dz) / dz;
      assign(tie(d_rho, d_rho_e), -weak_div(rho * wind),
             -split_div(rho * wind, enthalpy) - weak_div(rho * grad(get<0>(m_spread))));
      assign(tie(d_u, d_w),
             with_rotation(-interp_f2c(member<0>(flow.crossing(y)) * shear), u, wind) -
                 grad(flow.pressure()) / rho -
                 grad(flow.kinetic + sloping_part(flow.geopotential())) - get<1>(spread),
             set_boundary(as_vector<basis::W>(dot(interp_c2f(wind), shear) - rise(flow.kinetic)) -
                              get<2>(spread),
                          closed_below, closed_above));
    }
    if (m_viscosity > 0) {
      const auto mixed = [&](const auto& x, const auto& weight) {
        return net_outflow(m_viscosity * weight * rise(x));
      };
      assign(tie(d_rho_e, d_u, d_w), d_rho_e + mixed(enthalpy, on_faces(rho)), d_u + mixed(u, 1),
             d_w + as_vector<basis::W>(m_viscosity * rise(div_f2c(w))));
    }
  }

 private:
  // The Laplacian of a vertical vector would take covariant components, which is more work for the
  // same.
  template <class H, class U, class W>
  static auto level_laplacian(const Bundle<H, U, W>& x) {
    return tie(laplacian(get<0>(x)), project<WindBasis<Space>>(laplacian(get<1>(x))),
               as_vector<basis::W>(laplacian(member<0>(get<2>(x)))));
  }

  /// Along a sloping level, diffusion would otherwise mix the stratification.
  template <class X>
  auto disturbance(const X& enthalpy) const {
    if constexpr (has_terrain<Space>) {
      return enthalpy - *m_background_enthalpy;
    } else {
      return enthalpy;
    }
  }

  /// On a flat level its gradient would be only rounding.
  template <class X>
  static auto sloping_part([[maybe_unused]] const X& geopotential) {
    if constexpr (has_terrain<Space>) {
      return geopotential;
    } else {
      return 0;
    }
  }

  template <class X>
  auto with_rotation(const X& x, [[maybe_unused]] const Winds<Space>& u,
                     [[maybe_unused]] const Winds<Space>& wind) const {
    if constexpr (is_slice<Space>) {
      return x;
    } else {
      return x + cross(wind, as_vector<basis::W>(m_coriolis) + curl(u));
    }
  }

  double m_hyperdiffusion, m_viscosity;
  Scalars<typename Space::Horizontal> m_coriolis;
  /// The Laplacian of these is what diffusion takes from enthalpy, wind and w.
  Bundle<Scalars<Space>, Winds<Space>, Updraughts<Space>> m_spread;
  std::optional<Scalars<Space>> m_background_enthalpy;  ///< over terrain
  std::optional<Scalars<Space>> m_geostrophic;          ///< wind, in a column
};

}  // namespace gnomon::atmosphere
