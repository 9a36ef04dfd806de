// `gnomon diff`: how two states differ. As with diff, 1 means that they do, and 2 trouble.
#include <gnomon/io/state_tools.hpp>
#include <iostream>

#include "commands.hpp"

namespace gnomon::cli {
namespace {

struct DiffRequest {
  std::string first, second;
  double tolerance = 0;
};

bool differ(const DiffRequest& request) {
  if (!(request.tolerance >= 0 && request.tolerance < 1e300))
    fail("--tolerance takes a finite number, 0 or more.");
  const std::vector<StateDifference> found =
      compare_states(StateFile(request.first), StateFile(request.second));
  for (const StateDifference& difference : found)
    std::cout << difference.name << ": " << difference.description << '\n';
  const bool is_past = !found.empty() && !(found.front().relative <= request.tolerance);
  if (!is_past) std::cout << (found.empty() ? "no differences\n" : "all within the tolerance\n");
  return is_past;
}

}  // namespace

void add_diff(CLI::App& program) {
  CLI::App& command = *program.add_subcommand(
      "diff", "Print the largest differences between two states; exit with 1 if there are any");
  const auto request = std::make_shared<DiffRequest>();
  command.add_option("first", request->first, "A state in either format")
      ->type_name("FILE")
      ->required();
  command.add_option("second", request->second, "Another")->type_name("FILE")->required();
  command
      .add_option("--tolerance", request->tolerance,
                  "Allow differences up to this fraction of a field's largest magnitude")
      ->type_name("X");
  command.callback([=] {
    bool they_differ = false;
    Communicator::world().on_root([&] { they_differ = differ(*request); });
    if (they_differ) throw CLI::RuntimeError(1);
  });
}

}  // namespace gnomon::cli
