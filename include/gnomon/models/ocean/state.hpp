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
  Scalars<T, loc::FCC> u;
  Scalars<T, loc::CFC> v;
  Scalars<T, loc::CCF> w;
  std::vector<Scalars<T>> tracers;

  auto velocity() const { return gnomon::tie(u, v, w); }
  /// The one with this name.
  Scalars<T> tracer(std::string_view name) const {
    return extension::tracer_named(tracers, "", name);
  }
  auto fields() const { return std::tie(u, v, w, tracers); }
};

/// The present state and what follows from it, as a forcing or a diagnostic sees them.
template <class T>
struct Fields : State<T> {
  ImmersedBoundary<T> solid;
  /// Empty if the case has none.
  std::optional<Scalars<T>> buoyancy;
};

}  // namespace gnomon::ocean
