// Every physical constant of the atmosphere and of its column schemes.
#pragma once

#include <gnomon/core/date.hpp>
#include <gnomon/physics/constants.hpp>
#include <gnomon/physics/thermodynamics.hpp>

namespace gnomon::atmosphere {

/// Each number here is also a parameter of a run. A constant that two schemes share is held once:
/// HeldSuarezForcing also takes `reference_pressure`, and EddyDiffusivityMassFlux also takes
/// `monin_obukhov.von_karman`.
struct Constants {
  Thermodynamics<> air;
  double reference_pressure = 1e5;  ///< of potential temperature
  Date start = {2000, 3, 20};       ///< at time 0, for the sun; the default is an equinox
  HeldSuarezConstants<> held_suarez;
  MoninObukhovConstants<> monin_obukhov;
  MassFluxConstants<> mass_flux;
  BoundaryLayerConstants boundary_layer;
  KesslerConstants<> kessler_rain;
  InsolationConstants insolation;
  GreyRadiationConstants grey_radiation;
};

}  // namespace gnomon::atmosphere
