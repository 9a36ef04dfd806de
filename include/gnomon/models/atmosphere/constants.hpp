// Every physical constant of the atmosphere and of its column schemes.
#pragma once

#include <gnomon/core/date.hpp>
#include <gnomon/physics/constants.hpp>
#include <gnomon/physics/thermodynamics.hpp>

namespace gnomon::atmosphere {

/// The physical constants of a run, each of which is also one of its parameters. HeldSuarezForcing
/// also takes `reference_pressure`, both plumes take `mass_flux` and `monin_obukhov.von_karman`,
/// and RrtmgpRadiation takes `insolation`.
struct Constants {
  Thermodynamics<> air;             ///< The constants of moist air, and gravity.
  double reference_pressure = 1e5;  ///< The reference pressure of potential temperature, in Pa.
  Date start = {2000, 3, 20};       ///< The date at time 0, for the sun. The default is an equinox.
  HeldSuarezConstants<> held_suarez;              ///< The constants of HeldSuarezForcing.
  MoninObukhovConstants<> monin_obukhov;          ///< The constants of MoninObukhov.
  MassFluxConstants<> mass_flux;                  ///< The constants of both plumes.
  BoundaryLayerConstants boundary_layer;          ///< The constants of BoundaryLayerDiffusion.
  KesslerConstants<> kessler_rain;                ///< The constants of KesslerRain.
  InsolationConstants insolation;                 ///< The sun's strength and orbit.
  GreyRadiationConstants grey_radiation;          ///< The constants of GreyRadiation.
  SurfaceFluxConstants<> surface_fluxes;          ///< The constants of SurfaceFluxes.
  MoistPlumeConstants<> moist_plume;              ///< The further constants of MoistPlume.
  LocalDiffusivityConstants<> local_diffusivity;  ///< The constants of LocalDiffusivity.
  ZeroMomentConstants<> zero_moment;              ///< The constants of ZeroMomentMicrophysics.
  OneMomentConstants<> one_moment;                ///< The constants of OneMomentMicrophysics.
  RrtmgpConstants rrtmgp;                         ///< The constants of RrtmgpRadiation.
  SlabOceanConstants slab_ocean;                  ///< The constants of SlabOcean.
};

}  // namespace gnomon::atmosphere
