// The dynamical core: its terms as Equations for a time stepper.
#pragma once

#include "explicit_terms.hpp"
#include "implicit_terms.hpp"
#include "tracers.hpp"

namespace gnomon::atmosphere {

template <class Space>
class Dynamics {
 public:
  using Y = State<Space>;

  Dynamics(const TestCase& test, const Space& space, double hyperdiffusion)
      : flow(test, space),
        m_explicit(test, space, hyperdiffusion),
        m_implicit(test, space),
        m_newton_iterations(test.newton_iterations) {
    if (test.all_tracer_count() > 0) m_transport.emplace(space, hyperdiffusion, test.viscosity);
    if (test.is_moist())
      m_sensible.emplace(
          tie(Scalars<Space>(space, "sensible energy"), Scalars<Space>(space, "sensible rate")));
  }
  Dynamics(const Dynamics&) = delete;
  Dynamics& operator=(const Dynamics&) = delete;

  /// They refer to this object.
  Equations<Y> equations() {
    Equations<Y> all;
    all.tendency = [this](const Y& rate, const Y& y, double) {
      flow.update(y);
      m_explicit.tendency(rate, y, flow);
      carry_along(rate, y);
    };
    all.implicit_tendency = [this](const Y& rate, const Y& y, double) {
      flow.update(y);
      m_implicit.tendency(rate, y, flow);
      carry_across(rate, y);
    };
    all.solve = [this](const Y& x, const Y& rhs, const Y& y, double step, double) {
      solve(x, rhs, y, step);
    };
    all.dss = [this](const Y& y, double) { make_continuous(y); };
    if (m_transport && !is_column<Space>)
      all.limit = [this](const Y& y, const Y& before, double) { m_transport->limit(y, before); };
    all.dss_after_solve = has_terrain<Space>;
    all.newton_iterations = m_newton_iterations;
    return all;
  }

  /// Only the air's mass and the tracers move, in the wind that `blow` sets.
  Equations<Y> transport_equations(const std::function<void(const Y& y, double time)>& blow) {
    Equations<Y> all = equations();
    all.tendency = [this](const Y& rate, const Y& y, double) {
      m_transport->along_levels(std::get<0>(rate), std::get<0>(y), std::get<0>(y), flow.wind(y));
      carry_along(rate, y);
    };
    all.implicit_tendency = [this](const Y& rate, const Y& y, double) {
      carry_across(rate, y);
      assign(std::get<0>(rate), 0);
      m_transport->across_levels(std::get<0>(rate), std::get<0>(rate), 1, std::get<0>(y),
                                 std::get<0>(y));
    };
    all.dss = [this, blow](const Y& y, double time) {
      make_continuous(y);
      blow(y, time);
    };
    return all;
  }

  void make_continuous([[maybe_unused]] const Y& y) const {
    if constexpr (!is_column<Space>) {
      const auto& [rho, rho_e, u, w, tracers] = y;
      dss(rho, rho_e, u, w);
      for (const Scalars<Space>& tracer : tracers) dss(tracer);
      flow.follow_ground(y);
    }
  }

  void fill_holes(const Y& y) const {
    if (m_transport) m_transport->fill_holes(y);
  }

  const Flow<Space> flow;

 private:
  void carry_along(const Y& rate, const Y& y) const {
    for (std::size_t k = 0; k < std::get<4>(y).size(); ++k) {
      m_transport->along_levels(std::get<4>(rate)[k], std::get<4>(y)[k], std::get<0>(y),
                                flow.wind(y));
    }
  }

  void carry_across(const Y& rate, const Y& y) const {
    if (!m_transport) return;
    assign(m_transport->mass_flux, on_faces(std::get<0>(y)) * flow.crossing(y));
    for (const Scalars<Space>& tracer : std::get<4>(rate)) assign(tracer, 0);
    add_crossing(rate, rate, 1, y);
  }

  void add_crossing(const Y& rate, const Y& base, double weight, const Y& y) const {
    for (std::size_t k = 0; k < std::get<4>(y).size(); ++k) {
      m_transport->across_levels(std::get<4>(rate)[k], std::get<4>(base)[k], weight,
                                 std::get<4>(y)[k], std::get<0>(y));
    }
  }

  // Tracers follow the flux of mass that the solve arrives at, so an even one stays even.
  void solve(const Y& x, const Y& rhs, const Y& y, double step) const {
    const auto& [rho, rho_e, u, w, tracers] = y;
    const auto& [x_rho, x_rho_e, x_u, x_w, x_tracers] = x;
    const auto& [r_rho, r_rho_e, r_u, r_w, r_tracers] = rhs;
    // The energy of vapour does not raise the pressure.
    const double latent = flow.constants.vapour_energy();
    if (m_sensible)
      assign(*m_sensible,
             tie(rho_e, r_rho_e) - latent * tie(tracers[all_water], r_tracers[all_water]));
    m_implicit.solve(tie(x_rho, x_rho_e, x_w),
                     tie(r_rho, m_sensible ? get<1>(*m_sensible) : r_rho_e, r_w), rho,
                     m_sensible ? get<0>(*m_sensible) : rho_e, flow, step);
    if (!m_transport) return;
    add_crossing(x, rhs, -1, y);
    m_transport->mass_flux += step * on_faces(rho) * flow.crossing_by_w() * x_w;
    add_crossing(x, x, 1, y);
    if (m_sensible) x_rho_e += latent * x_tracers[all_water];
  }

  ExplicitTerms<Space> m_explicit;
  ImplicitTerms<Space> m_implicit;
  std::optional<TracerTransport<Space>> m_transport;
  /// The energy, and the right-hand side's, less that of the water as vapour.
  std::optional<Bundle<Scalars<Space>, Scalars<Space>>> m_sensible;
  int m_newton_iterations;
};

}  // namespace gnomon::atmosphere
