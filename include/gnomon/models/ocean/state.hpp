// The ocean's fields, as users' code gets them.
#pragma once

#include <gnomon/gnomon.hpp>
#include <gnomon/models/extension.hpp>
#include <gnomon/physics/ocean.hpp>

namespace gnomon::ocean {

/// A field of the model, at centres unless another location is given.
template <class T, class L = loc::CCC>
using Scalars = Field<T, RectilinearGrid<T, L>>;

/// The prognostic fields, or their rates of change.
template <class T>
struct State {
  Scalars<T, loc::FCC> u;           ///< The velocity along x, in m/s.
  Scalars<T, loc::CFC> v;           ///< The velocity along y, in m/s.
  Scalars<T, loc::CCF> w;           ///< The velocity along z, in m/s.
  std::vector<Scalars<T>> tracers;  ///< The tracers, in the order of the Setup's.

  /// The bundle of `u`, `v` and `w`, as closures and diagnostics take it.
  auto velocity() const { return gnomon::tie(u, v, w); }
  /// The tracer with this name. Throws, listing the names, if there is none.
  Scalars<T> tracer(std::string_view name) const {
    return extension::tracer_named(tracers, "", name);
  }
  /// All of its fields, by which a time stepper knows it.
  auto fields() const { return std::tie(u, v, w, tracers); }
};

/// The present state and what follows from it, as a forcing or a diagnostic sees them.
template <class T>
struct Fields : State<T> {
  ImmersedBoundary<T> solid;  ///< The solid, which has no cells if the case gives none.
  /// The buoyancy, in m/s^2. It is empty if the case has none.
  std::optional<Scalars<T>> buoyancy;
};

}  // namespace gnomon::ocean
