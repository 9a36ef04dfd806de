#include <gnomon/core/error.hpp>
#include <gnomon/solve/jacobian.hpp>

namespace gnomon::detail {

void check_bounded(const char* operation, const Levels& levels) {
  if (levels.is_periodic()) {
    fail(operation, ": a matrix on periodic levels has entries in its corners, so it is not a ",
         "band. Use bounded levels, or Gmres.");
  }
}

}  // namespace gnomon::detail
