// Work that falls due between time steps.
#pragma once

#include <functional>
#include <gnomon/core/tuple.hpp>
#include <limits>
#include <optional>
#include <vector>

namespace gnomon {

/// Callbacks hold actions that fall due between time steps. They follow one run, however many calls
/// of `advance` or `run` that takes. A step that starts before the last one ended begins a new run.
class Callbacks {
 public:
  /// An Action is a function of the step's number, which counts from 1, and of the time at its end.
  using Action = std::function<void(Index step, double time)>;

  /// Makes callbacks with no actions, for a new run.
  Callbacks() = default;
  /// Makes callbacks with no actions, for a restart of a run that has taken so many steps.
  explicit Callbacks(Index steps_taken);

  /// Adds an action that runs after each multiple of `count` steps.
  template <class F = Action>
  void every_steps(Index count, F action) {
    add_by_steps(count, as_action(std::move(action)));
  }
  /// Adds an action that runs after each step that reaches or passes a multiple of `interval`.
  template <class F = Action>
  void every_interval(double interval, F action) {
    add_by_interval(interval, as_action(std::move(action)));
  }

  /// Calls the actions that are due after a step from `start` to `end`, in the order of their
  /// adding. The times may have the rounding that adding up so many steps gives.
  ///@{
  void run(Index step, double start, double end) const {
    run(step, start, end, std::numeric_limits<double>::epsilon());
  }
  template <class T, detail::Requires<std::is_same_v<T, float>> = 0>
  void run(Index step, T start, T end) const {
    run(step, double{start}, double{end}, double{std::numeric_limits<T>::epsilon()});
  }
  ///@}
  /// Calls the actions that are due after a step from `start` to `end`, which it numbers itself.
  ///@{
  void run(double start, double end) const { run(step_from(start, end), start, end); }
  template <class T, detail::Requires<std::is_same_v<T, float>> = 0>
  void run(T start, T end) const {
    run(step_from(double{start}, double{end}), start, end);
  }
  ///@}

  /// The number of the last step, which a checkpoint should keep.
  Index steps_taken() const { return m_step; }

 private:
  struct Entry {
    Index steps;
    double interval;
    Action action;
    /// The last multiple of the interval that the run has reached.
    mutable std::optional<double> reached = {};
  };

  template <class F>
  static Action as_action([[maybe_unused]] F action) {
    constexpr bool fits = std::is_convertible_v<F, Action>;
    static_assert(fits,
                  "A callback takes the step's number and the time: (Index step, double time).");
    if constexpr (fits) return action;
    return {};
  }
  void add_by_steps(Index count, Action action);
  void add_by_interval(double interval, Action action);
  /// The number of a step that follows the last one, or begins a new run.
  Index step_from(double start, double end) const;
  void run(Index step, double start, double end, double rounding) const;

  std::vector<Entry> m_entries;
  mutable Index m_step = 0;
  mutable std::optional<double> m_end;
};

}  // namespace gnomon
