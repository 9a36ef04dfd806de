// The base of tests that read back the NetCDF files that the program writes.
#pragma once

#include <gnomon/netcdf/netcdf.hpp>
#include <gnomon/netcdf/series.hpp>

#include "maps.hpp"
#include "program.hpp"

namespace gnomon::test {

class WithNetcdfOutput : public InFolder<testing::Test> {
 protected:
  static std::string file_at(int step, const std::string& series = "output/means") {
    return numbered_name(series + "_", 9, step, ".nc");
  }

  MapValues read(const std::string& name, int step = 0,
                 const char* series = "output/diagnostics") const {
    return read_netcdf(m_folder / file_at(step, series), name);
  }

  /// The largest error of a diagnostic at the start of a run.
  double initial_error(const std::string& name, const MapFormula& exact) const {
    const MapValues map = read(name);
    return largest_difference(map.values, map_of(name, "", map.grid, map.levels, exact).values);
  }

  /// A variable on any axes, where `read` takes only a map.
  NetcdfArray array(const std::string& file, const std::string& name, std::size_t time = 0) const {
    return NetcdfSeries(m_folder / file).read(name, time);
  }

  static Names axes_of(const NetcdfArray& found) {
    Names names;
    for (const NetcdfArray::Axis& axis : found.axes) names.push_back(axis.name);
    return names;
  }

  /// Runs a command of `gnomon` that must succeed.
  void tool(const std::string& arguments) const {
    const Outcome outcome = run_gnomon(m_folder, arguments);
    EXPECT_EQ(outcome.status, 0) << arguments;
    EXPECT_EQ(outcome.err, "") << arguments;
  }
};

}  // namespace gnomon::test
