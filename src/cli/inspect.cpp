// `gnomon inspect`: what a state holds.
#include <gnomon/io/state_tools.hpp>
#include <iostream>

#include "commands.hpp"

namespace gnomon::cli {

void add_inspect(CLI::App& program) {
  CLI::App& command = *program.add_subcommand(
      "inspect", "Check a state, and print its spaces and fields with their min, mean and max");
  const auto path = std::make_shared<std::string>();
  command.add_option("state", *path, "A state in either format")->type_name("FILE")->required();
  command.callback([=] {
    Communicator::world().on_root([&] {
      const StateFile state(*path);
      state.verify();
      std::cout << state << '\n';
    });
  });
}

}  // namespace gnomon::cli
