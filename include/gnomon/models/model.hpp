// The interface of every model: ours, and a user's own.
#pragma once

#include <cmath>
#include <gnomon/core/date.hpp>
#include <gnomon/evaluation/watch.hpp>
#include <gnomon/io/carried.hpp>
#include <gnomon/models/budgets.hpp>
#include <gnomon/solve/failure.hpp>
#include <set>

namespace gnomon {

/// A position in any domain. On a sphere, `x` and `y` are the longitude and latitude in degrees.
/// A coordinate that the domain lacks is 0.
struct Position {
  double x = 0;  ///< The longitude in degrees, or x in metres.
  double y = 0;  ///< The latitude in degrees, or y in metres.
  double z = 0;  ///< The height, in metres.
};

///@{
/// The Position of a space's point.
inline Position position_of(const XPoint<double>& p) { return {p.x}; }
inline Position position_of(const XYPoint<double>& p) { return {p.x, p.y}; }
inline Position position_of(const LonLat<double>& p) { return {p.lon, p.lat}; }
inline Position position_of(const XZPoint<double>& p) { return {p.x, 0, p.z}; }
inline Position position_of(const XYZPoint<double>& p) { return {p.x, p.y, p.z}; }
inline Position position_of(const LonLatZ<double>& p) { return {p.lon, p.lat, p.z}; }
///@}

/// A state, and the equations that step it. A model of your own derives from this, calls
/// `add_state` for each of its fields, and overrides `step`. All that works on fields is
/// collective.
class Model {
 public:
  /// Something that a model can show.
  struct Quantity {
    std::string name;               ///< The name by which flags and files know it.
    std::string units;              ///< Its units, as UDUNITS spells them.
    std::function<AnyField()> now;  ///< Gives a field that holds it, after `update_diagnostics`.
    /// What CF's table calls each of its components, if it has them.
    std::vector<std::string> standard_names = {};
    /// Whether it is a mean over the last step, as a flux is, and not a value at that step's end.
    bool is_of_last_step = false;
    /// Whether a later diagnostic of the same name takes its place, where that would be an error.
    bool is_replaceable = false;
  };

  /// The step in which a state first went wrong, and where.
  struct Fault {
    Index step;         ///< The number of the step.
    std::string place;  ///< The node, in words.
    /// What must be positive there, such as "depth"; empty if all need only be finite.
    std::string quantity = {};

    /// The fault in words, such as "The state turned non-finite in step 3".
    std::string what() const;
  };

  /// A field of the type `F` that is made when it is first filled. Copies share it.
  template <class F>
  class LazyField {
   public:
    /// Calls `make()` for the field if there is none yet, and then `fill(field)`, and returns it.
    template <class Make, class Fill>
    AnyField filled(const Make& make, const Fill& fill) const {
      if (!*m_made) {
        const F field = make();
        m_made->emplace(field, field);
      }
      fill((*m_made)->first);
      return (*m_made)->second;
    }

   private:
    using Made = std::optional<std::pair<F, AnyField>>;
    std::shared_ptr<Made> m_made = std::make_shared<Made>();
  };

  /// Makes a model with no state yet.
  Model() = default;
  /// A model cannot be copied, since its diagnostics refer to it.
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;
  virtual ~Model();

  /// Takes the state from `time` to `time + dt`.
  virtual void step(double time, double dt) = 0;
  /// The longest stable step for the present state, or infinity if that is unknown.
  virtual double stability_limit() const { return HUGE_VAL; }
  /// The number of steps that it has taken, if it divides each step into as many as its flow needs.
  /// Any step then suits it.
  virtual std::optional<Index> inner_steps() const { return std::nullopt; }
  /// The moment of time 0, if the model has a calendar. Its files are dated from it.
  virtual std::optional<Date> start_date() const { return m_start_date; }
  /// Dates a model that has no date of its own. The driver gives it any parameter "start_date".
  void set_start_date(const std::optional<Date>& date) { m_start_date = date; }
  /// The units of its times: "s", or seconds since its `start_date`.
  std::string time_units() const;

  /// The prognostic fields. With what is `carried`, they are all that a step may depend on.
  const std::vector<AnyField>& state() const { return m_state; }
  /// One field of the state. Throws, listing the names, if there is no such field.
  const AnyField& field(const std::string& name) const;
  /// The units of one field of the state.
  const std::string& units_of(const std::string& name) const;
  /// Applies DSS, and any other constraint. Call it after writing to the state.
  virtual void make_continuous() {}
  /// Perturbs each field of the state with seeded noise. That is no drift of any budget.
  void perturb_state(std::uint64_t seed, double amplitude);
  /// Whatever besides the state is kept from one step to the next. Checkpoints hold it.
  Carried& carried() { return m_carried; }
  /// What is kept from one step to the next besides the state, to read.
  const Carried& carried() const { return m_carried; }
  /// Writes a checkpoint: the state with its units, what is carried, and the budgets. It throws if
  /// the state has a fault that `fault` has not told of.
  void write(const std::string& path, StateInfo info = {}, WriteOptions options = {}) const;
  /// Goes on from a checkpoint. It warns of anything carried that the file lacks.
  virtual void read(const StateFile& file);

  /// Offers a field, a lazy expression, or a function that gives either, under a name. An
  /// expression is evaluated, and takes memory, only when it is asked for. The result holds until
  /// the next call.
  template <class X>
  Quantity& add_diagnostic(const std::string& name, const std::string& units, const X& x) {
    if constexpr (std::is_convertible_v<X, AnyField>) {
      return offer({name, units, [field = AnyField(x)] { return field; }});
    } else if constexpr (!std::is_invocable_v<const X&>) {
      return add_diagnostic(name, units, [x] { return x; });
    } else if constexpr (std::is_same_v<std::invoke_result_t<const X&>, AnyField>) {
      return offer({name, units, x});
    } else {
      using Stored = decltype(similar(x()));
      return offer({name, units, [=, kept = LazyField<Stored>()] {
                      const auto values = x();
                      return kept.filled([&] { return similar(values, name); },
                                         [&](const Stored& field) { assign(field, values); });
                    }});
    }
  }
  /// All the quantities that it offers.
  const std::vector<Quantity>& diagnostics() const { return m_diagnostics; }
  /// A diagnostic of the present state, in a field that later steps and calls may change. Throws,
  /// listing the names, if there is no such diagnostic.
  AnyField diagnostic(const std::string& name) const;
  /// Brings up to date whatever the diagnostics share.
  virtual void update_diagnostics() const {}

  /// Looks for faults in the state after that step, without waiting for a GPU. A caller that does
  /// so is trusted to ask for the `fault`, so the next step does not look again.
  void watch(Index step) const;
  /// The first fault that `watch` has seen. Any warnings that are due come first.
  std::optional<Fault> fault() const;
  /// Throws, and blames `source`, if no run could start from the state.
  virtual void check_initial_state(const std::string& source) const;

  /// Makes the present state the one that `results` measures drifts from.
  virtual void start_budgets() { m_budgets.start(); }
  /// Whether it has added to its `budgets`, which go on through any restart.
  bool has_budgets() const { return !m_budgets.empty(); }
  /// Says which parameters are no longer those that the run began with.
  void set_changed_parameters(std::set<std::string> names) { m_changed = std::move(names); }
  /// What a run prints before its first step. By default, the mesh.
  virtual Report description() const;
  /// What a run prints after its last step.
  virtual Report results() const { return {}; }

 protected:
  /// Makes a field part of the state, under its own name. It is also offered as a diagnostic, and a
  /// value of it that is not finite is a fault.
  template <class V, class Space>
  void add_state(const Field<V, Space>& field, const std::string& units) {
    add_checkpoint_field(field, units);
    add_diagnostic(field.name(), units, field);
    watch_for(std::vector{!isfinite(field)});
  }

  /// Makes a field part of the state, and no more.
  void add_checkpoint_field(const AnyField& field, const std::string& units);

  /// Adds a note that every checkpoint will have.
  void add_note(const std::string& topic, const std::string& text) { m_notes[topic] = text; }

  /// Makes it a fault for any of these lazy conditions, all on one space, to hold anywhere.
  /// `quantity` is for a Fault's.
  template <class Condition>
  void watch_for(const std::vector<Condition>& conditions, const std::string& quantity = "") {
    const Watch<typename Condition::space_type> watch(conditions.at(0).space());
    m_watches.push_back({quantity,
                         [=](Index step) {
                           for (const Condition& condition : conditions)
                             watch.look(step, condition);
                         },
                         [watch, this]() -> std::optional<Fault> {
                           const auto seen = watch.first();
                           if (!seen) return std::nullopt;
                           return Fault{seen->step, describe(seen->node)};
                         },
                         [watch] { watch.clear(); }});
  }

  /// Makes it a fault for a field or an expression, such as the "depth", not to be positive.
  template <class X>
  void watch_positive(const X& x, const std::string& quantity) {
    watch_for(std::vector{!(x > 0)}, quantity);
  }

  /// Looks at the last step, from the top of `step`. Unless the caller has watched that one, it
  /// throws if it left something not positive that must be. On a GPU it may say so up to 31 steps
  /// later.
  void check_last_step();
  /// Calls `work()`. On a GPU, the warnings of its kernels come with the next check for faults.
  template <class F>
  void with_warnings_when_due(const F& work) {
    schedule() == Schedule::cpu ? work() : m_warnings.collect(work);
  }
  /// Throws if the state has a fault that `fault` has not told of.
  void check_state() const;

  /// The totals that it conserves, to add to.
  Budgets& budgets() { return m_budgets; }
  /// The totals that it conserves, to read.
  const Budgets& budgets() const { return m_budgets; }
  /// A line to print in place of the errors against a known solution, once a restart has changed
  /// parameters other than the `harmless` ones. Until then it is empty.
  Report why_no_errors(const std::set<std::string>& harmless) const;

  /// Where a node of the model's mesh is, in words.
  template <class Space>
  std::string describe(const Extremum<Space>& node) const {
    return describe(position_of(node.point), node.element, node.i, node.j, node.level);
  }

 private:
  struct Watcher {
    std::string quantity;
    std::function<void(Index step)> look;
    std::function<std::optional<Fault>()> first;
    std::function<void()> clear;
  };

  /// What has been done about faults, which even a look at a constant model changes.
  struct Vigil {
    Index step = 0;
    bool is_watched = true, has_told = false;
  };

  std::optional<Fault> first_fault() const;
  void throw_any_fault() const;
  void forget_faults() const;
  Quantity& offer(Quantity quantity);
  std::string describe(const Position& place, Index element, int i, int j, int level) const;

  std::vector<AnyField> m_state;
  std::map<std::string, std::string> m_units, m_notes;
  std::vector<Quantity> m_diagnostics;
  std::vector<Watcher> m_watches;
  mutable Vigil m_vigil;
  mutable failure::Backlog m_warnings;
  Carried m_carried;
  Budgets m_budgets;
  std::set<std::string> m_changed;
  std::optional<Date> m_start_date;
};

}  // namespace gnomon
