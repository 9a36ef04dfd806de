// How often a run waits for its device.
#pragma once

#include <gnomon/core/kokkos.hpp>
#include <gnomon/core/runtime.hpp>

namespace gnomon::driver {

/// A GPU stands idle from each wait until the host has launched again.
inline Index steps_between_waits() {
  static const Index steps = backend() == "CUDA" || backend() == "HIP" ? 32 : 1;
  return steps;
}

}  // namespace gnomon::driver
