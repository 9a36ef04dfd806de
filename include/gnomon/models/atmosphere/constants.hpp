// Every physical constant of the atmosphere and of its column schemes.
#pragma once

#include <gnomon/core/date.hpp>
#include <gnomon/physics/constants.hpp>
#include <gnomon/physics/thermodynamics.hpp>

namespace gnomon::atmosphere {

/// Each number here is also a parameter of a run. HeldSuarezForcing also takes
/// `reference_pressure`, both plumes take `mass_flux` and `monin_obukhov.von_karman`, and
/// RrtmgpRadiation takes `insolation`.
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
  SurfaceFluxConstants<> surface_fluxes;
  MoistPlumeConstants<> moist_plume;
  LocalDiffusivityConstants<> local_diffusivity;
  ZeroMomentConstants<> zero_moment;
  OneMomentConstants<> one_moment;
  RrtmgpConstants rrtmgp;
  SlabOceanConstants slab_ocean;
};

}  // namespace gnomon::atmosphere
