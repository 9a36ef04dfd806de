#include <algorithm>
#include <cmath>
#include <gnomon/core/names.hpp>
#include <gnomon/netcdf/series.hpp>

#include "frames.hpp"

namespace gnomon::plot {
namespace {

// As of a state, "u" stands for its first component.
std::string variable_for(const NetcdfSeries& series, const std::string& wanted) {
  const std::vector<std::string>& names = series.names();
  for (const char* suffix : {"", "_east", "_up", "_u", "_w"}) {
    if (std::find(names.begin(), names.end(), wanted + suffix) != names.end())
      return wanted + suffix;
  }
  return wanted;
}

std::pair<std::size_t, Ruler> ruler_of(const NetcdfArray::Axis& axis) {
  using Kind = Ruler::Kind;
  Ruler ruler{Kind::length,
              axis.name,
              axis.units,
              axis.centres,
              {std::min(axis.start, axis.end), std::max(axis.start, axis.end)}};
  const auto set = [&](Kind kind, const char* name) {
    ruler.kind = kind;
    ruler.name = name;
  };
  if (axis.units == "degrees_east") set(Kind::longitude, "longitude");
  if (axis.units == "degrees_north") set(Kind::latitude, "latitude");
  if (axis.units == "Pa") set(Kind::pressure, "p");
  if (axis.name.rfind("wavenumber", 0) == 0)
    return {0, {Kind::degree, "wavenumber", "", axis.centres, {0, axis.centres.back()}}};
  // A direction in which the space does not extend has one position and no width.
  if (axis.direction != "Z" && !(ruler.extent.high > ruler.extent.low)) ruler = {};
  return {std::string("XYZ").find(axis.direction.empty() ? '?' : axis.direction[0]), ruler};
}

bool is_ordered(const NetcdfArray::Axis& axis) {
  const double sign = axis.centres.back() < axis.centres.front() ? -1 : 1;
  const auto is_wrong = [&](double a, double b) { return !(sign * a < sign * b); };
  return std::isfinite(axis.end - axis.start) &&
         std::adjacent_find(axis.centres.begin(), axis.centres.end(), is_wrong) ==
             axis.centres.end();
}

Slab slab_of(const std::string& name, NetcdfArray array) {
  Slab slab{name, array.units, {}, std::move(array.values)};
  std::size_t slower = 3;
  for (const NetcdfArray::Axis& axis : array.axes) {
    const auto [direction, ruler] = ruler_of(axis);
    if (direction >= slower || !is_ordered(axis)) {
      fail('"', name, "\" is not on the ordered axes Z, Y and X that Gnomon writes: see \"",
           axis.name, "\". Draw it with another program.");
    }
    slab.rulers[slower = direction] = ruler;
  }
  if (slab.rulers[0].kind == Ruler::Kind::none && slab.rulers[1].kind == Ruler::Kind::latitude)
    slab.place = ", zonal mean";
  return slab;
}

}  // namespace

Frames frames_of_netcdf(const std::string& path, const Request& request) {
  if (request.pressures.size() > 1)
    fail("\"", path, "\" has its levels already. Give --pressures one of them, or leave it out.");
  if (request.method) fail("\"", path, "\" is remapped already. Leave --method out.");
  const NetcdfSeries series(path);
  std::vector<std::string> names;
  names.reserve(request.fields.size());
  for (const std::string& wanted : request.fields) names.push_back(variable_for(series, wanted));
  if (names.empty()) names = {series.names().front()};
  return {series.times().size(), [=](std::size_t k) {
            const auto [start, end] = series.times()[k];
            Frame frame{series.title(), time_in_words(start, end, series.time_units()), {}};
            for (const std::string& name : names)
              frame.slabs.push_back(slab_of(name, series.read(name, k)));
            return frame;
          }};
}

}  // namespace gnomon::plot
