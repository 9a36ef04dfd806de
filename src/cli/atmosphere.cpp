#include "commands.hpp"
#include "models/atmosphere/run.hpp"
#include "run_flags.hpp"

namespace gnomon::cli {

void add_atmosphere(CLI::App& program) {
  add_run_flags(*program.add_subcommand("atmosphere", "Run a non-hydrostatic atmosphere"),
                {atmosphere::test_case_names(), atmosphere::valid_parameters(), atmosphere::run,
                 atmosphere::defaults_of});
}

}  // namespace gnomon::cli
