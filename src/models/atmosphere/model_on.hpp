// The Model on one type of space.
#pragma once

#include "dynamics.hpp"
#include "forcing.hpp"
#include "initial_state.hpp"
#include "measure.hpp"
#include "model.hpp"
#include "quantities.hpp"

namespace gnomon::atmosphere {

template <class Space>
class ModelOn final : public Model {
 public:
  ModelOn(const TestCase& test, const Space& space, Setup setup)
      : m_setup(std::move(setup)),
        m_passive(test.is_moist() ? 2 : 0),
        m_y(initial_state(test, space)),
        m_dynamics(test, space, m_setup.hyperdiffusion),
        m_watch(space) {
    m_dynamics.make_continuous(m_y);
    if (test.wind_factor) {
      m_stepper.emplace(Scheme::ssp33, m_dynamics.transport_equations(prescribed_wind(test)), m_y);
    } else {
      m_stepper.emplace(Scheme::ars343, m_dynamics.equations(), m_y);
    }
    if constexpr (has_physics<Space>) {
      if (test.forcing != Forcing::none) m_physics.emplace(test, m_y, m_dynamics.flow);
    }
  }

  const Setup& setup() const override { return m_setup; }

  Totals inflow() const override {
    if constexpr (has_physics<Space>) {
      if (m_physics) {
        const Amounts<double> gained = m_physics->inflow();
        return {0, gained[amount::water], gained[amount::energy]};
      }
    }
    return {};
  }

  void step(double time, double dt) override {
    m_stepper->step(m_y, time, dt);
    if constexpr (has_physics<Space>) {
      if (m_physics) {
        m_physics->step(m_y, m_dynamics.flow, time, dt);
        m_dynamics.make_continuous(m_y);
      }
    }
    m_dynamics.fill_holes(m_y);
  }

  // Whatever goes wrong in the air reaches its energy within a step. Passive tracers do not.
  void watch(Index step) const override {
    const auto& [rho, rho_e, u, w, tracers] = m_y;
    watch_with(rho_e, step);
    for (std::size_t k = m_passive; k < tracers.size(); ++k) watch_with(tracers[k], step);
  }

  std::optional<driver::Fault> fault() const override {
    const std::optional<Sighting<Space>> seen = m_watch.first();
    if (!seen) return std::nullopt;
    const Extremum<Space>& node = seen->node;
    return driver::Fault{
        seen->step, concatenate(node.point, " (element ", node.element, ", node ", node.i, ", ",
                                node.j, ", level ", node.level, ")")};
  }

  Totals totals() const override {
    const auto& [rho, rho_e, u, w, tracers] = m_y;
    const double water = m_passive > 0 ? sum(tracers[all_water]) : 0;
    return {sum(rho) - water, water, sum(rho_e),
            m_passive < tracers.size() ? sum(tracers[m_passive]) : 0};
  }

  std::vector<double> measure(const std::vector<Diagnostic>& diagnostics) const override {
    return measure_state(diagnostics, m_y, m_dynamics.flow, m_passive);
  }

  void write(const std::string& path, StateInfo info, const WriteOptions& output) const override {
    info.units = {{"rho", "kg m-3"}, {"rho_e", "J m-3"}, {"u", "m s-1"}, {"w", "m s-1"}};
    for (const Scalars<Space>& tracer : std::get<4>(m_y)) info.units[tracer.name()] = "kg m-3";
    write_state(path, m_y, info, output);
  }

  void restore(const StateFile& file) override {
    file.read(m_y);
    // Covariant components give the copies of a point that agree only to round-off.
    if (file.format() == FileFormat::climacore) m_dynamics.make_continuous(m_y);
  }

  std::unique_ptr<driver::Gauges> gauges(const driver::DiagnosticOptions& options) const override {
    return gauges_of(m_y, m_dynamics.flow, options);
  }

 private:
  void watch_with(const Scalars<Space>& field, Index step) const {
    m_watch.look(step, !(isfinite(field) && isfinite(std::get<2>(m_y)) && std::get<0>(m_y) > 0));
  }

  // A wind that ignored the density would compound its errors, until that turned negative.
  std::function<void(const State<Space>&, double)> prescribed_wind(const TestCase& test) const {
    const auto north = [](const State<Space>& y) {
      return std::get<2>(y).component(Winds<Space>::component_count - 1);
    };
    const auto up = [](const State<Space>& y) { return std::get<3>(y).component(0); };
    const Scalars<Space>& rho = std::get<0>(m_y);
    return [=, northward = materialize(rho * north(m_y)),
            upward = materialize(on_faces(rho) * up(m_y)),
            factor = test.wind_factor](const State<Space>& y, double time) {
      assign(tie(north(y), up(y)), factor(time) * northward / std::get<0>(y),
             factor(time) * upward / on_faces(std::get<0>(y)));
    };
  }

  Setup m_setup;
  std::size_t m_passive;
  State<Space> m_y;
  Dynamics<Space> m_dynamics;
  Watch<Space> m_watch;
  std::optional<TimeStepper<State<Space>>> m_stepper;
  std::optional<std::conditional_t<has_physics<Space>, Physics<Space>, int>> m_physics;
};

}  // namespace gnomon::atmosphere
