// The implicit part of the equations: transport across levels, the vertical forces and the sponge.
#pragma once

#include "flow.hpp"

namespace gnomon::atmosphere {

template <class Space>
class ImplicitTerms {
 public:
  using Real = typename Space::Real;

  ImplicitTerms(const TestCase& test, const Space& space)
      : m_sponge(scalars_from(
            space.faces(),
            [&, lid = space.levels().top()](const Place& p) {
              return test.sponge_rate *
                     math::square(std::sin(math::pi / 2 * std::max(p.z - test.sponge_base, 0.0) /
                                           (lid - test.sponge_base)));
            },
            "sponge")),
        m_mass_by_w(space, "mass by w"),
        m_energy_by_w(space, "energy by w"),
        m_w_by_mass(space.faces(), "w by mass"),
        m_w_by_energy(space.faces(), "w by energy") {}

  /// `flow` is that of `y`.
  void tendency(const State<Space>& rate, const State<Space>& y, const Flow<Space>& flow) const {
    const auto& [rho, rho_e, u, w, tracers] = y;
    const auto& crossing = flow.crossing(y);
    const auto p = flow.pressure();
    const auto force = -rise(p) / interp_c2f(rho) - rise(flow.geopotential());
    assign(tie(std::get<0>(rate), std::get<1>(rate), std::get<3>(rate)),
           convergence(interp_c2f(rho) * crossing), convergence(interp_c2f(rho_e + p) * crossing),
           set_boundary(as_vector<basis::W>(force) - m_sponge * w, closed_below, closed_above));
  }

  /// For density, energy and w, with the Jacobian of sound and buoyancy waves alone. `energy` is
  /// the part of the state's that raises the pressure, and `x` and `rhs` are of that too.
  void solve(const Bundle<Scalars<Space>, Scalars<Space>, Updraughts<Space>>& x,
             const Bundle<Scalars<Space>, Scalars<Space>, Updraughts<Space>>& rhs,
             const Scalars<Space>& rho, const Scalars<Space>& energy, const Flow<Space>& flow,
             double step) const {
    const Thermodynamics<>& air = flow.constants;
    const auto p = flow.pressure();
    const double p_by_energy = air.dry_gas / air.dry_cv;
    const auto p_by_mass = (p - p_by_energy * energy) / rho;
    const auto &centres = rho.space(), faces = centres.faces();
    const auto carrying = [&](const auto& carried) {
      return operator_matrix(
          [&](const auto& w) {
            return convergence(
                as_vector<basis::W>(-step * interp_c2f(carried) * flow.crossing_by_w() * w));
          },
          faces);
    };
    const auto step_over_rho = step / on_faces(rho);
    const auto pushing =
        operator_matrix([&](const auto& pressure) { return rise(pressure); }, centres);
    const auto weighing =
        operator_matrix([&](const auto& mass) { return on_faces(mass); }, centres);
    assign(tie(m_mass_by_w, m_energy_by_w, m_w_by_mass, m_w_by_energy), carrying(rho),
           carrying(energy + p),
           step_over_rho *
               (multiply(pushing, diagonal(p_by_mass)) - rise(p) / on_faces(rho) * weighing),
           step_over_rho * p_by_energy * pushing);
    gnomon::solve(
        x,
        block_matrix(block<0, 0>(identity), block<0, 2>(m_mass_by_w), block<1, 1>(identity),
                     block<1, 2>(m_energy_by_w), block<2, 0>(m_w_by_mass),
                     block<2, 1>(m_w_by_energy),
                     block<2, 2>(tridiagonal<Staggering::faces>(0, 1 + step * m_sponge, 0))),
        rhs);
  }

 private:
  Scalars<Space> m_sponge;
  /// The blocks of the identity less the step times the Jacobian.
  Field<Band<Real, Staggering::centres, Staggering::faces, 0, 1>, Space> m_mass_by_w, m_energy_by_w;
  Field<Band<Real, Staggering::faces, Staggering::centres, -1, 0>, Space> m_w_by_mass,
      m_w_by_energy;
};

}  // namespace gnomon::atmosphere
