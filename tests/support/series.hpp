// The base of tests that read back NetCDF files on any axes.
#pragma once

#include <gnomon/netcdf/series.hpp>

#include "maps.hpp"

namespace gnomon::test {

class WithSeries : public WithMaps {
 protected:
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
