// What the iterative linear solvers are asked for, and what they report.
#pragma once

namespace gnomon {

/// GmresOptions say when Gmres stops, and how much memory it takes.
struct GmresOptions {
  /// The most that the residual's norm may be, over the right-hand side's, or over the first
  /// residual's if that is more.
  double tolerance = 1e-6;
  /// The size of the Krylov basis. Each of its vectors is a state.
  int restart = 20;
  /// The number of iterations after which a solve gives up.
  int max_iterations = 200;
};

/// StationaryOptions say where a StationaryIteration starts, and when it stops.
struct StationaryOptions {
  /// The most that the residual's norm may be, over the right-hand side's, or over the first
  /// residual's if that is more.
  double tolerance = 1e-6;
  /// The number of iterations after which a solve gives up.
  int max_iterations = 200;
  /// Whether the first iterate is what `x` holds, such as the solution of a similar system, and not
  /// 0.
  bool starts_from_x = false;
};

/// An IterativeResult says how an iterative linear solve ended.
struct IterativeResult {
  /// Whether the residual met the tolerance.
  bool converged;
  /// The number of iterations that were taken.
  int iterations;
  /// The norm of the solution's true residual, relative as the tolerance is.
  double residual;
};

}  // namespace gnomon
