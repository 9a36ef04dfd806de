// From a case and its parameters to a Model.
#pragma once

#include <gnomon/models/ocean.hpp>

namespace gnomon::ocean {

/// The case's setup, with the parameters that every case takes. Throws if it makes no sense.
Setup complete_setup(const Case& chosen, const driver::RunOptions& options,
                     driver::ParameterReader& read);
Parameters valid_parameters();

/// Collective. Defined in model.cpp, which is compiled once for each precision.
template <class T>
std::unique_ptr<Model> make_ocean(const Setup& setup, const Communicator& comm);

}  // namespace gnomon::ocean
