#include <benchmark/benchmark.h>

#include <cstdlib>
#include <gnomon/core/runtime.hpp>

#include "triad.hpp"

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  setenv("KOKKOS_DISABLE_WARNINGS", "1", 0);
  const gnomon::Runtime runtime;
  benchmark::AddCustomContext("backend", gnomon::backend());
  benchmark::AddCustomContext("threads", std::to_string(gnomon::concurrency()));
  benchmark::RunSpecifiedBenchmarks();
  gnomon::perf::release_triad();
}
