#include "gauges.hpp"

#include <algorithm>
#include <gnomon/netcdf/netcdf.hpp>
#include <gnomon/remap/state_mapper.hpp>

#include "choices.hpp"
#include "report.hpp"

namespace gnomon::driver {

std::vector<std::size_t> choose_quantities(const std::vector<std::string>& chosen,
                                           const std::vector<std::string>& offered,
                                           const std::string& source) {
  std::vector<std::size_t> places;
  for (const std::string& name : chosen) {
    const auto known =
        std::find(offered.begin(), offered.end(), one_of("diagnostic", name, offered, source));
    const auto place = static_cast<std::size_t>(known - offered.begin());
    if (std::find(places.begin(), places.end(), place) == places.end()) places.push_back(place);
  }
  return places;
}

MapGrid diagnostics_grid(const DiagnosticOptions& options, const AnyMesh& mesh,
                         const Quadrature& nodes) {
  if (!has_netcdf()) {
    fail(
        "--diagnostics and --means need NetCDF, which this build lacks. Configure with "
        "-DGNOMON_NETCDF=ON.");
  }
  if (!options.heights.empty() && !options.pressures.empty())
    fail(
        "Diagnostics have one kind of level. Leave out --diagnostics-heights or "
        "--diagnostics-pressures.");
  if (!options.pressures.empty() &&
      std::max(options.pressures.front(), options.pressures.back()) <= 1100)
    warn(
        "the diagnostics' pressures are in pascals, so all are above 30 km. For 500 hPa, give "
        "50000.");
  MapGrid grid = grid_over(mesh, nodes, options.columns, options.rows);
  if (options.rows > 1 && grid.y().centres.size() == 1)
    fail("The space does not extend along y. Leave out --diagnostics-rows.");
  return grid;
}

}  // namespace gnomon::driver
