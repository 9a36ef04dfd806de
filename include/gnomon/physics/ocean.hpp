// All that a Boussinesq model on a rectilinear grid is made of.
// gnomon.hpp leaves it out, which keeps its names out of the way.
#pragma once

#include <gnomon/io/noise.hpp>
#include <gnomon/operators/rectilinear/reference_state.hpp>
#include <gnomon/operators/rectilinear/wall_condition.hpp>
#include <gnomon/physics/body_forces.hpp>
#include <gnomon/physics/energy_budgets.hpp>
#include <gnomon/physics/minimum_dissipation.hpp>
#include <gnomon/physics/mixed_layer.hpp>
#include <gnomon/physics/seawater.hpp>
#include <gnomon/physics/smagorinsky_lilly.hpp>
#include <gnomon/physics/subfilter.hpp>
#include <gnomon/solve/projection.hpp>
#include <gnomon/solve/vertical_diffusion.hpp>
