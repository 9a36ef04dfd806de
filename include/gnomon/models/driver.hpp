// What makes a program of a Model: flags, parameter files, progress, output, restarts, signals and
// ranks.
#pragma once

#include <gnomon/models/model.hpp>
#include <gnomon/models/parameter_reader.hpp>
#include <gnomon/models/run_options.hpp>

namespace gnomon::driver {

/// What a model is built from.
struct Inputs {
  const RunOptions& options;  ///< The run's case, sizes and precision.
  /// The run's parameters. What the model reads from here goes into the run's records, and so into
  /// its restarts.
  ParameterReader& parameters;
  /// The ranks to spread its space over.
  Communicator comm;
  /// The file that the driver will read the state from, or null for a new run.
  const StateFile* restart = nullptr;
};

/// A kind of model, as the driver needs to know it.
struct ModelDefinition {
  /// The model's name. States carry it, so that no other model restarts from them.
  std::string name;
  /// The name and the defaults of each case. The first runs if none is named. If it has `levels`,
  /// the model gets the flags for those. If it has `cells`, that flag takes the place of those for
  /// elements.
  std::vector<RunOptions> cases;
  /// Makes the model in the initial state of its case. It is collective.
  std::function<std::unique_ptr<Model>(const Inputs&)> build;
  /// The names that the model accepts as parameters. Any that are set here are defaults, which
  /// files override.
  Parameters parameters = Parameters();
  /// Whether it follows ClimaShallowWater.jl: it then takes `--compat`, and restarts from any state
  /// on a sphere.
  bool has_compat = false;

  /// Whether its cases have levels over their elements.
  bool has_levels() const { return cases.at(0).levels > 0; }
  /// Whether its cases are on a rectilinear grid.
  bool has_cells() const { return cases.at(0).cells[0] > 0; }
  /// The names of its cases, in their order.
  std::vector<std::string> case_names() const;
  /// The defaults of a case. Throws, listing the names, if there is no such case.
  RunOptions defaults(const std::string& test_case) const;
};

/// Collective, and needs a Runtime: builds a model to step in a program of your own. Warns of
/// given parameters that its case does not use.
std::unique_ptr<Model> make_model(const ModelDefinition& definition, const RunOptions& options,
                                  const Parameters& parameters,
                                  const Communicator& comm = Communicator::world());

/// Collective, and needs a Runtime: builds a model with the definition's own parameters.
inline std::unique_ptr<Model> make_model(const ModelDefinition& definition,
                                         const RunOptions& options) {
  return make_model(definition, options, definition.parameters);
}

/// The whole of a `main`: starts MPI and Kokkos, runs the model as the command line says, and
/// returns the exit status. It prints any error, and throws none.
int run_program(const ModelDefinition& definition, int argc, char** argv);

}  // namespace gnomon::driver
