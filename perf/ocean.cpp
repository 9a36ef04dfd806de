// The cost of a three-stage step of the Taylor-Green vortex, and its share by kernel.
#include <CLI/CLI.hpp>
#include <gnomon/models/ocean.hpp>

#include "profile.hpp"

int main(int count, char** arguments) {  // NOLINT(bugprone-exception-escape)
  using namespace gnomon;
  std::string advection = "centred";
  int cells = 128, rounds = 5, tracers = 0;
  bool is_single = false;
  CLI::App app("Time a step of the ocean, and each of its kernels");
  app.add_option("--cells", cells, "Along each side")->check(CLI::PositiveNumber);
  app.add_option("--advection", advection)->check(CLI::IsMember({"centred", "upwind", "weno"}));
  app.add_option("--tracers", tracers, "Passive ones")->check(CLI::NonNegativeNumber);
  app.add_flag("--float", is_single, "In Float32");
  app.add_option("--rounds", rounds)->check(CLI::PositiveNumber);
  CLI11_PARSE(app, count, arguments);

  const Runtime runtime;
  const ocean::Case dyed =
      ocean::case_named("TaylorGreen")
          .extended("Dyed", [&](ocean::Setup& setup, driver::ParameterReader&) {
            setup.courant_number = 0;
            setup.diffusivity = setup.viscosity;
            for (int k = 0; k < tracers; ++k)
              setup.tracers.emplace_back(concatenate("dye_", k)).initial = setup.u.initial;
          });
  driver::RunOptions options = dyed.defaults;
  options.cells = {cells, cells, cells};
  options.advection = advection;
  options.single_precision = is_single;
  const auto definition = ocean::definition({dyed});
  perf::profile(*make_model(definition, options, definition.parameters), 1.0 / cells, rounds);
}
