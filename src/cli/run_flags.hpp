// The flags that describe a model's run. They are those of ClimaShallowWater.jl.
#pragma once

#include <CLI/CLI.hpp>
#include <functional>

#include "models/driver/run_options.hpp"

namespace gnomon::cli {

/// The sizes and times of a case, for a model with levels.
using CaseDefaults = std::function<driver::RunOptions(const std::string& test_case)>;

/// Adds the flags to a command, and makes its action check them and call `run`. The first of the
/// test cases is the default.
void add_run_flags(CLI::App& command, const std::vector<std::string>& test_cases,
                   const std::function<void(const driver::RunOptions&)>& run,
                   const CaseDefaults& defaults_of = {});

}  // namespace gnomon::cli
