// Stands for the rest of this folder in a build without NetCDF.
#include <gnomon/core/error.hpp>
#include <gnomon/netcdf/netcdf.hpp>
#include <gnomon/netcdf/series.hpp>
#include <gnomon/netcdf/table.hpp>

#include "times.hpp"

namespace gnomon {
namespace {

[[noreturn]] void refuse(const std::string& path) {
  fail("\"", path, "\" needs NetCDF, which this build lacks. Configure with -DGNOMON_NETCDF=ON.");
}

}  // namespace

bool has_netcdf() { return false; }

MapValues read_netcdf(const std::string& path, const std::string&, std::size_t) { refuse(path); }

detail::NetcdfTimes detail::read_netcdf_times(const std::string& path, const std::string&) {
  refuse(path);
}

NetcdfSeries::NetcdfSeries(const std::string& path) { refuse(path); }

NetcdfArray NetcdfSeries::read(const std::string& name, std::size_t) const { refuse(name); }

NetcdfTable::NetcdfTable(const std::string& path) { refuse(path); }

std::vector<std::size_t> NetcdfTable::extents(const std::string& name) const { refuse(name); }

std::vector<double> NetcdfTable::numbers(const std::string& name) const { refuse(name); }

std::vector<std::string> NetcdfTable::texts(const std::string& name) const { refuse(name); }

void write_netcdf(const std::string& path, std::size_t, const std::function<MapFrame(std::size_t)>&,
                  const std::string&) {
  refuse(path);
}

}  // namespace gnomon
