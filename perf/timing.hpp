// What the benchmarks measure with: the time of work on all ranks together, and the peak of memory.
#pragma once

#include <sys/resource.h>

#include <algorithm>
#include <gnomon/core/kokkos.hpp>
#include <gnomon/core/runtime.hpp>
#include <vector>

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

/// The middle value, or of an even number the upper of the two.
inline double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return values[values.size() / 2];
}

/// The most host memory that this process has held, in KiB.
inline long peak_kibibytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss;
}

}  // namespace gnomon::perf
