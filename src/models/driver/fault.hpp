// Where and when a model's state first went wrong.
#pragma once

#include <gnomon/core/kokkos.hpp>
#include <string>

namespace gnomon::driver {

struct Fault {
  Index step;
  std::string place;
};

}  // namespace gnomon::driver
