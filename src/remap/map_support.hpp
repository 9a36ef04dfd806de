// What interpolating, averaging and smoothing a map share.
#pragma once

#include <cmath>
#include <gnomon/core/error.hpp>
#include <gnomon/remap/map_values.hpp>

#include "bracket.hpp"

namespace gnomon::detail {

/// A mean that leaves out what is not known.
struct KnownMean {
  double sum = 0, weights = 0;

  void add(double weight, double value) {
    if (std::isnan(value) || weight == 0) return;
    sum += weight * value;
    weights += weight;
  }
  double value() const { return weights > 0 ? sum / weights : std::nan(""); }
};

/// Throws unless the map has cells, and a value for each. `action` ends "which cannot be".
inline void check_has_cells(const MapValues& map, const char* action) {
  if (map.grid.is_list())
    fail("\"", map.name, "\" is on a list of points, which cannot be ", action, ".");
  const std::size_t places = map.grid.size() * map.levels.count();
  if (map.values.empty() || map.values.size() != places) {
    fail("\"", map.name, "\" has ", map.values.size(), " values for ", places,
         " places. A Remapper gives them to the root rank alone.");
  }
}

/// On a sphere, the same meridian as the grid counts it.
inline double unwrapped(const MapGrid& grid, double x) {
  const double middle = (grid.x().edges.front() + grid.x().edges.back()) / 2;
  return grid.on_sphere() ? longitude_near(middle, x) : x;
}

/// Whether a place, once `unwrapped`, is in the grid's cells. Nothing varies along an axis with no
/// width, as in a line or a zonal mean; but one latitude does not stand for the others.
inline bool covers(const MapGrid& grid, double x, double y) {
  const auto holds = [](const MapAxis& axis, double position, bool may_be_flat) {
    const double slack = 1e-9 * (axis.edges.back() - axis.edges.front());
    return (slack == 0 && may_be_flat) ||
           (position >= axis.edges.front() - slack && position <= axis.edges.back() + slack);
  };
  return holds(grid.x(), x, true) && holds(grid.y(), y, !grid.on_sphere());
}

inline Bracket along_x(const MapGrid& grid, double x) {
  const std::vector<double>& centres = grid.x().centres;
  return grid.wraps() ? bracket_round(centres, 360, x) : bracket_in(centres, x).clamped();
}

/// The ground of levels that follow one, as a map. It has no values if they do not.
inline MapValues ground_of(const MapValues& map) {
  return {"the ground of " + map.name, "m", map.grid, {}, map.levels.ground};
}

}  // namespace gnomon::detail
