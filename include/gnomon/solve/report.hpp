// What the host learns of the failures in a kernel.
#pragma once

#include <functional>
#include <gnomon/solve/solution.hpp>

namespace gnomon::failure {

/// The same on every rank.
struct Report {
  /// Of the points with a failure, over all ranks. A point counts once, however often it is
  /// evaluated.
  Index count = 0;
  /// Of the first of them, in the order of the mesh.
  Status status = Status::converged;
  std::string location = {};
  /// Empty if nothing failed.
  std::string message = {};
};

using Handler = std::function<void(const Report&)>;

}  // namespace gnomon::failure
