// What a time stepper integrates: dy/dt = tendency(y, t) + implicit_tendency(y, t).
#pragma once

#include <gnomon/solve/detail/hook.hpp>
#include <gnomon/solve/newton_options.hpp>

namespace gnomon {

/// Equations hold the functions that a TimeStepper integrates. Any may be left empty. Each takes
/// the time as a last argument, if it needs it. None may keep the states that it is given.
template <class State>
struct Equations {
  /// A Tendency is a function of `rate` and `y`. The rate starts as zeros, so it may be set, added
  /// to, or in part left alone.
  using Tendency = detail::Hook<const State&, const State&>;

  /// The part of dy/dt that every scheme steps explicitly.
  Tendency tendency = {};
  /// The stiff part of dy/dt, which an IMEX scheme steps implicitly, and any other explicitly.
  Tendency implicit_tendency = {};
  /// The linear solve of Newton's method, a function of `x`, `rhs`, `y` and `step`. It sets `x` so
  /// that x - step J x = rhs, where J is near the Jacobian of the implicit tendency. That has just
  /// been called with the same `y` and time. `x` starts as zeros, but a component that is never
  /// touched gets its `rhs`, as if its J were 0.
  detail::Hook<const State&, const State&, const State&, double> solve = {};
  /// The limiter, a function of `y` and `before`. It limits `y`, which is `before` plus explicit
  /// terms.
  detail::Hook<const State&, const State&> limit = {};
  /// The direct stiffness summation of `y`. It follows the limiter, on each stage and on the
  /// result.
  detail::Hook<const State&> dss = {};
  /// Whether DSS also follows each implicit solve. That is for an implicit tendency that differs
  /// between the copies of a point, as over terrain.
  bool dss_after_solve = false;
  /// The number of Newton iterations in each implicit stage, or the least number if `newton` has a
  /// tolerance.
  int newton_iterations = 1;
  /// A function of `x`, `y`, `rate` and `step` that stands for `implicit_tendency` and `solve`, so
  /// that the tendency need not be stored. It sets `x` so that x - step J x is the implicit
  /// tendency of `y`, less `*rate` unless that is null. `step` may be 0, and `x` starts as zeros.
  detail::Hook<const State&, const State&, const State*, double> newton_step = {};
  /// A function that makes `y` meet a constraint, as a PressureProjection does. It follows each
  /// DSS.
  detail::Hook<const State&> constrain = {};
  /// A function of `y` and `step` that takes `y` through so much time of a process that is split
  /// from the rest, such as VerticalDiffusion. It comes before the constraint: on each stage of
  /// `wray3`, and once in a step of any other scheme.
  detail::Hook<const State&, double> split_step = {};
  /// The offset that `ab2` adds to the weight of the new tendency, and takes from the old one's. It
  /// damps the growth that waves would have. Only with 0 is the scheme of second order.
  double ab2_offset = 0.1;
  /// The tolerance of Newton's method, its retries, and its failure policy.
  NewtonOptions newton = {};
};

/// The equations of a constant state are those of the state, so that `decltype(y)` serves.
template <class State>
struct Equations<const State> : Equations<State> {};
/// The equations of a reference are those of the state, so that `decltype(y)` serves.
template <class State>
struct Equations<State&> : Equations<State> {};

}  // namespace gnomon
