// A run of any model, from building it to the last line of its report.
#pragma once

#include "run.hpp"

namespace gnomon::driver {

/// Collective.
void simulate(Run run);

}  // namespace gnomon::driver
