// `gnomon selftest`: the first thing to run on a new machine.
#include <gnomon/core/error.hpp>
#include <gnomon/core/runtime.hpp>
#include <iostream>
#include <sstream>

#include "models/driver/command_line.hpp"
#include "selftest.hpp"

namespace gnomon::selftest {
namespace {

// Every rank runs every check, which fails if it does on any of them.
bool passes(const Check& check, const char* precision, const Communicator& comm) {
  // Named first, in case the kernel takes the program down.
  std::cout << precision << ", " << check.name << ": " << std::flush;
  bool passed = false;
  std::ostringstream finding;
  finding.precision(2);
  try {
    const double error = check.error();
    passed = error <= check.tolerance;
    finding << "error " << error;
  } catch (const std::exception& error) {
    finding << error.what();
  }
  const bool failed = comm.any(!passed);
  std::cout << (failed ? "FAILED (" : "ok (")
            << (failed && passed ? "on another rank" : finding.str()) << ")\n";
  return !failed;
}

void run_selftest() {
  const Runtime runtime;
  if (!runtime.comm().is_root()) std::cout.setstate(std::ios::badbit);
  std::cout << "backend: " << backend() << ", on " << device_name() << '\n';
  int passed = 0, failed = 0;
  const auto run = [&](const std::vector<Check>& checks, const char* precision) {
    for (const Check& check : checks)
      ++(passes(check, precision, runtime.comm()) ? passed : failed);
  };
  run(checks<float>(), "Float32");
  run(column_checks<float>(), "Float32");
  run(cell_checks<float>(), "Float32");
  run(checks<double>(), "Float64");
  run(column_checks<double>(), "Float64");
  run(cell_checks<double>(), "Float64");
  std::cout << passed << " passed, " << failed << " failed\n" << std::flush;
  if (failed > 0) fail("This build gives wrong answers here. Do not trust its results.");
}

}  // namespace
}  // namespace gnomon::selftest

int main(int argc, char** argv) {
  return gnomon::driver::run_command_line(argc, argv, [](CLI::App& program) {
    program.description("Check every kind of kernel against known answers");
    program.callback(gnomon::selftest::run_selftest);
  });
}
