// The atmosphere in the precision MODEL_REAL.
#include "model.hpp"

#include <gnomon/core/names.hpp>

#include "diagnostics.hpp"
#include "forcings.hpp"
#include "initial_state.hpp"
#include "physics.hpp"
#include "schemes.hpp"
#include "statistics.hpp"
#include "step_limit.hpp"

namespace gnomon::atmosphere {

/// The lesser of the density and the heat, which is the energy above that of the same air at 0 K
/// with no cloud. It is NaN unless all is finite. So it is positive where the pressure is.
struct DensityOrHeat {
  static constexpr bool accepts_packs = true;

  /// The first three are the energies at 0 K, for each unit of those masses.
  template <class T>
  GNOMON_INLINE T operator()(T of_air, T of_water, T of_rain, T geopotential, T rho, T rho_e,
                             T rho_water, T rho_rain, const UVVector<T>& u, T w,
                             const UVVector<T>& slope) const {
    const T kinetic = (norm_sqr(u - slope * w) + w * w) / 2;
    const T heat =
        rho_e - rho * (kinetic + geopotential + of_air) - of_water * rho_water - of_rain * rho_rain;
    return math::min(rho, heat) + 0 * heat;
  }
};

namespace {

template <class T>
class Atmosphere final : public Model {
 public:
  Atmosphere(const Setup& setup, const Communicator& comm)
      : m_setup(setup),
        m_passive(first_passive_tracer(setup)),
        m_grid(make_grid<T>(setup, comm)),
        m_y(initial_state(setup, m_grid)),
        m_dynamics(setup, m_grid, m_y) {
    add_checkpoint_field(m_y.rho, "kg m-3");
    add_checkpoint_field(m_y.rho_e, "J m-3");
    add_checkpoint_field(shown_wind(setup, m_y.u), "m s-1");
    add_checkpoint_field(m_y.w, "m s-1");
    for (const Scalars<T>& tracer : m_y.tracers) add_checkpoint_field(tracer, "kg m-3");
    if (m_grid.has_terrain) add_note("wind along levels", "u");
    add_watch();

    const Flow<T>& flow = m_dynamics.flow();
    if (!setup.schemes.empty()) m_physics.emplace(setup, m_y, flow, *this);
    add_diagnostics(*this, setup, m_grid, m_y, m_dynamics);
    add_budgets();
    if (setup.forcings.empty() && setup.diagnostics.empty()) return;
    m_now.emplace(Fields<T>{
        m_y, setup.constants(), flow.wind(m_y), flow.pressure(),
        flow.is_moist ? flow.moist_air().component(0) : Scalars<T>(m_grid.space, "temperature")});
    for (const Diagnostic& diagnostic : setup.diagnostics) diagnostic.add_to(*this, *m_now);
    if (setup.forcings.empty()) return;
    update_diagnostics();
    m_forcings.emplace(setup, *m_now, carried());
  }

  void step(double time, double dt) override {
    const ProfilingRegion region("step");
    check_last_step();
    m_time = time + dt;
    m_dynamics.step(m_y, time, dt);
    with_warnings_when_due([&] {
      if (m_physics) m_physics->step(m_y, m_dynamics.flow_of(m_y), time, dt);
      if (!m_forcings) return;
      update_diagnostics();
      m_forcings->step(*m_now, time, dt);
    });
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

  std::optional<Date> start_date() const override {
    if (!has_sun(m_setup)) return Model::start_date();
    return m_setup.constants().start;
  }

  void read(const StateFile& file) override {
    const std::vector<std::string>& names = file.field_names();
    if (m_setup.phases == Phases::prognostic && !is_among("rho_snow", names)) {
      fail(
          "This state has no snow and no cloud of its own, which the microphysics \"one_moment\" "
          "carries. Keep the state's microphysics, or start a new run.");
    }
    if (m_physics && file.info().step > 0) m_physics->forget_fluxes();
    Model::read(file);
    m_time = file.info().time;
  }

  void update_diagnostics() const override {
    const Flow<T>& flow = m_dynamics.flow_of(m_y);
    if (m_now && !flow.is_moist) assign(m_now->temperature, flow.dry_temperature(m_y));
  }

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
    check_state();
    Report lines = budgets().drifts();
    const auto append = [&](const Report& more) {
      lines.insert(lines.end(), more.begin(), more.end());
    };
    if (m_physics || m_forcings) append(budgets().inflow("energy"));
    append(budgets().inflow("water"));

    Report why = why_no_errors(
        {"hyperdiffusion_speed", "newton_iterations", "sponge_base", "sponge_rate", "viscosity"});
    std::vector<Statistic> shown;
    for (const Statistic& statistic : m_setup.statistics) {
      if (!statistic.is_exact_at || (why.empty() && statistic.is_exact_at(m_time)))
        shown.push_back(statistic);
    }
    const std::vector<double> values = measured(shown);
    for (std::size_t k = 0; k < values.size(); ++k)
      lines.emplace_back(shown[k].name, shortest_text(values[k]));
    if (why.empty()) why = {{"errors", "unknown, because the case has no exact solution here"}};
    if (shown.size() < m_setup.statistics.size()) append(why);
    return lines;
  }

 private:
  // Dry air reads its density in place of water, with no weight, so that one kernel serves.
  void add_watch() {
    const Thermodynamics<>& air = m_setup.constants().air;
    const bool is_moist = m_setup.is_moist;
    const double of_air = air.internal_energy(0, 0, 0);
    const Columns<T>& space = m_grid.space;
    watch_positive(
        pointwise(DensityOrHeat{}, of_air, is_moist ? air.internal_energy(0, 1, 1) - of_air : 0,
                  is_moist ? air.internal_energy(0, 0, -1) - of_air : 0,
                  air.gravity * height(space), m_y.rho, m_y.rho_e,
                  is_moist ? m_y.tracers[all_water] : m_y.rho,
                  is_moist ? m_y.tracers[rain] : m_y.rho, m_y.u, interp_f2c(m_y.w.component(0)),
                  depth_under_lid(space) * m_grid.tilt),
        "density or pressure");
    std::vector<decltype(!isfinite(m_y.rho))> conditions;
    for (std::size_t k = m_passive; k < m_y.tracers.size(); ++k)
      conditions.push_back(!isfinite(m_y.tracers[k]));
    if (!conditions.empty()) watch_for(conditions);
  }

  void add_budgets() {
    const auto add = [this](const char* name, double Totals::*part,
                            const std::function<double()>& total) {
      budgets().add(name, total, [this, part] { return inflow().*part; });
    };
    const auto water = [this] { return m_setup.is_moist ? sum(m_y.tracers[all_water]) : 0; };
    add("dry mass", &Totals::dry_mass, [this, water] { return sum(m_y.rho) - water(); });
    if (m_setup.is_moist) add("water", &Totals::water, water);
    if (!m_setup.wind_factor) add("energy", &Totals::energy, [this] { return sum(m_y.rho_e); });
    if (m_passive < m_y.tracers.size())
      add("tracer", &Totals::tracer, [this] { return sum(m_y.tracers[m_passive]); });
    if (m_physics) m_physics->add_budgets(budgets());
  }

  std::vector<double> measured(const std::vector<Statistic>& statistics) const {
    return measure(statistics, m_y, m_dynamics.flow_of(m_y), m_passive);
  }

  Totals inflow() const {
    Totals all = m_forcings ? m_forcings->inflow() : Totals{};
    if (m_physics) {
      const Amounts<double> gained = m_physics->inflow();
      (m_setup.is_moist ? all.water : all.dry_mass) += gained[amount::water];
      all.energy += gained[amount::energy];
    }
    return all;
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
  double m_time = 0;
};

}  // namespace

template <class T>
std::unique_ptr<Model> make_atmosphere(const Setup& setup, const Communicator& comm) {
  // Twelve states, and the fields that the terms and the schemes work in.
  const auto state = static_cast<double>(5 + first_passive_tracer(setup) + setup.tracers.size());
  const double fields = (setup.forcings.empty() ? 12 : 13) * state + (state - 5) +
                        (setup.schemes.empty() ? 22 : 61) + fields_for_clouds(setup);
  const driver::RunOptions& options = setup.options;
  require_memory(fields * sizeof(T) * size_of(setup).points / comm.size(),
                 concatenate("--panel-size ", options.panel_size, " with --poly-nodes ",
                             options.poly_nodes, " and --levels ", options.levels),
                 comm);
  return std::make_unique<Atmosphere<T>>(setup, comm);
}

template std::unique_ptr<Model> make_atmosphere<MODEL_REAL>(const Setup&, const Communicator&);

}  // namespace gnomon::atmosphere
