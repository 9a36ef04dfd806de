// Radiation tables whose answers have closed forms.
#pragma once

#include <cmath>
#include <gnomon/core/math.hpp>
#include <gnomon/physics/radiation_tables.hpp>

namespace gnomon::test {

constexpr double stefan_boltzmann = 5.670374419e-8;
/// Of dry air, for each pascal and square metre.
constexpr double moles_per_pascal = 1 / (9.80665 * 0.028964);

/// Dry air has this optical `depth` for each 1000 hPa, at every g-point. Liquid cloud has a depth
/// of 1 for each kg/m^2, and only scatters; ice has the same, and is black. The usual bands end
/// inside packs.
inline RadiationTables grey_tables(double depth, double asymmetry = 0,
                                   const std::vector<int>& bands = {3, 150, 18}) {
  RadiationTables tables{{"dry air", "h2o"},
                         {100, 300, 2},
                         {150, 1, 201},
                         {12, -12, 2},
                         1e4,
                         {1e-6, 1e-4, 2},
                         {1e-6, 1e-4, 2},
                         {},
                         {}};
  for (const int points : bands) {
    const std::size_t slab = 2 * RadiationTables::mixtures * static_cast<std::size_t>(points);
    SpectralBand band;
    band.points = points;
    // Dry air is both major gases, so it counts twice.
    band.absorption.assign(3 * slab, depth / (2e5 * moles_per_pascal));
    for (BandRegion& region : band.regions) region.reference_ratio = {1, 1};
    band.liquid = {{1, 1}, {1, 1}, {asymmetry, asymmetry}};
    band.ice = {{1, 1}, {0, 0}, {0, 0}};
    SpectralBand& heat = tables.longwave.emplace_back(band);
    heat.planck_fraction.assign(3 * slab, 1.0 / points);
    for (int t = 150; t <= 350; ++t)
      heat.planck.push_back(stefan_boltzmann * std::pow(t, 4) /
                            (static_cast<double>(bands.size()) * math::pi));
    SpectralBand& light = tables.shortwave.emplace_back(band);
    light.sunlight.assign(static_cast<std::size_t>(points), 7);
    for (BandRegion& region : light.regions) region.rayleigh.assign(slab, 0);
  }
  return tables;
}

}  // namespace gnomon::test
