// All of the column physics. gnomon.hpp leaves it out, which keeps its names out of the way.
#pragma once

#include <gnomon/physics/boundary_layer.hpp>
#include <gnomon/physics/grey_radiation.hpp>
#include <gnomon/physics/held_suarez.hpp>
#include <gnomon/physics/large_scale_forcing.hpp>
#include <gnomon/physics/local_diffusivity.hpp>
#include <gnomon/physics/mass_flux.hpp>
#include <gnomon/physics/moist_plume.hpp>
#include <gnomon/physics/one_moment.hpp>
#include <gnomon/physics/precipitation.hpp>
#include <gnomon/physics/rrtmgp.hpp>
#include <gnomon/physics/slab_ocean.hpp>
#include <gnomon/physics/sunlight.hpp>
#include <gnomon/physics/surface_fluxes.hpp>
#include <gnomon/physics/surface_layer.hpp>
#include <gnomon/physics/zero_moment.hpp>
