#include <CLI/CLI.hpp>
#include <cstdlib>
#include <gnomon/core/runtime.hpp>

#include "measure.hpp"
#include "triad.hpp"

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  benchmark::Initialize(&argc, argv);
  CLI::App program("Time each kernel against a triad. Google Benchmark's flags work too");
  program.add_option("--scale", gnomon::perf::panel_scale, "Multiplies the operators' panel sizes")
      ->check(CLI::PositiveNumber);
  CLI11_PARSE(program, argc, argv);
  setenv("KOKKOS_DISABLE_WARNINGS", "1", 0);
  const gnomon::Runtime runtime;
  benchmark::AddCustomContext("backend", gnomon::backend());
  benchmark::AddCustomContext("threads", std::to_string(gnomon::concurrency()));
  benchmark::RunSpecifiedBenchmarks();
  gnomon::perf::release_triad();
}
