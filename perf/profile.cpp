#include "profile.hpp"

#include <cstdio>
#include <map>
#include <utility>

#include "machine.hpp"
#include "timing.hpp"

namespace gnomon::perf {
namespace {

struct Cost {
  double seconds = 0, best = HUGE_VAL;
  int launches = 0;
};

std::map<std::string, Cost> costs;
Cost* running = nullptr;
Kokkos::Timer since_launch;

void start_timing_kernels() {
  namespace tools = Kokkos::Tools::Experimental;
  const auto begin = [](const char* name, std::uint32_t, std::uint64_t*) {
    running = &costs[name];
    ++running->launches;
    since_launch.reset();
  };
  const auto end = [](std::uint64_t) {
    Kokkos::fence();
    running->seconds += since_launch.seconds();
  };
  tools::set_begin_parallel_for_callback(begin);
  tools::set_end_parallel_for_callback(end);
  tools::set_begin_parallel_reduce_callback(begin);
  tools::set_end_parallel_reduce_callback(end);
}

}  // namespace

void profile(Model& model, double dt, int rounds) {
  const auto points = static_cast<double>(model.state().front().total_node_count());
  model.step(0, dt);
  std::printf("bytes per point: %.0f\n", 1024 * static_cast<double>(peak_kibibytes()) / points);

  double step = HUGE_VAL, triad = HUGE_VAL;
  for (int round = 0; round < rounds; ++round) {
    triad = std::min(triad, 3 * sizeof(double) * 1e9 * triad_seconds_per_byte());
    const Kokkos::Timer timer;
    model.step(0, dt);
    Kokkos::fence();
    step = std::min(step, timer.seconds());
  }
  release_triad();
  std::printf("ns per point per step: %.3g\ntriad ns per element: %.3g\nstep over triad: %.1f\n",
              1e9 * step / points, triad, 1e9 * step / points / triad);

  start_timing_kernels();
  for (int round = 0; round < rounds; ++round) {
    model.step(0, dt);
    for (auto& [name, cost] : costs)
      cost.best = std::min(cost.best, std::exchange(cost.seconds, 0));
  }
  std::printf("\nns/point  launches  kernel\n");
  for (const auto& [name, cost] : costs) {
    std::printf("%8.3g  %8d  %s\n", 1e9 * cost.best / points, cost.launches / rounds, name.c_str());
  }
  model.watch(0);
  if (model.fault()) fail("The state is not finite, so these are not the times of a sound run.");
}

}  // namespace gnomon::perf
