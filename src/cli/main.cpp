// The `gnomon` program. A model or the self-test is a program of its own beside this one, so that
// each is built only when it is wanted.
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <gnomon/core/error.hpp>
#include <gnomon/core/runtime.hpp>

#include "commands.hpp"
#include "models/driver/command_line.hpp"
#include "models/driver/output_folder.hpp"
#include "models/driver/tool_commands.hpp"

namespace gnomon::cli {
namespace {

struct Sibling {
  const char *command, *help, *target;
};

constexpr Sibling siblings[] = {
    {"shallow-water", "Run shallow water on the cubed sphere", "gnomon-shallow-water"},
    {"atmosphere", "Run a non-hydrostatic atmosphere", "gnomon-atmosphere"},
    {"ocean", "Run a non-hydrostatic ocean on a C grid", "gnomon-ocean"},
    {"selftest", "Check every kind of kernel against known answers", "gnomon-selftest"}};

// Becomes that program, under that name, before MPI starts. It returns only if that fails, with the
// reason.
std::string become(const Sibling& sibling, std::string name, char** argv) {
  std::error_code unknown;
  const std::filesystem::path path =
      std::filesystem::read_symlink("/proc/self/exe", unknown).replace_filename(sibling.target);
  char* const own_name = std::exchange(argv[0], name.data());
  execv(path.c_str(), argv);
  argv[0] = own_name;
  if (errno != ENOENT) return concatenate("Cannot run ", path, ": ", std::strerror(errno), ".");
  return concatenate("This Gnomon was built without `", name, "`. In the source tree, run ",
                     "`cmake/bootstrap run ", sibling.command, "`, or build the target ",
                     sibling.target, " and install again.");
}

// That of the first state among the arguments, which have yet to be parsed.
std::optional<std::string> model_of_state(int argc, char** argv) {
  for (int k = 2; k < argc; ++k) {
    try {
      return StateFile(driver::states_at(argv[k]).back()).info().note("model");
    } catch (const std::exception&) {
      continue;
    }
  }
  return std::nullopt;
}

void add_commands(CLI::App& program) {
  program.name("gnomon");
  program.description("Models of weather, climate and the ocean, on Kokkos");
  program.set_version_flag("--version", "gnomon " + version());
  program.require_subcommand(1);
  for (const Sibling& sibling : siblings) {
    program.add_subcommand(sibling.command, sibling.help)->callback([&] {
      fail("Put the command first, as in `gnomon ", sibling.command, " --help`.");
    });
  }
  driver::add_convert(program, nullptr);
  driver::add_plot(program, nullptr);
  add_inspect(program);
  add_diff(program);
  add_info(program);
}

}  // namespace
}  // namespace gnomon::cli

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  using namespace gnomon;
  for (const cli::Sibling& sibling : cli::siblings) {
    if (argc < 2 || std::strcmp(argv[1], sibling.command) != 0) continue;
    const std::string reason =
        cli::become(sibling, concatenate("gnomon ", sibling.command), argv + 1);
    return driver::run_command_line(1, argv, [&](CLI::App&) { fail(reason); });
  }
  // Only a model's program has its diagnostics. Without that, the stored fields are still here.
  if (argc > 1 && driver::is_tool_command(argv[1])) {
    const std::optional<std::string> model = cli::model_of_state(argc, argv);
    for (const cli::Sibling& sibling : cli::siblings) {
      if (model == sibling.command && model != "selftest") cli::become(sibling, "gnomon", argv);
    }
  }
  // For `diff`, 1 means that the states differ.
  const bool is_diff = argc > 1 && std::strcmp(argv[1], "diff") == 0;
  return driver::run_command_line(argc, argv, cli::add_commands, is_diff ? 2 : 1);
}
