// From a ModelDefinition to a Model.
#pragma once

#include <gnomon/models/driver.hpp>

namespace gnomon::driver {

/// Throws if a part is missing, or the cases do not go together.
void check_definition(const ModelDefinition& model);

/// Leaves in `parameters` those that the model used, defaults too. `restart` may be null.
std::unique_ptr<Model> build_model(const ModelDefinition& definition, const RunOptions& options,
                                   Parameters& parameters, const Communicator& comm,
                                   const StateFile* restart);

}  // namespace gnomon::driver
