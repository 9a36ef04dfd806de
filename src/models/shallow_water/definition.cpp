#include "definition.hpp"

#include "test_cases.hpp"

namespace gnomon::shallow_water {

driver::ModelDefinition definition(const std::vector<Case>& offered) {
  const auto build = [offered](const driver::Inputs& inputs) {
    const driver::RunOptions& options = inputs.options;
    const Setup setup = complete_setup(extension::case_named(offered, options.test_case), options,
                                       inputs.parameters);
    const bool single = options.single_precision;
    const auto make = options.poly_nodes == 4
                          ? (single ? make_shallow_water<float, 4> : make_shallow_water<double, 4>)
                      : single ? make_shallow_water<float, dynamic>
                               : make_shallow_water<double, dynamic>;
    return make(setup, inputs);
  };
  std::vector<driver::RunOptions> defaults = extension::defaults_of(offered);
  for (driver::RunOptions& options : defaults) {
    if (options.method.empty()) options.method = "cg";
  }
  return {"shallow-water", defaults, build, valid_parameters(), true};
}

}  // namespace gnomon::shallow_water
