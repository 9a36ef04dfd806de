// The `gnomon` program: it reads the command line, runs a subcommand and reports what goes wrong.
#include <csignal>
#include <cstdlib>
#include <gnomon/core/error.hpp>
#include <gnomon/core/names.hpp>
#include <gnomon/core/runtime.hpp>
#include <iostream>

#include "commands.hpp"
#include "models/driver/stop_signals.hpp"

namespace {

using gnomon::concatenate;

// Why the first word that the command line has no place for is wrong, or "" if there is none.
std::string explain_leftovers(const CLI::App& program) {
  const CLI::App* command = &program;
  if (program.remaining().empty() && !program.get_subcommands().empty()) {
    command = program.get_subcommands().front();
  }
  const std::vector<std::string> words = command->remaining();
  if (words.empty()) return "";
  const std::string& word = words.front();
  std::vector<std::string> names;
  if (word.rfind('-', 0) == 0) {
    for (const CLI::Option* option : command->get_options()) {
      for (const std::string& name : option->get_lnames()) names.push_back("--" + name);
    }
    const std::string flag = word.substr(0, word.find('='));
    return concatenate("Unknown flag ", flag, ". ", gnomon::suggest_name(flag, names),
                       command == &program ? " A command's flags go after its name." : "");
  }
  if (command != &program) return concatenate("Unexpected argument \"", word, "\".");
  for (const CLI::App* known : program.get_subcommands({})) names.push_back(known->get_name());
  return concatenate("Unknown command \"", word, "\". ", gnomon::suggest_name(word, names));
}

int run(int argc, char** argv) {
  CLI::App program("Spectral-element models on Kokkos", "gnomon");
  program.set_version_flag("--version", "gnomon " + gnomon::version());
  program.require_subcommand(1);
  gnomon::cli::add_shallow_water(program);
  gnomon::cli::add_atmosphere(program);
  gnomon::cli::add_convert(program);
  gnomon::cli::add_plot(program);
  gnomon::cli::add_inspect(program);
  gnomon::cli::add_diff(program);
  gnomon::cli::add_info(program);
  gnomon::cli::add_selftest(program);
  const bool is_root = gnomon::Communicator::world().is_root();
  try {
    program.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return is_root ? program.exit(request) : 0;
  } catch (const CLI::RuntimeError& status) {
    return status.get_exit_code();
  } catch (const CLI::ParseError& error) {
    const std::string leftovers = explain_leftovers(program);
    if (argc == 1 && is_root) std::cerr << program.help();
    gnomon::report_error((leftovers.empty() ? error.what() + std::string(".") : leftovers) +
                         " See --help.");
    return 2;
  }
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  // Kokkos would advise on thread binding in every run; docs/performance.md does that once.
  setenv("KOKKOS_DISABLE_WARNINGS", "1", 0);
  // A file past the size limit then fails to be written, with a message, as on a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  // These parts of Open MPI serve shared file pointers, which HDF5 never uses. They leave files
  // of their own behind, and overrun a buffer on a long path.
  setenv("OMPI_MCA_sharedfp", "^lockedfile,individual", 0);
  // Before MPI, which takes long to start on a large machine.
  const std::string_view command = argc > 1 ? argv[1] : "";
  if (command == "shallow-water" || command == "atmosphere") gnomon::driver::catch_stop_signals();
  try {
    const gnomon::MpiRuntime mpi;
    return run(argc, argv);
  } catch (const std::exception& error) {
    gnomon::report_error(error.what());
    return 1;
  }
}
