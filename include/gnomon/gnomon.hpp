// All of Gnomon's public interface.
#pragma once

// First, so that their messages come without a long list of includes before them.
#include <gnomon/core/device_view.hpp>
#include <gnomon/field/field.hpp>
// The rest.
#include <gnomon/core/names.hpp>
#include <gnomon/core/number_text.hpp>
#include <gnomon/core/runtime.hpp>
#include <gnomon/evaluation/device_number.hpp>
#include <gnomon/evaluation/host.hpp>
#include <gnomon/evaluation/print.hpp>
#include <gnomon/evaluation/reduce.hpp>
#include <gnomon/evaluation/running_sum.hpp>
#include <gnomon/evaluation/terrain.hpp>
#include <gnomon/evaluation/watch.hpp>
#include <gnomon/field/for_each_node.hpp>
#include <gnomon/field/space_cast.hpp>
#include <gnomon/io/atomic_file.hpp>
#include <gnomon/io/carried.hpp>
#include <gnomon/io/parameters.hpp>
#include <gnomon/io/running_mean.hpp>
#include <gnomon/io/running_statistics.hpp>
#include <gnomon/io/state_tools.hpp>
#include <gnomon/operators/dss.hpp>
#include <gnomon/operators/galerkin/diffusion.hpp>
#include <gnomon/operators/galerkin/flux_differencing.hpp>
#include <gnomon/operators/galerkin/positivity.hpp>
#include <gnomon/operators/limiter.hpp>
#include <gnomon/operators/rectilinear/integrals.hpp>
#include <gnomon/operators/smoothing.hpp>
#include <gnomon/operators/spectral/boundary.hpp>
#include <gnomon/operators/spectral/derivatives.hpp>
#include <gnomon/operators/spectral/resample.hpp>
#include <gnomon/operators/vertical/advective_form.hpp>
#include <gnomon/operators/vertical/flux_limiters.hpp>
#include <gnomon/operators/vertical/interpolation.hpp>
#include <gnomon/operators/vertical/regrid.hpp>
#include <gnomon/operators/vertical/scans.hpp>
#include <gnomon/physics/smagorinsky_lilly.hpp>
#include <gnomon/physics/tendencies.hpp>
#include <gnomon/solve/blocks.hpp>
#include <gnomon/solve/failure.hpp>
#include <gnomon/solve/find_root.hpp>
#include <gnomon/solve/gmres.hpp>
#include <gnomon/solve/lambert_w.hpp>
#include <gnomon/solve/time_stepper.hpp>
