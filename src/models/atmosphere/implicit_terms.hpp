// The implicit part of the equations: transport across levels, the vertical forces and the sponge.
#pragma once

#include "flow.hpp"

namespace gnomon::atmosphere {

template <class T>
class ImplicitTerms {
 public:
  /// Density, energy and w.
  using Unknowns = Bundle<Scalars<T>, Scalars<T>, VerticalWinds<T>>;

  ImplicitTerms(const Setup& setup, const Columns<T>& space)
      : m_sponge(scalars_from(
            space.faces(),
            [&, lid = space.levels().top()](const Position& p) {
              return setup.sponge_rate *
                     math::square(std::sin(math::pi / 2 * std::max(p.z - setup.sponge_base, 0.0) /
                                           (lid - setup.sponge_base)));
            },
            "sponge")),
        m_mass_by_w(space, "mass by w"),
        m_energy_by_w(space, "energy by w"),
        m_w_by_mass(space.faces(), "w by mass"),
        m_w_by_energy(space.faces(), "w by energy") {}

  /// `flow` is that of `y`.
  void tendency(const State<T>& rate, const State<T>& y, const Flow<T>& flow) const {
    const auto& through = flow.contravariant_w(y);
    const auto p = flow.pressure();
    const auto force = -ddz_on_faces(p) / interp_c2f(y.rho) - flow.constants.gravity;
    assign(tie(rate.rho, rate.rho_e, rate.w), convergence(interp_c2f(y.rho) * through),
           convergence(interp_c2f(y.rho_e + p) * through),
           set_boundary(as_vector<basis::W>(force) - m_sponge * y.w, closed_below, closed_above));
  }

  /// With the Jacobian of sound and buoyancy waves alone. `energy` is the part of the state's that
  /// raises the pressure, and `x` and `rhs` are of that too.
  void solve(const Unknowns& x, const Unknowns& rhs, const Scalars<T>& rho,
             const Scalars<T>& energy, const Flow<T>& flow, double step) const {
    const Thermodynamics<>& air = flow.constants;
    const auto p = flow.pressure();
    const double p_by_energy = air.dry_gas / air.dry_cv;
    const auto p_by_mass = (p - p_by_energy * energy) / rho;
    const auto &centres = rho.space(), faces = centres.faces();
    const auto flux_divergence_matrix = [&](const auto& carried) {
      return operator_matrix(
          [&](const auto& w) {
            return convergence(
                as_vector<basis::W>(-step * interp_c2f(carried) * flow.contravariant_by_w() * w));
          },
          faces);
    };
    const auto step_over_rho = step / on_faces(rho);
    const auto gradient_matrix =
        operator_matrix([&](const auto& pressure) { return ddz_on_faces(pressure); }, centres);
    const auto interpolation_matrix =
        operator_matrix([&](const auto& mass) { return on_faces(mass); }, centres);
    assign(tie(m_mass_by_w, m_energy_by_w, m_w_by_mass, m_w_by_energy), flux_divergence_matrix(rho),
           flux_divergence_matrix(energy + p),
           step_over_rho * (multiply(gradient_matrix, diagonal(p_by_mass)) -
                            ddz_on_faces(p) / on_faces(rho) * interpolation_matrix),
           step_over_rho * p_by_energy * gradient_matrix);
    solve_without_refinement(
        x,
        block_matrix(block<0, 0>(identity), block<0, 2>(m_mass_by_w), block<1, 1>(identity),
                     block<1, 2>(m_energy_by_w), block<2, 0>(m_w_by_mass),
                     block<2, 1>(m_w_by_energy),
                     block<2, 2>(tridiagonal<Staggering::faces>(0, 1 + step * m_sponge, 0))),
        rhs);
  }

 private:
  Scalars<T> m_sponge;
  /// The blocks of the identity less the step times the Jacobian.
  Field<Band<T, Staggering::centres, Staggering::faces, 0, 1>, Columns<T>> m_mass_by_w,
      m_energy_by_w;
  Field<Band<T, Staggering::faces, Staggering::centres, -1, 0>, Columns<T>> m_w_by_mass,
      m_w_by_energy;
};

}  // namespace gnomon::atmosphere
