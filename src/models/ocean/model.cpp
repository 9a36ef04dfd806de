// The ocean as a Model, for the precision MODEL_REAL.
#include "definition.hpp"
#include "diagnostics.hpp"
#include "initial_state.hpp"
#include "step_limit.hpp"
#include "transport.hpp"

namespace gnomon::ocean {

template <class T>
class Ocean final : public Model {
 public:
  Ocean(const Setup& setup, const Communicator& comm)
      : m_setup(setup),
        m_now(initial_state<T>(m_setup, comm)),
        m_y(m_now, inflows()),
        m_projection(m_now.solid, setup.projection),
        m_mixing(m_setup, grid()),
        m_transport(m_setup),
        m_sources(m_setup, continuous(), carried()),
        m_stepper(setup.time_stepper, equations(), m_y) {
    add_state(m_now.u, "m s-1");
    add_state(m_now.v, "m s-1");
    add_state(m_now.w, "m s-1");
    for (std::size_t k = 0; k < m_now.tracers.size(); ++k) {
      const Scalars<T>& tracer = m_now.tracers[k];
      const Surface<T>& inflow = std::get<1>(m_y)[k];
      add_checkpoint_field(tracer, setup.tracers[k].units);
      watch_for(std::vector{!isfinite(tracer)});
      carried().add(inflow);
      budgets().add(
          tracer.name(), [tracer] { return sum(tracer); }, [inflow] { return sum(inflow); });
    }
    if (setup.time_stepper == Scheme::ab2) {
      for_each_field([&](const auto& rate) { carried().add(rate); }, m_stepper.previous_rate());
      m_previous_step = &carried().value("previous step", 0.0);
    }
    if (m_now.solid.exists()) add_note("solid", "Fields are 0 in it.");
    offer_diagnostics<T>(*this, m_setup, m_now, m_mixing,
                         [this](const Scalars<T>& x) { find_pressure(x); });
    for (const Diagnostic& diagnostic : setup.diagnostics) diagnostic.add_to(*this, m_now);
  }

  void step(double time, double dt) override {
    const ProfilingRegion region("step");
    check_last_step();
    with_warnings_when_due(
        [&] { adapts() ? divide_step(time, dt) : m_stepper.step(m_y, time, dt); });
    m_time = time + dt;
    if (m_previous_step != nullptr) *m_previous_step = m_stepper.previous_step();
  }

  std::optional<Index> inner_steps() const override {
    return adapts() ? std::optional(m_inner_steps) : std::nullopt;
  }

  // These are the bounds of each scheme's region of stability.
  double stability_limit() const override {
    const Rates rates = present_rates();
    if (!is_wray())
      return 1 / std::hypot((rates.advection + rates.waves) / 0.45, rates.damping / 0.8);
    const double courant = m_setup.options.advection == "centred" ? std::sqrt(3.0) : 1.43;
    return 1 / std::hypot((rates.advection + rates.waves) / courant, rates.damping / 2.5);
  }

  void make_continuous() override { constrain(m_now); }

  void read(const StateFile& file) override {
    m_setup.set_time(m_time = file.info().time);
    Model::read(file);
    if (m_previous_step != nullptr) m_stepper.resume(m_time, *m_previous_step);
  }

  void update_diagnostics() const override {
    m_setup.set_time(m_time);
    m_mixing.update(m_now);
  }

  Report description() const override {
    const auto& [nx, ny, nz] = m_setup.options.cells;
    Report lines = {
        {"cells", concatenate(nx, " x ", ny, " x ", nz)},
        {"advection", m_setup.options.advection},
        {"pressure", m_projection.is_direct() ? "by transforms" : "by conjugate gradients"},
        {"FFT", fft_library()}};
    if (adapts()) lines.emplace_back("Courant number", shortest_text(*m_setup.courant_number));
    lines.insert(lines.end(), m_setup.description.begin(), m_setup.description.end());
    return lines;
  }

  Report results() const override {
    check_state();
    update_diagnostics();
    Report lines = flow_results(m_setup, m_now, m_mixing, m_projection.potential());
    const auto append = [&](const Report& more) {
      lines.insert(lines.end(), more.begin(), more.end());
    };
    append(budgets().drifts());
    for (const Tracer& tracer : m_setup.tracers) append(budgets().inflow(tracer.name));
    return lines;
  }

 private:
  /// The inflows are stepped with the state, so that the budgets close for any scheme and step.
  using Stepped = std::tuple<State<T>, std::vector<Surface<T>>>;

  const RectilinearGrid<T>& grid() const { return m_now.solid.space(); }
  bool adapts() const { return m_setup.courant_number > 0.0; }
  bool is_wray() const { return m_setup.time_stepper == Scheme::wray3; }

  std::vector<Surface<T>> inflows() const {
    std::vector<Surface<T>> all;
    all.reserve(m_setup.tracers.size());
    for (const Tracer& tracer : m_setup.tracers)
      all.push_back(make_field(grid().template reduced<dir::z>(), 0, "inflow_of_" + tracer.name));
    return all;
  }

  const Fields<T>& continuous() const {
    constrain(m_now);
    m_mixing.update(m_now);
    return m_now;
  }

  void constrain(const State<T>& y) const {
    m_projection(y.velocity());
    for (const Scalars<T>& tracer : y.tracers) m_now.solid.clear(tracer);
  }

  void tendency(const Stepped& rate, double time) {
    m_setup.set_time(time);
    if (!std::exchange(m_is_mixing_fresh, false)) m_mixing.update(m_now);
    m_transport(std::get<0>(rate), m_now, m_mixing);
    m_sources.add(std::get<0>(rate), std::get<1>(rate), m_now, m_mixing, time);
  }

  // Both schemes take each stage in the state itself.
  Equations<Stepped> equations() {
    Equations<Stepped> all;
    all.tendency = [this](const Stepped& rate, const Stepped&, double time) {
      tendency(rate, time);
    };
    all.constrain = [this](const Stepped& y) { constrain(std::get<0>(y)); };
    if (m_setup.vertical_viscosity + m_setup.vertical_diffusivity == 0) return all;
    all.split_step = [this](const Stepped& y, double step, double time) {
      m_setup.set_time(time);
      m_sources.diffuse(std::get<0>(y), std::get<1>(y), step);
    };
    return all;
  }

  Rates present_rates() const {
    m_mixing.update(m_now);
    Rates rates = rates_of(m_setup, m_now, m_mixing);
    rates.damping += m_sources.damping();
    return rates;
  }

  // A state that is not finite takes the rest in one step, and the watch then says where it is.
  void divide_step(double time, double dt) {
    m_setup.set_time(time);
    const std::function<double()> longest = [this, dt] {
      const Rates rates = present_rates();
      m_is_mixing_fresh = true;
      const double step = 1 / ((rates.advection + rates.waves) / *m_setup.courant_number +
                               rates.damping / (is_wray() ? 2 : 0.7));
      if (step > 0 && step < 1e-6 * dt) {
        fail("The flow is stable only in steps of ", step,
             ", which is under a millionth of the run's step of ", dt, ". Advection has the rate ",
             rates.advection, ", waves ", rates.waves, " and damping ", rates.damping,
             ". Check the courant_number, the mixing and the forcing, or shorten --time-step.");
      }
      return step > 0 ? step : HUGE_VAL;
    };
    m_inner_steps += m_stepper.advance(m_y, time, time + dt, longest);
  }

  void find_pressure(const Scalars<T>& pressure) {
    if (!m_acceleration) m_acceleration = zeros_like(m_y, "rate");
    tendency(*m_acceleration, m_time);
    assign(pressure, m_projection.potential_of(std::get<0>(*m_acceleration).velocity()));
  }

  Setup m_setup;
  Fields<T> m_now;
  Stepped m_y;
  PressureProjection<T> m_projection;
  EddyMixing<T> m_mixing;
  Transport<T> m_transport;
  Sources<T> m_sources;
  TimeStepper<Stepped> m_stepper;
  std::optional<Stepped> m_acceleration;
  double m_time = 0;
  /// Of `ab2`, as checkpoints hold it; else null.
  double* m_previous_step = nullptr;
  Index m_inner_steps = 0;
  /// Whether choosing the step has just brought the mixing up to date.
  bool m_is_mixing_fresh = false;
};

template <class T>
std::unique_ptr<Model> make_ocean(const Setup& setup, const Communicator& comm) {
  double bytes = count_fields(setup) * sizeof(T) / comm.size();
  // A column is padded to whole cache lines.
  if (setup.options.cells[2] > 1) bytes *= 1 + 10.0 / setup.options.cells[2];
  for (const int cells : setup.options.cells)
    bytes *= cells > 1 ? cells + 2 * RectilinearGrid<T>::default_halo : 1;
  const auto& [nx, ny, nz] = setup.options.cells;
  require_memory(bytes, concatenate("--cells ", nx, ',', ny, ',', nz), comm);
  return std::make_unique<Ocean<T>>(setup, comm);
}

template std::unique_ptr<Model> make_ocean<MODEL_REAL>(const Setup&, const Communicator&);

}  // namespace gnomon::ocean
