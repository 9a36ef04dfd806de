// `gnomon shallow-water`: from the options to the last line of the report.
#pragma once

#include "models/driver/run.hpp"
#include "test_cases.hpp"

namespace gnomon::shallow_water {

void run(const driver::RunOptions& options, const Parameters& parameters);

/// Defined in simulate.cpp, which is compiled once for each pair of arguments.
template <class Real, int Nq>
void simulate(const driver::Run& run, const TestCase& test);

}  // namespace gnomon::shallow_water
