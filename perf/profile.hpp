// The cost of a model's step, and its share by kernel.
#pragma once

#include <gnomon/models/model.hpp>

namespace gnomon::perf {

/// Prints the process's memory and the best of so many rounds, for each point of the first field.
void profile(Model& model, double dt, int rounds);

}  // namespace gnomon::perf
