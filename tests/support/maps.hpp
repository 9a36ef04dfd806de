// The base of tests of the NetCDF files that a model writes and reads.
#pragma once

#include <cmath>
#include <gnomon/netcdf/netcdf.hpp>
#include <iomanip>

#include "program.hpp"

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

/// The largest, or NaN if any is.
inline double gap_between(const std::vector<double>& a, const std::vector<double>& b) {
  double gap = a.size() == b.size() && !a.empty() ? 0 : std::nan("");
  for (std::size_t k = 0; k < a.size() && !std::isnan(gap); ++k)
    gap = std::max(std::abs(a[k] - b[k]), gap);
  return gap;
}

class WithMaps : public InFolder<testing::Test> {
 protected:
  static std::string file_at(int step, const std::string& series = "output/means") {
    return concatenate(series, '_', std::setfill('0'), std::setw(9), step, ".nc");
  }

  MapValues read(const std::string& name, int step = 0,
                 const char* series = "output/diagnostics") const {
    return read_netcdf(m_folder / file_at(step, series), name);
  }

  /// Of a diagnostic at the start.
  double error_of(const std::string& name, const MapFormula& exact) const {
    const MapValues map = read(name);
    return gap_between(map.values, map_of(name, "", map.grid, map.levels, exact).values);
  }
};

}  // namespace gnomon::test
