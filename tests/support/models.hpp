// The Setups of our models' cases, for tests that build parts of a model.
#pragma once

#include <gnomon/models/driver.hpp>

namespace gnomon::test {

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
