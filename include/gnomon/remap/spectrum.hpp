// How a map on the sphere divides among the degrees of spherical harmonics.
#pragma once

#include <gnomon/remap/map_values.hpp>

namespace gnomon {

/// How the mean square of a map divides among the degrees of spherical harmonics, on each level.
struct Spectrum {
  /// The name of its variable in a file.
  std::string name;
  /// The units of its values, which are the square of the map's.
  std::string units;
  /// The levels of the map. Those that follow terrain have no ground here.
  MapLevels levels;
  /// The power in each degree from 0, indexed (degree, level) with the first fastest. A level with
  /// a missing value is NaN throughout.
  std::vector<double> values;

  /// The number of degrees on each level.
  std::size_t degree_count() const { return values.size() / levels.count(); }
};

/// A grid of Gauss's latitudes, and twice as many longitudes. A spectrum on it has the degrees
/// below `latitudes`, and is exact for a map that has no others.
MapGrid gaussian_grid(int latitudes);

/// The spectrum of a map on a `gaussian_grid`. It sums to the mean of the map's square over the
/// sphere.
Spectrum power_spectrum(const MapValues& map);

/// The two parts of a spectrum of kinetic energy.
struct WindSpectra {
  Spectrum rotational;  ///< The energy of the part of the wind that has no divergence.
  Spectrum divergent;   ///< The energy of the part of the wind that has no vorticity.
};

/// The spectra of a wind on a `gaussian_grid`. They sum to the mean of |u|^2 / 2 over the sphere.
WindSpectra kinetic_energy_spectra(const MapValues& east, const MapValues& north);

}  // namespace gnomon
