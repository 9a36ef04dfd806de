// The lines of a report that every model has.
#pragma once

#include "integrate.hpp"

namespace gnomon::driver {

/// The case, and what it runs on.
void report_machine(const Run& run);
void report_timeline(const Run& run, const Timeline& timeline);
/// `nodes` counts those of all ranks.
void report_speed(const Effort& effort, double nodes);

}  // namespace gnomon::driver
