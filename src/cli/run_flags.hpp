// The flags that describe a model's run. They are those of ClimaShallowWater.jl, and more.
#pragma once

#include <CLI/CLI.hpp>
#include <functional>
#include <gnomon/io/parameters.hpp>

#include "models/driver/run_options.hpp"

namespace gnomon::cli {

struct ModelCommand {
  std::vector<std::string> test_cases;  ///< the first is the default
  Parameters valid;
  /// It gets the model's own parameters that files give.
  std::function<void(const driver::RunOptions&, const Parameters&)> run;
  /// The sizes and times of a case, for a model with levels.
  std::function<driver::RunOptions(const std::string& test_case)> defaults_of = {};

  bool has_levels() const { return static_cast<bool>(defaults_of); }
};

/// Adds the flags to a command, and makes its action check them, read the parameter files and run.
void add_run_flags(CLI::App& command, const ModelCommand& model);

}  // namespace gnomon::cli
