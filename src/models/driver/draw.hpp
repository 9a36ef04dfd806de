// Pictures of a run's states.
#pragma once

#include "plot/plot_states.hpp"

namespace gnomon::driver {

/// Needs a Runtime. Draws a state, or a folder of them, into `output` or else beside them, and
/// reports where.
void draw(const std::string& input, std::string output, const plot::Request& request);

}  // namespace gnomon::driver
