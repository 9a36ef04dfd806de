// The interface of every model: ours, and a user's own.
#pragma once

#include <cmath>
#include <gnomon/evaluation/watch.hpp>
#include <gnomon/io/state_file.hpp>

namespace gnomon {

/// A position in any domain. On a sphere, `x` and `y` are the longitude and latitude in degrees.
/// A coordinate that the domain lacks is 0.
struct Position {
  double x = 0, y = 0, z = 0;
};

// Each gives the Position of a space's point.
inline Position position_of(const XPoint<double>& p) { return {p.x}; }
inline Position position_of(const XYPoint<double>& p) { return {p.x, p.y}; }
inline Position position_of(const LonLat<double>& p) { return {p.lon, p.lat}; }
inline Position position_of(const XZPoint<double>& p) { return {p.x, 0, p.z}; }
inline Position position_of(const XYZPoint<double>& p) { return {p.x, p.y, p.z}; }
inline Position position_of(const LonLatZ<double>& p) { return {p.lon, p.lat, p.z}; }

/// Lines that a run prints, each as `name: value`.
using Report = std::vector<std::pair<std::string, std::string>>;

/// A state, and the equations that step it. A model of your own derives from this, calls
/// `add_state` for each of its fields, and overrides `step`. All that works on fields is
/// collective.
class Model {
 public:
  /// Something that a model can show. `now` gives a field that holds it, after
  /// `update_diagnostics`.
  struct Quantity {
    std::string name, units;
    std::function<AnyField()> now;
  };

  /// The step in which a state first went wrong, and where.
  struct Fault {
    Index step;
    std::string place;
  };

  Model() = default;
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;
  virtual ~Model();

  /// Takes the state from `time` to `time + dt`.
  virtual void step(double time, double dt) = 0;
  /// The longest stable step for the present state, or infinity if that is unknown.
  virtual double stability_limit() const { return HUGE_VAL; }

  /// All that a restart needs.
  const std::vector<AnyField>& state() const { return m_state; }
  /// One field of the state. Throws, listing the names, if there is no such field.
  const AnyField& field(const std::string& name) const;
  /// Applies DSS, and any other constraint. Call it after writing to the state.
  virtual void make_continuous() {}
  /// Writes the state, with its units, as `write_state` does.
  void write(const std::string& path, StateInfo info = {}, const WriteOptions& options = {}) const;
  /// Sets the state to that in a file.
  virtual void read(const StateFile& file);

  /// Offers a field, a lazy expression, or a function that gives either, under a name. An
  /// expression is evaluated, and takes memory, only when it is asked for.
  template <class X>
  void add_diagnostic(const std::string& name, const std::string& units, const X& x) {
    if constexpr (std::is_convertible_v<X, AnyField>) {
      offer({name, units, [field = AnyField(x)] { return field; }});
    } else if constexpr (!std::is_invocable_v<const X&>) {
      add_diagnostic(name, units, [x] { return x; });
    } else if constexpr (std::is_same_v<std::invoke_result_t<const X&>, AnyField>) {
      offer({name, units, x});
    } else {
      using Stored = decltype(similar(x()));
      const auto kept = std::make_shared<std::optional<std::pair<Stored, AnyField>>>();
      offer({name, units, [=] {
               const auto values = x();
               if (!*kept) {
                 const Stored field = similar(values, name);
                 kept->emplace(field, field);
               }
               assign((*kept)->first, values);
               return (*kept)->second;
             }});
    }
  }
  const std::vector<Quantity>& diagnostics() const { return m_diagnostics; }
  /// A diagnostic of the present state, in a field that later steps and calls may change. Throws,
  /// listing the names, if there is no such diagnostic.
  AnyField diagnostic(const std::string& name) const;
  /// Brings up to date whatever the diagnostics share.
  virtual void update_diagnostics() const {}

  /// Looks for faults in the state after that step, without waiting for a GPU.
  void watch(Index step) const;
  /// The first fault that `watch` has seen.
  std::optional<Fault> fault() const;
  /// Throws, and blames `source`, if no run could start from the state.
  virtual void check_initial_state(const std::string& source) const;

  /// Makes the present state the one that `results` measures drifts from.
  virtual void start_budgets() {}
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

  /// Makes it a fault for any of these lazy conditions, all on one space, to hold anywhere.
  template <class Condition>
  void watch_for(const std::vector<Condition>& conditions) {
    const Watch<typename Condition::space_type> watch(conditions.at(0).space());
    m_watches.push_back({[=](Index step) {
                           for (const Condition& condition : conditions)
                             watch.look(step, condition);
                         },
                         [watch, this]() -> std::optional<Fault> {
                           const auto seen = watch.first();
                           if (!seen) return std::nullopt;
                           return Fault{seen->step, describe(seen->node)};
                         }});
  }

  /// Where a node of the model's mesh is, in words.
  template <class Space>
  std::string describe(const Extremum<Space>& node) const {
    return describe(position_of(node.point), node.element, node.i, node.j, node.level);
  }

 private:
  struct Watcher {
    std::function<void(Index step)> look;
    std::function<std::optional<Fault>()> first;
  };

  void offer(Quantity quantity);
  std::string describe(const Position& place, Index element, int i, int j, int level) const;

  std::vector<AnyField> m_state;
  std::map<std::string, std::string> m_units;
  std::vector<Quantity> m_diagnostics;
  std::vector<Watcher> m_watches;
};

}  // namespace gnomon
