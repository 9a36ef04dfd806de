// What the cases of single columns prescribe, each as a scheme.
#pragma once

#include <gnomon/models/atmosphere/setup.hpp>
#include <gnomon/physics/large_scale_forcing.hpp>

namespace gnomon::atmosphere {

/// The rates are a function of height.
ColumnScheme large_scale_forcing(const std::function<LargeScaleRates<double>(double z)>& rates,
                                 double reference_pressure);

/// Upward fluxes of sensible heat and of vapour's mass, and a stress against the wind.
ColumnScheme given_surface_fluxes(double sensible, double evaporation, double friction_velocity);

/// The ground's temperature is a function of time.
ColumnScheme given_surface_temperature(const std::function<double(double time)>& temperature);

/// The long waves of DYCOMS-II, from the liquid above and below, under subsidence of that
/// divergence.
ColumnScheme stratocumulus_radiation(double divergence);

}  // namespace gnomon::atmosphere
