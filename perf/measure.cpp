#include "measure.hpp"

#include <benchmark/benchmark.h>

#include "machine.hpp"
#include "timing.hpp"

namespace gnomon::perf {
namespace {

template <class T>
void measure(benchmark::State& state, const std::function<Work()>& prepare) {
  const Kokkos::Timer setup;
  const Work work = prepare();
  state.counters["setup_ms"] = 1e3 * setup.seconds();
  // The ranks have even shares, so the whole runs that many times as fast as one.
  const double ranks = Communicator::world().size(), ns = 1e9 / ranks;
  state.counters["triad_ns"] = ns * 3 * sizeof(double) * triad_seconds_per_byte();
  state.counters["peak_gflops"] = 1 / (ns * peak_seconds_per_operation<T>());
  double seconds = 0;
  while (state.KeepRunning()) state.SetIterationTime(seconds = best_seconds(work.run, 0.3));
  state.counters["nodes"] = ranks * static_cast<double>(work.nodes);
  state.counters["ns_per_node"] = ns * seconds / static_cast<double>(work.nodes);
  state.counters["bytes_per_node"] = work.needs.scalars * sizeof(T);
  state.counters["share_of_triad"] = state.counters["bytes_per_node"] * state.counters["triad_ns"] /
                                     (3 * sizeof(double) * state.counters["ns_per_node"]);
  state.counters["operations_per_node"] = work.needs.operations;
}

}  // namespace

template <class T>
void add_benchmark(const std::string& name, const std::function<Work()>& prepare) {
  const std::string whole = name + (sizeof(T) == 4 ? "/Float32" : "/Float64");
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library keeps what it registers
  benchmark::RegisterBenchmark(whole.c_str(), measure<T>, prepare)
      ->Iterations(1)
      ->UseManualTime()
      ->Unit(benchmark::kMillisecond);
}

template void add_benchmark<float>(const std::string&, const std::function<Work()>&);
template void add_benchmark<double>(const std::string&, const std::function<Work()>&);

}  // namespace gnomon::perf
