// `gnomon atmosphere`: from the options to the last line of the report.
#pragma once

#include "test_case.hpp"

namespace gnomon::atmosphere {

void run(const driver::RunOptions& options, const Parameters& parameters);

}  // namespace gnomon::atmosphere
