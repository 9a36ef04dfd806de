// What the host learns of the failures in a kernel.
#pragma once

#include <functional>
#include <gnomon/solve/solution.hpp>

namespace gnomon::failure {

/// A Report describes the failures of a kernel or of a time step. It is the same on every rank.
struct Report {
  /// The number of points that failed, over all ranks, or of columns for Newton's method. A point
  /// counts once, however often it is evaluated.
  Index count = 0;
  /// The status of the first point that failed, in the order of the mesh.
  Status status = Status::converged;
  /// The element, node, level and position of that first point, as text.
  std::string location = {};
  /// The whole warning, which is empty if nothing failed.
  std::string message = {};
  /// The relative residual of Newton's method in that first column, and 0 for other iterations.
  double residual = 0;
};

/// A Handler is a function that gets each Report on every rank, to log it or to throw.
using Handler = std::function<void(const Report&)>;

}  // namespace gnomon::failure
