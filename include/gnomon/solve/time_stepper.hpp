// Explicit and IMEX steps of any state.
#pragma once

#include <gnomon/solve/callbacks.hpp>
#include <gnomon/solve/detail/state_sum.hpp>
#include <gnomon/solve/detail/working_state.hpp>
#include <gnomon/solve/equations.hpp>

namespace gnomon {
namespace detail {

/// `states` are numbered from 1.
template <class State>
class EquationsOn final : public NumberedEquations {
 public:
  EquationsOn(const Equations<State>& equations, const State& y,
              const std::vector<WorkingState<State>>& states)
      : m_equations(equations), m_y(y), m_states(states) {}

  StateFields fields(int state) const override {
    StateFields all;
    visit_fields(
        [&](const auto& field) {
          using V = typename Plain<decltype(field)>::value_type;
          all.add(FieldInternals::part(field), mask_of(field.space()),
                  component_count<NumberOf<V>>);
        },
        at(state));
    return all;
  }

  /// The base stands in for each term that is not used.
  void combine(int target, int base, const Terms& terms) const override {
    const auto term = [&](int k) -> const State& {
      return at(k < terms.count ? terms.states[k] : base);
    };
    if (target != 0 && target != base)
      take_walls("TimeStepper", at(target), StandsFor::value, at(base));
    std::tuple<StateSum<float>, StateSum<double>> sums(terms, terms);
    visit_fields(
        [&](const auto& out, const auto&... inputs) {
          using Space = typename Plain<decltype(out)>::space_type;
          if constexpr (is_rectilinear<Space>) {
            assign_sum(terms, out, inputs...);
          } else {
            add_to(std::get<StateSum<typename Space::Real>>(sums), out, inputs...);
          }
        },
        at(target), at(base), term(0), term(1), term(2), term(3), term(4), term(5));
    std::apply([](auto&... sum) { (sum.launch(), ...); }, sums);
    if (target == 0) return;
    const Filling* sources[1 + Terms::most] = {filling(base)};
    for (int k = 0; k < terms.count; ++k) sources[k + 1] = filling(terms.states[k]);
    filling(target)->note_sum(sources, 1 + terms.count);
  }

  void tendency(int rate, int y, double time) const override {
    const ProfilingRegion region("tendency");
    fill(rate, [&] { m_equations.tendency(at(rate), at(y), time); });
  }
  void implicit_tendency(int rate, int y, double time) const override {
    if (m_equations.newton_step) return newton_step(rate, y, 0, 0, time);
    const ProfilingRegion region("implicit");
    fill(rate, [&] { m_equations.implicit_tendency(at(rate), at(y), time); });
  }
  void newton_step(int x, int y, int rate, double step, double time) const override {
    const ProfilingRegion region("implicit");
    fill(x, [&] {
      m_equations.newton_step(at(x), at(y), rate != 0 ? &at(rate) : nullptr, step, time);
    });
  }
  void solve(int x, int rhs, int y, double step, double time) const override {
    const ProfilingRegion region("implicit");
    fill(
        x, [&] { m_equations.solve(at(x), at(rhs), at(y), step, time); }, filling(rhs));
  }
  void limit(int y, int before, double time) const override {
    const ProfilingRegion region("limiter");
    m_equations.limit(at(y), at(before), time);
  }
  void dss(int y, double time) const override {
    if (m_equations.dss) {
      const ProfilingRegion region("dss");
      m_equations.dss(at(y), time);
    }
    if (m_equations.constrain) m_equations.constrain(at(y), time);
  }
  void split_step(int y, double step, double time) const override {
    const ProfilingRegion region("implicit");
    m_equations.split_step(at(y), step, time);
  }

 private:
  template <class F>
  void fill(int rate, const F& function, const Filling* otherwise = nullptr) const {
    take_walls("TimeStepper", at(rate), StandsFor::change, m_y);
    filling(rate)->by(function, otherwise);
  }

  template <class T, class Output, class... Inputs>
  static void add_to(StateSum<T>& sum, const Output& out, const Inputs&... inputs) {
    const FieldPart<T> parts[] = {FieldInternals::part(out), FieldInternals::part(inputs)...};
    sum.add(parts, mask_of(out.space()));
  }

  /// A rectilinear grid's walls and halos are known only to `assign`.
  template <class F>
  static void assign_sum(const Terms& terms, const F& out, const F& y, const F& a, const F& b,
                         const F& c, const F& d, const F& e, const F& f) {
    const double* const w = terms.weights;
    if (terms.count <= 2) {
      assign(out, y + (w[0] * a + w[1] * b));
    } else {
      assign(out, y + (w[0] * a + w[1] * b + w[2] * c + w[3] * d + w[4] * e + w[5] * f));
    }
  }

  const State& at(int number) const {
    return number == 0 ? m_y : m_states[static_cast<std::size_t>(number - 1)].fields;
  }
  const Filling* filling(int number) const {
    return number == 0 ? nullptr : &m_states[static_cast<std::size_t>(number - 1)].filling;
  }

  const Equations<State>& m_equations;
  const State& m_y;
  const std::vector<WorkingState<State>>& m_states;
};

}  // namespace detail

/// A TimeStepper integrates Equations by a Scheme. It makes its working states once, so a step
/// allocates nothing. Only with `ab2` does a step depend on the one before; with any other scheme,
/// a restart gives the same bits as it is.
template <class StateType>
class TimeStepper {
  using State = detail::Plain<StateType>;

 public:
  /// Makes a stepper for states on the spaces, and with the masks, of `like`.
  TimeStepper(Scheme scheme, const Equations<State>& equations, const State& like)
      : m_equations(equations),
        m_stages(scheme, {bool{equations.tendency}, bool{equations.implicit_tendency},
                          bool{equations.solve}, bool{equations.limit}, equations.dss_after_solve,
                          equations.newton_iterations, bool{equations.newton_step},
                          bool{equations.split_step}, equations.ab2_offset, equations.newton}) {
    for (int k = 1; k <= m_stages.state_count(); ++k)
      m_states.emplace_back(like, k == m_stages.previous_rate() ? "previous_rate" : "stage");
    m_stages.prepare(detail::EquationsOn<State>(m_equations, like, m_states));
  }

  /// Takes `y` from `time` to `time + dt`. An implicit step is collective, and may be taken in
  /// parts, as the equations' NewtonOptions say.
  void step(const State& y, double time, double dt) const {
    const ProfilingRegion region("step");
    detail::check_made_like("TimeStepper", m_states.front().fields, y);
    m_stages.step(detail::EquationsOn<State>(m_equations, y, m_states), time, dt);
  }

  /// Takes `y` from `start` to `end`. The last step is cut short to end on time.
  void advance(const State& y, double start, double end, double dt,
               const Callbacks& callbacks = {}) const {
    const Index count = detail::count_steps(start, end, dt);
    for (Index k = 1; k <= count; ++k) {
      const double before = start + static_cast<double>(k - 1) * dt;
      const double after = k == count ? end : start + static_cast<double>(k) * dt;
      const ProfilingRegion with_its_callbacks("step");
      step(y, before, k == count ? detail::last_step(start, end, dt) : dt);
      callbacks.run(before, after);
    }
  }

  /// Takes `y` from `start` to `end`, in steps that adapt to the state. Before each,
  /// `longest_step()` says how long it may be, and the time that is left is divided evenly. Returns
  /// the count of steps.
  Index advance(const State& y, double start, double end,
                const std::function<double()>& longest_step,
                const Callbacks& callbacks = {}) const {
    detail::count_steps(start, end, HUGE_VAL);
    Index count = 0;
    for (double time = start; time < end; ++count) {
      const ProfilingRegion with_its_callbacks("step");
      const double dt = detail::even_step(time, end, std::min(longest_step(), end - time));
      const double before = std::exchange(time, dt == end - time ? end : time + dt);
      step(y, before, dt);
      callbacks.run(before, time);
    }
    return count;
  }

  /// Sets a field with one value for each of the state's columns to how Newton's method went there
  /// in the last step. Its `value` is the relative residual, and its `iterations` the count that
  /// the column needed, each the greatest of the step's stages.
  template <class T, class Space>
  void newton_residuals(const Field<Solution<T>, Space>& columns) const {
    m_stages.monitor().write_solutions(detail::FieldInternals::part(columns),
                                       detail::mask_of(columns.space()));
  }
  /// The number of times that this stepper has dropped a step, to take two halves in its place.
  Index retries() const { return m_stages.retries(); }

  /// The tendency at the start of the last step, which a checkpoint of `ab2` keeps. Its fields are
  /// named "previous_rate", a dot, and those of the state.
  const State& previous_rate() const { return previous_state().fields; }
  /// The length of the last step of `ab2`, or 0 before the first.
  double previous_step() const { return m_stages.previous.length; }
  /// Lets `ab2` go on from a step of `previous_length`, which ended at `time`. Set the
  /// `previous_rate` first.
  void resume(double time, double previous_length) const {
    previous_state().filling.note_write();
    m_stages.previous = {time, previous_length};
  }

 private:
  const detail::WorkingState<State>& previous_state() const {
    if (m_stages.previous_rate() == 0) fail("TimeStepper: only Scheme::ab2 keeps a previous rate.");
    return m_states[static_cast<std::size_t>(m_stages.previous_rate() - 1)];
  }

  Equations<State> m_equations;
  detail::Stages m_stages;
  std::vector<detail::WorkingState<State>> m_states;
};

/// A stepper takes the type of its state from `like`.
template <class Given, class State>
TimeStepper(Scheme, const Equations<Given>&, const State&) -> TimeStepper<State>;

}  // namespace gnomon
