// What a time stepper integrates: dy/dt = tendency(y, t) + implicit_tendency(y, t).
#pragma once

#include <gnomon/solve/detail/hook.hpp>

namespace gnomon {

/// Any of the functions may be left empty. Each takes the time as a last argument, if it needs it.
/// None may keep the states that it is given.
template <class State>
struct Equations {
  /// Of `rate` and `y`. The rate starts as zeros, so it may be set, added to, or in part left
  /// alone.
  using Tendency = detail::Hook<const State&, const State&>;

  Tendency tendency = {};
  /// The stiff part. An explicit scheme steps it explicitly.
  Tendency implicit_tendency = {};
  /// Of `x`, `rhs`, `y` and `step`. It sets `x` so that x - step J x = rhs, where J is near the
  /// Jacobian of the implicit tendency. That has just been called with the same `y` and time. `x`
  /// starts as zeros, but a component that is never touched gets its `rhs`, as if its J were 0.
  detail::Hook<const State&, const State&, const State&, double> solve = {};
  /// Of `y` and `before`. It limits `y`, which is `before` plus explicit terms.
  detail::Hook<const State&, const State&> limit = {};
  /// DSS of `y`. It follows the limiter, on each stage and on the result.
  detail::Hook<const State&> dss = {};
  /// For an implicit tendency that differs between the copies of a point, as over terrain.
  bool dss_after_solve = false;
  /// For each implicit stage. A fixed count needs no reduction, and keeps a step's cost even.
  int newton_iterations = 1;
  /// In place of `implicit_tendency` and `solve`, so that the tendency need not be stored. Of `x`,
  /// `y`, `rate` and `step`. It sets `x` so that x - step J x is the implicit tendency of `y`, less
  /// `*rate` unless that is null. `step` may be 0, and `x` starts as zeros.
  detail::Hook<const State&, const State&, const State*, double> newton_step = {};
  /// Makes `y` meet a constraint, as a PressureProjection does. It follows each DSS.
  detail::Hook<const State&> constrain = {};
  /// Of `y` and `step`. It takes `y` through so much time of a process that is split from the rest,
  /// such as VerticalDiffusion. It comes before the constraint: on each stage of `wray3`, and once
  /// in a step of any other scheme.
  detail::Hook<const State&, double> split_step = {};
  /// `ab2` adds this to the weight of the new tendency, and takes it from the old one's. That damps
  /// the growth that waves would have. Only with 0 is the scheme of second order.
  double ab2_offset = 0.1;
};

/// So that `decltype(y)` serves for any `y`.
template <class State>
struct Equations<const State> : Equations<State> {};
template <class State>
struct Equations<State&> : Equations<State> {};

}  // namespace gnomon
