#include "measure.hpp"

#include <algorithm>
#include <gnomon/core/runtime.hpp>

#include "triad.hpp"

namespace gnomon::perf {

void measure(benchmark::State& state, Index nodes, double bytes_per_node,
             const std::function<void()>& work) {
  const double seconds_per_byte = triad_seconds_per_byte();
  work();
  fence();
  double best = 1e9;
  while (state.KeepRunning()) {
    const Kokkos::Timer timer;
    work();
    fence();
    best = std::min(best, timer.seconds());
  }
  const double per_node = best / static_cast<double>(nodes);
  state.counters["ns_per_node"] = 1e9 * per_node;
  state.counters["bytes_per_node"] = bytes_per_node;
  state.counters["floors"] = per_node / (bytes_per_node * seconds_per_byte);
  state.counters["triad_ns"] = 1e9 * seconds_per_byte * 3 * sizeof(double);
}

}  // namespace gnomon::perf
