#include <benchmark/benchmark.h>

#include <CLI/CLI.hpp>
#include <cstdlib>
#include <gnomon/core/runtime.hpp>
#include <iostream>

#include "machine.hpp"
#include "measure.hpp"

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  benchmark::Initialize(&argc, argv);
  CLI::App program("Time each kernel; perf/table sums this up. Google Benchmark's flags work too");
  program
      .add_option("--scale", gnomon::perf::scale, "Multiplies the size along each horizontal side")
      ->check(CLI::PositiveNumber);
  CLI11_PARSE(program, argc, argv);
  setenv("KOKKOS_DISABLE_WARNINGS", "1", 0);
  const gnomon::Runtime runtime;
  if (!runtime.comm().is_root()) std::cout.setstate(std::ios::badbit);
  benchmark::AddCustomContext("backend", gnomon::backend());
  benchmark::AddCustomContext("threads", std::to_string(gnomon::concurrency()));
  benchmark::AddCustomContext("device", gnomon::device_name());
  benchmark::RunSpecifiedBenchmarks();
  gnomon::perf::last_fields.reset();
  gnomon::perf::release_triad();
}
