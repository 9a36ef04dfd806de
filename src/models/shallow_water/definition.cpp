#include "definition.hpp"

#include "test_cases.hpp"

namespace gnomon::shallow_water {

driver::ModelDefinition definition(const std::vector<Case>& offered) {
  const auto build = [](const Case& chosen, const driver::Inputs& inputs) {
    const driver::RunOptions& options = inputs.options;
    const bool single = options.single_precision;
    const auto make = options.poly_nodes == 4
                          ? (single ? make_shallow_water<float, 4> : make_shallow_water<double, 4>)
                      : single ? make_shallow_water<float, dynamic>
                               : make_shallow_water<double, dynamic>;
    return make(complete_setup(chosen, options, inputs.parameters), inputs);
  };
  driver::ModelDefinition model =
      extension::definition_of("shallow-water", offered, valid_parameters(), build);
  model.has_compat = true;
  for (driver::RunOptions& options : model.cases) {
    if (options.method.empty()) options.method = "cg";
  }
  return model;
}

}  // namespace gnomon::shallow_water
