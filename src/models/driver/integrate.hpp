// The loop over time steps, with its output, progress and checkpoints.
#pragma once

#include "output.hpp"

namespace gnomon::driver {

struct Effort {
  Index steps;
  double seconds;  ///< in stepping alone
};

/// Steps to the end of the timeline, or until a signal asks for a checkpoint and a stop.
Effort integrate(const Run& run, const Timeline& timeline, Model& model, Output& output);

}  // namespace gnomon::driver
