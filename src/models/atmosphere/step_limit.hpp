// The longest stable step of the atmosphere.
#pragma once

#include <gnomon/models/atmosphere/setup.hpp>

namespace gnomon::atmosphere {

/// Gives the value of each Statistic for a state.
using Measure = std::function<std::vector<double>(const std::vector<Statistic>&)>;

/// `inverse_spacing` is the grid's, and `lowest_cell` the thickness of its lowest cell over flat
/// ground.
double step_limit(const Setup& setup, const Measure& measure, double inverse_spacing,
                  double lowest_cell);

}  // namespace gnomon::atmosphere
