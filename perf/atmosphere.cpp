// The cost of a step of the atmosphere in float, and its share by kernel.
#include <CLI/CLI.hpp>
#include <gnomon/models/atmosphere.hpp>

#include "profile.hpp"

int main(int count, char** arguments) {  // NOLINT(bugprone-exception-escape)
  gnomon::driver::RunOptions options = gnomon::atmosphere::case_named("BaroclinicWave").defaults;
  options.single_precision = true;
  options.panel_size = 16;
  options.levels = 63;
  double dt = 10, mountain = 0;
  int rounds = 10, tracers = 0;
  CLI::App app("Time a step of the atmosphere, and each of its kernels");
  app.add_option("case", options.test_case)
      ->check(CLI::IsMember({"BaroclinicWave", "HeldSuarez", "MoistAquaplanet"}));
  app.add_option("--panel-size", options.panel_size)->check(CLI::PositiveNumber);
  app.add_option("--levels", options.levels)->check(CLI::PositiveNumber);
  app.add_option("--mountain-height", mountain, "Any but 0 gives the terms for terrain");
  app.add_option("--tracers", tracers, "Passive ones")->check(CLI::NonNegativeNumber);
  app.add_option("--time-step", dt)->check(CLI::PositiveNumber);
  app.add_option("--rounds", rounds)->check(CLI::PositiveNumber);
  CLI11_PARSE(app, count, arguments);
  const gnomon::Runtime runtime;
  const auto definition = gnomon::atmosphere::definition();
  gnomon::Parameters parameters = definition.parameters;
  parameters.set("mountain_height", mountain, "--mountain-height");
  parameters.set("tracer_count", static_cast<double>(tracers), "--tracers");
  gnomon::perf::profile(*make_model(definition, options, parameters), dt, rounds);
}
