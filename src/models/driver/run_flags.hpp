// The flags that describe a model's run. They are those of ClimaShallowWater.jl, and more.
#pragma once

#include <CLI/CLI.hpp>
#include <gnomon/models/driver.hpp>

namespace gnomon::driver {

/// Adds the flags to a command, and makes its action check them, read the parameter files and run.
/// It refers to `model`.
void add_run_flags(CLI::App& command, const ModelDefinition& model);

}  // namespace gnomon::driver
