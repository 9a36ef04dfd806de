// Models, and their cases' Setups, for tests that step a model or build its parts.
#pragma once

#include <gnomon/models/driver.hpp>
#include <map>

namespace gnomon::test {

/// Numbers for some of a model's parameters, by name.
using ParameterValues = std::map<std::string, double>;

/// A model whose parameters are its definition's, but for `values`, which are numbers or texts.
template <class Value>
std::unique_ptr<Model> model_with(const driver::ModelDefinition& definition,
                                  const driver::RunOptions& options,
                                  const std::map<std::string, Value>& values) {
  Parameters parameters = definition.parameters;
  for (const auto& [name, value] : values) parameters.set(name, value, "the test");
  return make_model(definition, options, parameters);
}

/// `complete_setup` is that of the case's own model.
template <class Case>
auto setup_of(const Case& chosen, const Parameters& parameters, const driver::RunOptions& options) {
  driver::ParameterReader read(parameters);
  return complete_setup(chosen, options, read);
}

/// A line of a model's report, as a number.
inline double number_in(const Report& lines, const std::string& name) {
  for (const auto& [own, value] : lines) {
    if (own == name) return std::stod(value);
  }
  fail("The report has no line \"", name, "\".");
}

}  // namespace gnomon::test
