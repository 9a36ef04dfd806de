// From a case and its parameters to a Setup.
#pragma once

#include <gnomon/models/shallow_water.hpp>

namespace gnomon::shallow_water {

/// An empty set that accepts the parameters of every case.
Parameters valid_parameters();

/// A case's Setup, with the parameters that every case takes. Throws if no model can be made of it.
Setup complete_setup(const Case& chosen, const driver::RunOptions& options,
                     driver::ParameterReader& read);

}  // namespace gnomon::shallow_water
