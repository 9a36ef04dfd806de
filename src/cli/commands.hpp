// The program's subcommands. Each adds itself, its flags and its action to the command line.
#pragma once

#include <CLI/CLI.hpp>

namespace gnomon::cli {

void add_shallow_water(CLI::App& program);
void add_atmosphere(CLI::App& program);
void add_convert(CLI::App& program);
void add_plot(CLI::App& program);
void add_inspect(CLI::App& program);
void add_diff(CLI::App& program);
void add_info(CLI::App& program);
void add_selftest(CLI::App& program);

/// Collective, and needs a Runtime: what `gnomon plot` does for the last state in a folder.
void draw_last_state(const std::string& folder);

}  // namespace gnomon::cli
