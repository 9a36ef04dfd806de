// What interpolating, averaging and smoothing a map share.
#pragma once

#include <cmath>
#include <gnomon/core/error.hpp>
#include <gnomon/remap/map_values.hpp>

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

}  // namespace gnomon::detail
