// What a time stepper integrates: dy/dt = tendency(y, t) + implicit_tendency(y, t).
#pragma once

#include <functional>

namespace gnomon {

/// Any of the functions may be left empty. None may keep the states that it is given.
template <class State>
struct Equations {
  /// It sets every field of `rate` that is not always 0.
  using Tendency = std::function<void(const State& rate, const State& y, double time)>;

  Tendency tendency = {};
  /// The stiff part. An explicit scheme steps it explicitly.
  Tendency implicit_tendency = {};
  /// Sets `x` so that x - step J x = rhs, where J is near the Jacobian of the implicit tendency.
  /// That has just been called with the same `y` and `time`.
  std::function<void(const State& x, const State& rhs, const State& y, double step, double time)>
      solve = {};
  /// Limits `y`, which is `before` plus explicit terms.
  std::function<void(const State& y, const State& before, double time)> limit = {};
  /// DSS, and any other constraint. It follows the limiter, on each stage and on the result.
  std::function<void(const State& y, double time)> dss = {};
  /// For an implicit tendency that differs between the copies of a point, as over terrain.
  bool dss_after_solve = false;
  /// For each implicit stage. A fixed count needs no reduction, and keeps a step's cost even.
  int newton_iterations = 1;
};

}  // namespace gnomon
