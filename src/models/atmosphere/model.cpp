// The atmosphere in the precision MODEL_REAL.
#include "model.hpp"

#include "diagnostics.hpp"
#include "forcings.hpp"
#include "initial_state.hpp"
#include "physics.hpp"
#include "statistics.hpp"
#include "step_limit.hpp"

namespace gnomon::atmosphere {
namespace {

template <class T>
class Atmosphere final : public Model {
 public:
  Atmosphere(const Setup& setup, const Communicator& comm)
      : m_setup(setup),
        m_passive(first_passive_tracer(setup)),
        m_grid(make_grid<T>(setup, comm)),
        m_y(initial_state(setup, m_grid.space)),
        m_dynamics(setup, m_grid, m_y) {
    add_checkpoint_field(m_y.rho, "kg m-3");
    add_checkpoint_field(m_y.rho_e, "J m-3");
    add_checkpoint_field(shown_wind(setup, m_y.u), "m s-1");
    add_checkpoint_field(m_y.w, "m s-1");
    for (const Scalars<T>& tracer : m_y.tracers) add_checkpoint_field(tracer, "kg m-3");
    add_watch();
    add_diagnostics(*this, setup, m_grid, m_y, m_dynamics);

    const Flow<T>& flow = m_dynamics.flow();
    if (!setup.schemes.empty()) m_physics.emplace(setup, m_y, flow);
    if (!setup.forcings.empty()) m_forcings.emplace(setup, m_y);
    if (setup.forcings.empty() && setup.diagnostics.empty()) return;
    m_now.emplace(Fields<T>{
        m_y, setup.constants(), flow.wind(m_y), flow.pressure(),
        flow.is_moist ? flow.moist_air().component(0) : Scalars<T>(m_grid.space, "temperature")});
    for (const Diagnostic& diagnostic : setup.diagnostics) diagnostic.add_to(*this, *m_now);
  }

  void step(double time, double dt) override {
    m_dynamics.step(m_y, time, dt);
    if (m_physics) m_physics->step(m_y, m_dynamics.flow_of(m_y), time, dt);
    if (m_forcings) {
      update_diagnostics();
      m_forcings->step(*m_now, time, dt);
    }
    if (m_forcings || (m_physics && m_setup.domain == Domain::slice)) {
      make_continuous();
    } else if (m_physics) {
      m_dynamics.make_continuous(m_y);
    }
    m_dynamics.fill_holes(m_y);
  }

  double stability_limit() const override {
    return step_limit(
        m_setup, [&](const std::vector<Statistic>& all) { return measured(all); },
        m_grid.inverse_spacing, m_grid.space.levels().faces()[1]);
  }

  // No air passes the ground or the lid, and the dynamics only keep that so.
  void make_continuous() override {
    for (const auto& end : {bottom_level(m_y.w), top_level(m_y.w)}) assign(end.component(0), 0);
    if (m_setup.domain == Domain::slice) assign(m_y.u.component(1), 0);
    m_dynamics.make_continuous(m_y);
  }

  // Budgets are of this run alone.
  void read(const StateFile& file) override {
    Model::read(file);
    start_budgets();
  }

  void update_diagnostics() const override {
    const Flow<T>& flow = m_dynamics.flow_of(m_y);
    if (m_now && !flow.is_moist) assign(m_now->temperature, flow.dry_temperature(m_y));
  }

  void check_initial_state(const std::string& source) const override {
    watch(0);
    if (const std::optional<Fault> seen = fault()) {
      fail("The initial state is not finite, or has no mass, at ", seen->place, ". Check ", source,
           ".");
    }
  }

  void start_budgets() override { m_start = budget(); }

  Report description() const override {
    const GridSize size = size_of(m_setup);
    const auto rounded = [](double x) { return shortest_text(static_cast<float>(x)); };
    Report lines = Model::description();
    lines.insert(lines.end(), {{"levels", std::to_string(m_setup.options.levels)},
                               {"z top", shortest_text(m_setup.options.z_top) + " m"}});
    if (size.resolution > 0) {
      lines.insert(lines.end(), {{"poly nodes", std::to_string(m_setup.options.poly_nodes)},
                                 {"resolution", rounded(size.resolution) + " m"},
                                 {"D4", rounded(size.hyperdiffusion) + " m^4/s"}});
    }
    lines.insert(lines.end(), m_setup.description.begin(), m_setup.description.end());
    return lines;
  }

  Report results() const override {
    Report lines = budget_report(m_setup, m_start, budget());
    const std::vector<double> values = measured(m_setup.statistics);
    for (std::size_t k = 0; k < values.size(); ++k)
      lines.emplace_back(m_setup.statistics[k].name, shortest_text(values[k]));
    return lines;
  }

 private:
  // Whatever goes wrong in the air reaches its energy within a step. Passive tracers do not.
  void add_watch() {
    const auto is_bad = [&](const Scalars<T>& field) {
      return !(isfinite(field) && isfinite(m_y.u) && m_y.rho > 0);
    };
    std::vector conditions{is_bad(m_y.rho_e)};
    for (std::size_t k = m_passive; k < m_y.tracers.size(); ++k)
      conditions.push_back(is_bad(m_y.tracers[k]));
    watch_for(conditions);
  }

  std::vector<double> measured(const std::vector<Statistic>& statistics) const {
    return measure(statistics, m_y, m_dynamics.flow_of(m_y), m_passive);
  }

  Budget budget() const {
    const double water = m_setup.is_moist ? sum(m_y.tracers[all_water]) : 0;
    Budget now{{sum(m_y.rho) - water, water, sum(m_y.rho_e),
                m_passive < m_y.tracers.size() ? sum(m_y.tracers[m_passive]) : 0},
               m_forcings ? m_forcings->inflow() : Totals{}};
    if (m_physics) {
      const Amounts<double> gained = m_physics->inflow();
      (m_setup.is_moist ? now.inflow.water : now.inflow.dry_mass) += gained[amount::water];
      now.inflow.energy += gained[amount::energy];
    }
    return now;
  }

  Setup m_setup;
  std::size_t m_passive;
  Grid<T> m_grid;
  State<T> m_y;
  Dynamics<T> m_dynamics;
  std::optional<Physics<T>> m_physics;
  std::optional<Forcings<T>> m_forcings;
  /// Only where users' forcings or diagnostics read it.
  std::optional<Fields<T>> m_now;
  Budget m_start;
};

}  // namespace

template <class T>
std::unique_ptr<Model> make_atmosphere(const Setup& setup, const Communicator& comm) {
  // Thirteen states, and the fields that the terms and the schemes work in.
  const auto state = static_cast<double>(5 + first_passive_tracer(setup) + setup.tracers.size());
  const double fields =
      (setup.forcings.empty() ? 13 : 14) * state + (setup.schemes.empty() ? 30 : 70);
  const driver::RunOptions& options = setup.options;
  require_memory(fields * sizeof(T) * size_of(setup).points / comm.size(),
                 concatenate("--panel-size ", options.panel_size, " with --poly-nodes ",
                             options.poly_nodes, " and --levels ", options.levels),
                 comm);
  return std::make_unique<Atmosphere<T>>(setup, comm);
}

template std::unique_ptr<Model> make_atmosphere<MODEL_REAL>(const Setup&, const Communicator&);

}  // namespace gnomon::atmosphere
