// Maps from formulas, and their integrals.
#pragma once

#include <functional>
#include <gnomon/core/math.hpp>
#include <gnomon/remap/map_values.hpp>

#include "errors.hpp"

namespace gnomon::test {

/// Of the longitude and the latitude in radians, and of the level's height or pressure.
using MapFormula = std::function<double(double lon, double lat, double level)>;

inline MapValues map_of(const std::string& name, const std::string& units, const MapGrid& grid,
                        const MapLevels& levels, const MapFormula& formula) {
  MapValues map{name, units, grid, levels, {}};
  for (std::size_t level = 0; level < levels.count(); ++level) {
    for (std::size_t place = 0; place < grid.size(); ++place) {
      map.values.push_back(formula(math::radians(grid.point(place).x),
                                   math::radians(grid.point(place).y),
                                   levels.values.empty() ? 0 : levels.values[level]));
    }
  }
  return map;
}

/// The integral of a map's first level, over the unit sphere or the plane.
inline double integral_of(const MapValues& map) {
  long double total = 0;
  for (std::size_t k = 0; k < map.grid.size(); ++k) total += map.values[k] * map.grid.area(k);
  return static_cast<double>(total);
}

}  // namespace gnomon::test
