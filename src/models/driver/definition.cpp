#include "definition.hpp"

#include <gnomon/core/names.hpp>

#include "ensemble.hpp"
#include "names_of.hpp"
#include "record.hpp"
#include "start_date.hpp"

namespace gnomon::driver {
namespace {

void check_follows(const Model& model, const std::string& name, const RunOptions& options) {
  if (model.state().empty())
    fail("The model ", name, " has no state. Call add_state for each field.");
  const AnyField& first = model.state().front();
  if (first.is_single_precision() != options.single_precision) {
    fail("The model ", name, " was asked for ", options.single_precision ? "Float32" : "Float64",
         ", but built its state in the other precision. Use --float-type ",
         options.single_precision ? "Float64." : "Float32.");
  }
}

}  // namespace

std::size_t case_index(const std::vector<RunOptions>& cases, const std::string& name) {
  for (std::size_t k = 0; k < cases.size(); ++k) {
    if (cases[k].test_case == name) return k;
  }
  fail("There is no test case \"", name,
       "\". Choose from: ", join_names(names_of(cases, &RunOptions::test_case)), ".");
}

std::vector<std::string> ModelDefinition::case_names() const {
  return names_of(cases, &RunOptions::test_case);
}

RunOptions ModelDefinition::defaults(const std::string& test_case) const {
  return cases[case_index(cases, test_case)];
}

void check_definition(const ModelDefinition& model) {
  if (model.name.empty() || model.cases.empty() || !model.build)
    fail("A ModelDefinition needs a name, at least one case, and a function that builds it.");
  std::vector<std::string> seen;
  for (const RunOptions& one : model.cases) {
    const auto is_namesake = [&](const std::string& name) {
      return same_name(name, one.test_case);
    };
    if (one.test_case.empty() || std::any_of(seen.begin(), seen.end(), is_namesake))
      fail("Each case of ", model.name, " needs a name of its own, not \"", one.test_case, "\".");
    if ((one.levels > 0) != model.has_levels() || (one.levels > 0 && !(one.z_top > 0))) {
      fail("Give every case of ", model.name, " its levels and a positive z_top, or none of them. ",
           one.test_case, " has ", one.levels, " levels up to ", one.z_top, ".");
    }
    const bool has_cells = *std::min_element(one.cells.begin(), one.cells.end()) > 0;
    if (has_cells != model.has_cells() || (has_cells && one.levels > 0) ||
        one.advection.empty() != model.cases[0].advection.empty()) {
      fail("Give every case of ", model.name,
           " three counts of cells and no levels, or none of them its cells; ",
           "and likewise its advection. ", one.test_case, " differs.");
    }
    seen.push_back(one.test_case);
  }
}

std::unique_ptr<Model> build_model(const ModelDefinition& definition, const RunOptions& options,
                                   Parameters& parameters, const Communicator& comm,
                                   const StateFile* restart) {
  const Parameters& presets = definition.parameters;
  for (const std::string& name : presets.given()) {
    if (parameters.kind(name) && !parameters.has(name))
      parameters.set(name, presets.text(name), presets.source(name));
  }
  ParameterReader read(parameters, comm);
  std::unique_ptr<Model> model = definition.build({options, read, comm, restart});
  if (!model) fail("The definition of ", definition.name, " built no model.");
  check_follows(*model, definition.name, options);
  if (!model->start_date() && parameters.kind(start_date_key))
    model->set_start_date(given_start_date(read));
  parameters = read.finish(options.test_case, presets);
  if (restart != nullptr) warn_of_new_defaults(parameters, *restart);
  return model;
}

std::unique_ptr<Model> make_model(const ModelDefinition& definition, const RunOptions& options,
                                  const Parameters& parameters, const Communicator& comm) {
  check_definition(definition);
  if (!options.restart.empty()) {
    fail("make_model starts from the case's initial state. Leave out `restart`, and then call the ",
         "model's read() with \"", options.restart, "\".");
  }
  Parameters used = parameters;
  std::unique_ptr<Model> model = build_model(definition, options, used, comm, nullptr);
  model->check_initial_state("the options and the parameters");
  perturb_for_ensemble(*model, options, nullptr);
  model->start_budgets();
  return model;
}

}  // namespace gnomon::driver
