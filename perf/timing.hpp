// Timing work on all ranks together.
#pragma once

#include <algorithm>
#include <gnomon/core/kokkos.hpp>
#include <gnomon/core/runtime.hpp>

namespace gnomon::perf {

/// The seconds that the best of three runs takes. More follow until `budget` seconds have passed.
inline double best_seconds(const std::function<void()>& work, double budget = 0) {
  const Communicator world = Communicator::world();
  const Kokkos::Timer all;
  double best = HUGE_VAL;
  fence();
  for (int run = 0; world.any(run < 3 || all.seconds() < budget); ++run) {
    const Kokkos::Timer timer;
    work();
    fence();
    world.any(false);  // waits for the slowest rank
    best = std::min(best, timer.seconds());
  }
  return best;
}

}  // namespace gnomon::perf
