// `gnomon selftest`: the first thing to run on a new machine.
#include "selftest/selftest.hpp"

#include <gnomon/core/error.hpp>
#include <gnomon/core/runtime.hpp>
#include <iostream>

#include "commands.hpp"

namespace gnomon::cli {
namespace {

bool passes(const selftest::Check& check, const char* precision) {
  // Named first, in case the kernel takes the program down.
  std::cout << precision << ", " << check.name << ": " << std::flush;
  try {
    const double error = check.error();
    const bool passed = error <= check.tolerance;
    std::cout << (passed ? "ok" : "FAILED") << " (error " << error << ")\n";
    return passed;
  } catch (const std::exception& error) {
    std::cout << "FAILED (" << error.what() << ")\n";
    return false;
  }
}

void run_selftest() {
  const Runtime runtime;
  std::cout.precision(2);
  std::cout << "backend: " << backend() << ", on " << device_name() << '\n';
  int passed = 0, failed = 0;
  const auto run = [&](const std::vector<selftest::Check>& checks, const char* precision) {
    for (const selftest::Check& check : checks) ++(passes(check, precision) ? passed : failed);
  };
  run(selftest::checks<float>(), "Float32");
  run(selftest::column_checks<float>(), "Float32");
  run(selftest::cell_checks<float>(), "Float32");
  run(selftest::checks<double>(), "Float64");
  run(selftest::column_checks<double>(), "Float64");
  run(selftest::cell_checks<double>(), "Float64");
  std::cout << passed << " passed, " << failed << " failed\n" << std::flush;
  if (failed > 0) fail("This build gives wrong answers here. Do not trust its results.");
}

}  // namespace

void add_selftest(CLI::App& program) {
  program.add_subcommand("selftest", "Check every kind of kernel against known answers")
      ->callback(run_selftest);
}

}  // namespace gnomon::cli
