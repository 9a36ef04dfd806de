// What GMRES is asked for, and what it reports.
#pragma once

namespace gnomon {

struct GmresOptions {
  /// Of the residual's norm, over the right-hand side's, or over the first residual's if that is
  /// more.
  double tolerance = 1e-6;
  /// The size of the basis. Each of its vectors is a state.
  int restart = 20;
  int max_iterations = 200;
};

struct GmresResult {
  bool converged;
  int iterations;
  double residual;  ///< relative, as the tolerance is
};

}  // namespace gnomon
