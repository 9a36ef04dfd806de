// The loop over time steps, with its output, progress and checkpoints.
#pragma once

#include "fault.hpp"
#include "gauges.hpp"
#include "run.hpp"
#include "timeline.hpp"

namespace gnomon::driver {

/// What the loop asks of a model. Each is collective.
struct Stepper {
  std::function<void(double time, double length)> step;
  /// Looks for values that are not finite, without waiting for a GPU.
  std::function<void(Index step)> watch;
  /// The first that it has seen.
  std::function<std::optional<Fault>()> fault;
  std::function<void(const std::string& path, StateInfo info, const WriteOptions& output)> write;
  /// Called once, and only if there are diagnostics to write.
  std::function<std::unique_ptr<Gauges>()> gauges;
};

struct Effort {
  Index steps;
  double seconds;  ///< in stepping alone
};

/// Steps to the end of the timeline, or until a signal asks for a checkpoint and a stop.
Effort integrate(const Run& run, const Timeline& timeline, const Stepper& model);

}  // namespace gnomon::driver
