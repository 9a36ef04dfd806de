// What the `main` of each of our programs does round its own flags.
#pragma once

#include <CLI/CLI.hpp>
#include <functional>

namespace gnomon::driver {

/// Starts MPI, lets `define` give the program its flags and its action, and parses the command
/// line. Returns the exit status, having printed any error once. Lost output is one.
int run_command_line(int argc, char** argv, const std::function<void(CLI::App&)>& define,
                     int failure_status = 1);

}  // namespace gnomon::driver
