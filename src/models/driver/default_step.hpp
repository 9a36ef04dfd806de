// The step of a run that was given none.
#pragma once

#include <gnomon/models/run_options.hpp>

namespace gnomon::driver {

/// The share of the stability limit that a chosen step may take. The limit holds for the initial
/// state, and the rest is for winds and waves that grow from it.
constexpr double safe_share_of_limit = 0.8;

/// Where a run's step is from. Only one that was typed as a number may be unstable.
enum class StepChoice { typed, automatic, by_default };

StepChoice step_choice_of(const RunOptions& typed);

/// The longest step of two digits that is well within the limit, and that divides an hour or is a
/// whole number of hours. So outputs and ends at round times fall on whole steps.
double round_stable_step(double stability_limit);

struct Run;

/// Replaces a default step that is past the limit, and says so.
void choose_step(Run& run, double stability_limit);

}  // namespace gnomon::driver
