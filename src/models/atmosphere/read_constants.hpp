// The atmosphere's physical constants as parameters of a run.
#pragma once

#include <gnomon/models/atmosphere/constants.hpp>
#include <gnomon/models/parameter_reader.hpp>

namespace gnomon::atmosphere {

/// Makes every constant a valid parameter.
void allow_constants(Parameters& parameters);

/// Sets the constant of each scheme that has one of that name.
void set_constant(Constants& constants, const std::string& name, double value);

/// Reads and checks one group of constants: "air", "ice", or a member of Constants by its name.
/// Those that were not given keep their values. If it throws, none has changed.
void read_constants(driver::ParameterReader& read, Constants& constants, const std::string& group);

}  // namespace gnomon::atmosphere
