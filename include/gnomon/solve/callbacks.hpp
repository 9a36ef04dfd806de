// Work that falls due between time steps.
#pragma once

#include <functional>
#include <gnomon/core/kokkos.hpp>
#include <vector>

namespace gnomon {

class Callbacks {
 public:
  /// `step` counts from 1, and `time` is at its end.
  using Action = std::function<void(Index step, double time)>;

  void every_steps(Index count, Action action);
  /// After each step that reaches or passes a multiple of `interval`.
  void every_interval(double interval, Action action);

  /// Calls those that are due after a step from `start` to `end`, in the order of their adding.
  void run(Index step, double start, double end) const;

 private:
  struct Entry {
    Index steps;
    double interval;
    Action action;
  };

  std::vector<Entry> m_entries;
};

}  // namespace gnomon
