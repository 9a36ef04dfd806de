// The atmosphere's fields. They have one type on every mesh, so a scheme is compiled once.
#pragma once

#include <gnomon/gnomon.hpp>
#include <gnomon/models/atmosphere/constants.hpp>
#include <gnomon/models/extension.hpp>

namespace gnomon::atmosphere {

/// The model's space: its columns, whether they stand on a sphere, a box, a slice or a point.
/// `space_cast` gives a field its mesh's type, and so horizontal derivatives.
template <class T>
using Columns = ExtrudedSpace<SpectralSpace<T, dynamic, NoMesh>, GalChen>;

/// A field of numbers on the model's columns.
template <class T>
using Scalars = Field<T, Columns<T>>;
/// A field of eastward and northward winds.
template <class T>
using Winds = Field<UVVector<T>, Columns<T>>;
/// A field of upward winds.
template <class T>
using VerticalWinds = Field<WVector<T>, Columns<T>>;
/// A list of fields of numbers, which share their kernels.
template <class T>
using Tracers = FieldList<T, Columns<T>>;

/// The prognostic fields, or their rates of change.
template <class T>
struct State {
  Scalars<T> rho;    ///< The density, in kg/m^3.
  Scalars<T> rho_e;  ///< The total energy in each unit of volume, in J/m^3.
  /// The wind along the level: the horizontal wind plus w times the level's slope. In a slice, its
  /// second component is always 0.
  Winds<T> u;
  VerticalWinds<T> w;  ///< The upward wind on faces, in m/s.
  /// Each tracer's density. In moist air, the first two are "water", which is all of it, and
  /// "rain". With `Phases::prognostic`, "snow", "cloud_water" and "cloud_ice" follow.
  Tracers<T> tracers;

  /// The density of the tracer with that name.
  Scalars<T> tracer(std::string_view name) const {
    return extension::tracer_named(tracers, "rho_", name);
  }
  /// All of its fields, by which a time stepper knows it.
  auto fields() const { return std::tie(rho, rho_e, u, w, tracers); }
};

/// The present state, and what follows from it, as a forcing or a diagnostic sees them.
template <class T>
struct Fields : State<T> {
  Constants constants;     ///< The run's physical constants.
  Winds<T> wind;           ///< The horizontal wind, in m/s.
  Scalars<T> pressure;     ///< The pressure, in Pa.
  Scalars<T> temperature;  ///< The temperature, in K.
};

}  // namespace gnomon::atmosphere
