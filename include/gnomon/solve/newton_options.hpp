// What is asked of Newton's method in the implicit stages of a time step.
#pragma once

#include <gnomon/solve/failure.hpp>

namespace gnomon {

/// NewtonOptions say when the iteration of an implicit stage has converged, and what follows if it
/// does not. A stage solves Y = B + h f(Y) for Y. In each column, its relative residual is the
/// greatest over the components of max |Y - B - h f(Y)| / max(|Y|, |B|), with the maxima over the
/// levels. Of a dual number, only the value counts.
struct NewtonOptions {
  /// The relative residual that every column must reach, unless its correction has shrunk to
  /// rounding, or late in the iteration to this. With 0, a stage takes the equations'
  /// `newton_iterations`, and fails only where it has diverged or is not finite.
  double tolerance = 0;
  /// The residual that is allowed besides, in the units of the state. A component that may be 0 all
  /// through a column, but for rounding, needs it.
  double absolute_tolerance = 0;
  /// The number of iterations after which a stage has missed the tolerance.
  int max_iterations = 20;
  /// How many times a step that misses the tolerance may be halved. Its shortest part is then
  /// 2^-max_retries of it.
  int max_retries = 10;
  /// Whether a column halves a correction, up to twice, that does not lower its residual. Turn it
  /// off for an implicit tendency that joins columns.
  bool line_search = true;
  /// The failure policy for columns that no retry has saved: a failure::Warn, Mark, Ignore or
  /// WithStatus. By default the step throws. With Ignore and no tolerance nothing is measured, so a
  /// step needs no reduction, and the host does not wait for a GPU.
  detail::AnyPolicy on_failure = {};
};

}  // namespace gnomon
