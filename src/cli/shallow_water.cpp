#include "commands.hpp"
#include "models/shallow_water/run.hpp"
#include "run_flags.hpp"

namespace gnomon::cli {

void add_shallow_water(CLI::App& program) {
  add_run_flags(
      *program.add_subcommand("shallow-water", "Run shallow water on the cubed sphere"),
      {shallow_water::test_case_names(), shallow_water::valid_parameters(), shallow_water::run});
}

}  // namespace gnomon::cli
