// A non-hydrostatic Boussinesq ocean on a C grid. Link Gnomon::ocean.
#pragma once

#include <gnomon/models/ocean/setup.hpp>

namespace gnomon::ocean {

/// A named experiment: its default sizes and times, and what it makes of the Setup.
using Case = extension::Case<Setup>;

/// The cases of `gnomon ocean`.
std::vector<Case> cases();
/// The case of `gnomon ocean` with that name. Throws, listing the names, if there is none.
Case case_named(const std::string& name);

/// The ocean with these cases, for `driver::run_program` or `driver::make_model`.
driver::ModelDefinition definition(const std::vector<Case>& offered = cases());

}  // namespace gnomon::ocean
