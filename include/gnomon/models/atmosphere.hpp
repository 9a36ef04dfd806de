// The non-hydrostatic atmosphere. Link Gnomon::atmosphere.
#pragma once

#include <gnomon/models/atmosphere/setup.hpp>

namespace gnomon::atmosphere {

/// A named experiment: its default sizes and times, and what it makes of the Setup.
using Case = extension::Case<Setup>;

/// The cases of `gnomon atmosphere`.
std::vector<Case> cases();
/// The case of `gnomon atmosphere` with that name. Throws, listing the names, if there is none.
Case case_named(const std::string& name);

/// The atmosphere with these cases, for `driver::run_program` or `driver::make_model`.
driver::ModelDefinition definition(const std::vector<Case>& offered = cases());

}  // namespace gnomon::atmosphere
