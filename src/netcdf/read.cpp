// Finding a variable's axes, however the file names and orders them.
#include <algorithm>
#include <cmath>
#include <gnomon/core/names.hpp>
#include <gnomon/netcdf/netcdf.hpp>
#include <numeric>

#include "../remap/units.hpp"
#include "variable.hpp"

namespace gnomon {
namespace {

using detail::NetcdfVariable;
using Variables = std::vector<NetcdfVariable>;

enum class Role { longitude, latitude, height, pressure, time, unknown };

bool is_among(const std::string& text, std::initializer_list<const char*> names) {
  return std::any_of(names.begin(), names.end(),
                     [&](const char* name) { return same_name(text, name); });
}

Role role_of(const NetcdfVariable& coordinate) {
  const std::string units = coordinate.text("units"), standard = coordinate.text("standard_name");
  const std::string& name = coordinate.name;
  if (is_among(units,
               {"degrees_east", "degree_east", "degrees_E", "degree_E", "degreesE", "degreeE"}) ||
      standard == "longitude")
    return Role::longitude;
  if (is_among(units,
               {"degrees_north", "degree_north", "degrees_N", "degree_N", "degreesN", "degreeN"}) ||
      standard == "latitude")
    return Role::latitude;
  if (is_among(units, {"", "degrees", "degree", "deg"})) {
    if (is_among(name, {"lon", "lons", "long", "longitude", "nav_lon", "x"}))
      return Role::longitude;
    if (is_among(name, {"lat", "lats", "latitude", "nav_lat", "y"})) return Role::latitude;
  }
  if (units.find(" since ") != std::string::npos || is_among(name, {"time", "t", "month"}))
    return Role::time;
  if (detail::unit_change(units, "Pa")) return Role::pressure;
  const bool is_vertical =
      !coordinate.text("positive").empty() || same_name(coordinate.text("axis"), "Z") ||
      is_among(name, {"z", "height", "altitude", "alt", "depth", "lev", "level"});
  return is_vertical && detail::unit_change(units, "m") ? Role::height : Role::unknown;
}

struct Dimension {
  Role role = Role::unknown;
  const NetcdfVariable* coordinate = nullptr;
};

std::vector<Dimension> dimensions_of(const NetcdfVariable& variable, const Variables& all) {
  int unlimited = -1;
  variable.file.check(nc_inq_unlimdim(variable.file.id(), &unlimited));
  std::vector<Dimension> found;
  for (const int dimension : variable.dimensions) {
    char name[NC_MAX_NAME + 1] = "";
    variable.file.check(nc_inq_dimname(variable.file.id(), dimension, name));
    Dimension best{dimension == unlimited || same_name(name, "time") ? Role::time : Role::unknown};
    for (const NetcdfVariable& other : all) {
      if (other.dimensions != std::vector<int>{dimension} || role_of(other) == Role::unknown)
        continue;
      // One with the dimension's own name wins.
      if (other.name == name || best.role == Role::unknown) best = {role_of(other), &other};
    }
    found.push_back(best);
  }
  return found;
}

bool is_map(const NetcdfVariable& variable, const Variables& all) {
  const std::vector<Dimension> dimensions = dimensions_of(variable, all);
  const auto has_one = [&](Role role) {
    return std::count_if(dimensions.begin(), dimensions.end(),
                         [&](const Dimension& d) { return d.role == role; }) == 1;
  };
  return has_one(Role::longitude) && has_one(Role::latitude);
}

const NetcdfVariable& choose(const std::string& path, const Variables& all,
                             const std::string& name) {
  std::vector<std::string> maps;
  std::vector<const NetcdfVariable*> matches;
  for (const NetcdfVariable& variable : all) {
    if (!is_map(variable, all)) continue;
    if (variable.name == name) return variable;
    maps.push_back(variable.name);
    if (name.empty() || same_name(variable.name, name)) matches.push_back(&variable);
  }
  if (matches.size() == 1) return *matches[0];
  if (maps.empty()) {
    fail("\"", path,
         "\" has no variable on an axis of longitude and one of latitude. Put it on such a grid, "
         "whose coordinates have the units degrees_east and degrees_north.");
  }
  fail("\"", path, "\" has ", matches.empty() ? "no map \"" + name + '"' : "several maps",
       ". Name one of: ", join_names(maps), ".");
}

/// The positions along a dimension, rising, and how far into the values each lies.
struct Sorted {
  std::vector<double> positions = {};
  std::vector<std::size_t> offsets = {0};
};

Sorted sorted(const Dimension& dimension, std::size_t stride) {
  const NetcdfVariable& coordinate = *dimension.coordinate;
  std::vector<double> given = coordinate.read({0}, coordinate.extents);
  const std::string units = coordinate.text("units");
  const bool is_depth =
      same_name(coordinate.text("positive"), "down") ||
      (coordinate.text("positive").empty() && same_name(coordinate.name, "depth"));
  for (std::size_t k = 0; k < given.size(); ++k) {
    double& x = given[k];
    if (!std::isfinite(x))
      fail("The coordinate \"", coordinate.name, "\" in \"", coordinate.file.name(),
           "\" has missing values.");
    if (dimension.role == Role::pressure) x *= detail::unit_change(units, "Pa")->factor;
    if (dimension.role == Role::height)
      x *= detail::unit_change(units, "m")->factor * (is_depth ? -1 : 1);
    if (dimension.role == Role::latitude && std::abs(std::abs(x) - 90) < 1e-4)
      x = std::copysign(90.0, x);
    // A row may jump back as it crosses the date line or Greenwich.
    if (dimension.role == Role::longitude && k > 0)
      x -= 360 * std::nearbyint((x - given[k - 1]) / 360);
  }
  std::vector<std::size_t> order(given.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(),
            [&](std::size_t a, std::size_t b) { return given[a] < given[b]; });
  Sorted result{{}, {}};
  for (const std::size_t k : order) {
    if (dimension.role == Role::longitude && given[k] - given[order[0]] > 360 - 1e-4) break;
    if (!result.positions.empty() && given[k] == result.positions.back())
      fail("The coordinate \"", coordinate.name, "\" in \"", coordinate.file.name(), "\" has ",
           given[k], " twice.");
    result.positions.push_back(given[k]);
    result.offsets.push_back(k * stride);
  }
  return result;
}

// Rows that stop short of a pole by less than their spacing, as Gaussian ones do, reach it.
MapAxis latitudes_at(const std::vector<double>& rows) {
  MapAxis axis = MapAxis::at(rows);
  const std::size_t last = rows.size() - 1;
  if (last > 0 && rows[0] + 90 < 0.99 * (rows[1] - rows[0])) axis.edges.front() = -90;
  if (last > 0 && 90 - rows[last] < 0.99 * (rows[last] - rows[last - 1])) axis.edges.back() = 90;
  return axis;
}

MapValues read_map(const NetcdfVariable& variable, const std::vector<Dimension>& dimensions,
                   std::size_t time) {
  const std::string subject =
      concatenate('"', variable.name, "\" in \"", variable.file.name(), '"');
  std::vector<std::size_t> start(dimensions.size()), count = variable.extents;
  Sorted lon, lat, up;
  MapLevels levels;
  std::size_t stride = 1, times = 1;
  for (std::size_t d = dimensions.size(); d-- > 0; stride *= count[d]) {
    const Role role = dimensions[d].role;
    if (count[d] == 0) fail(subject, " is empty.");
    if (role == Role::longitude || role == Role::latitude) {
      (role == Role::longitude ? lon : lat) = sorted(dimensions[d], stride);
    } else if ((role == Role::height || role == Role::pressure) && up.positions.empty()) {
      up = sorted(dimensions[d], stride);
      levels = {role == Role::height ? MapLevels::Kind::height : MapLevels::Kind::pressure,
                up.positions};
      if (dimensions[d].coordinate->text("long_name") == detail::following_levels)
        levels.kind = MapLevels::Kind::following;
    } else if (role == Role::time && times == 1) {
      times = std::exchange(count[d], 1);
      start[d] = times > 1 ? time : 0;
    } else if (count[d] > 1) {
      fail("Dimension ", d + 1, " of ", subject,
           " is not a time, a height or a pressure. Give its coordinate such units, or keep one "
           "slice of it.");
    }
  }
  if (time >= times) fail(subject, " has the times 0 to ", times - 1, ", not ", time, ".");
  if (std::max(-lat.positions.front(), lat.positions.back()) > 90)
    fail("The latitudes of ", subject, " go past 90 degrees.");

  const std::vector<double> stored = variable.read(start, count);
  MapValues map{variable.name,
                variable.text("units"),
                MapGrid::lon_lat(MapAxis::at(lon.positions), latitudes_at(lat.positions)),
                levels,
                {}};
  map.values.reserve(stored.size());
  for (const std::size_t k : up.offsets) {
    for (const std::size_t j : lat.offsets) {
      for (const std::size_t i : lon.offsets) map.values.push_back(stored[k + j + i]);
    }
  }
  return map;
}

}  // namespace

MapValues read_netcdf(const std::string& path, const std::string& variable, std::size_t time) {
  const detail::NetcdfFile file(path);
  int count = 0;
  file.check(nc_inq_nvars(file.id(), &count));
  Variables all;
  all.reserve(static_cast<std::size_t>(count));
  for (int id = 0; id < count; ++id) all.emplace_back(file, id);
  check_not_truncated(file, all);
  const NetcdfVariable& chosen = choose(path, all, variable);
  return read_map(chosen, dimensions_of(chosen, all), time);
}

}  // namespace gnomon
