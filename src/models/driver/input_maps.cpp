#include "input_maps.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <gnomon/core/communicator.hpp>
#include <gnomon/core/error.hpp>
#include <gnomon/netcdf/netcdf.hpp>
#include <gnomon/remap/map_filters.hpp>
#include <iomanip>

#include "report.hpp"

namespace gnomon::driver {
namespace {

// In node spacings.
constexpr double default_terrain_smoothing = 0.7;

struct MapRequest {
  std::string file_key, variable_key, variable, units;
  MapLevels::Kind levels = MapLevels::Kind::none;
  int record = 0;
};

// FNV-1a, over the values as floats, so that their last bits do not count.
std::string checksum_of(const MapValues& map) {
  std::uint64_t sum = 0xcbf29ce484222325;
  for (const double value : map.values) {
    const float rounded = std::isnan(value) ? HUGE_VALF : static_cast<float>(value);
    std::uint32_t bits = 0;
    std::memcpy(&bits, &rounded, sizeof bits);
    sum = (sum ^ bits) * 0x100000001b3;
  }
  return concatenate(std::hex, sum);
}

std::shared_ptr<MapValues> read_named_map(ParameterReader& read, const MapRequest& wanted) {
  const std::string path = read.text(wanted.file_key),
                    blame = concatenate(read.source(wanted.file_key), ": \"", wanted.file_key,
                                        "\", for \"", wanted.variable_key, "\": ");
  std::shared_ptr<MapValues> map;
  read.comm().together([&] {
    try {
      map = std::make_shared<MapValues>(
          in_units(read_netcdf(path, wanted.variable, static_cast<std::size_t>(wanted.record)),
                   wanted.units));
    } catch (const Error& error) {
      fail(blame, error.what());
    }
  });
  if (wanted.levels == MapLevels::Kind::none ? map->levels.count() > 1
                                             : map->levels.kind != wanted.levels) {
    fail(blame, '"', map->name, "\" must be on ",
         wanted.levels == MapLevels::Kind::none ? "one level" : "heights",
         ". Choose another variable, or put it there first.");
  }
  const std::string key = wanted.variable_key + "_checksum", sum = checksum_of(*map);
  if (read.text(key, sum) != sum)
    warn(concatenate(blame, "\"", path, "\" holds other values than in the run that \"", key,
                     "\" is from."),
         read.comm());
  read.replace(key, sum);
  return map;
}

// Missing values do not count.
double highest_of(const MapValues& map, double floor) {
  double highest = floor;
  for (const double height : map.values) highest = std::max(highest, height);
  return highest;
}

}  // namespace

std::vector<std::string> input_file_keys(const Parameters& parameters) {
  std::vector<std::string> keys;
  for (const std::string& name : parameters.given()) {
    if (name == "terrain_file" || name == "initial_file") keys.push_back(name);
  }
  return keys;
}

void allow_input_maps(Parameters& parameters, const std::vector<std::string>& quantities) {
  using Kind = Parameters::Kind;
  const auto allow_variable = [&](const std::string& key) {
    parameters.allow({key}, Kind::text);
    parameters.allow({key + "_checksum"}, Kind::text);
  };
  parameters.allow({"terrain_file"}, Kind::path);
  allow_variable("terrain_variable");
  parameters.allow({"terrain_floor"}, Kind::number);
  parameters.allow({"terrain_smoothing"}, Kind::number);
  parameters.allow({"initial_file"}, Kind::path);
  parameters.allow({"initial_record"}, Kind::number);
  for (const std::string& quantity : quantities) allow_variable("initial_" + quantity);
  allow_variable("initial_u_east");
  allow_variable("initial_u_north");
}

double node_spacing_in_degrees(const RunOptions& options) {
  return math::degrees(std::sqrt(4 * math::pi / 6)) /
         (static_cast<double>(options.panel_size) * (options.poly_nodes - 1));
}

InputTerrain read_terrain(ParameterReader& read, double node_spacing, double floor) {
  if (read.text("terrain_file").empty()) return {};
  // Every run records the checksum. One that recorded no smoothing with it, as 0.1.0 did not,
  // sampled the file, and its restart or repeat must have the same ground.
  const bool is_recorded = !read.text("terrain_variable_checksum").empty();
  const double smoothing =
      read.not_negative("terrain_smoothing", is_recorded ? 0 : default_terrain_smoothing);
  read.replace("terrain_smoothing", shortest_text(smoothing));
  const double length = smoothing * node_spacing, least = read.any("terrain_floor", floor);
  read.require(length <= 360, "terrain_smoothing",
               concatenate("in node spacings, and at most the ", std::floor(360 / node_spacing),
                           " that go round the planet"));
  const auto map = read_named_map(
      read, {"terrain_file", "terrain_variable", read.text("terrain_variable"), "m"});

  std::string filter = "none, so the nodes sample the file";
  std::string summit = concatenate(std::lround(highest_of(*map, least)), " m in the file");
  if (length > 0) {
    // The floor comes first, or a deep sea would drag down the land beside it.
    for (double& height : map->values) height = std::max(height, least);
    *map = smoothed(*map, length);
    filter = concatenate("a Gaussian of ", std::setprecision(3), length, " degrees, or ", smoothing,
                         " times the node spacing");
    summit += concatenate(", ", std::lround(highest_of(*map, least)), " m after smoothing");
  }
  return {[map, least](const LonLat<double>& p) { return std::max((*map)(p), least); },
          {{"terrain smoothing", filter}, {"highest ground", summit}}};
}

InitialFile::InitialFile(ParameterReader& read, MapLevels::Kind levels)
    : m_read(read), m_path(read.text("initial_file")), m_levels(levels) {}

std::shared_ptr<MapValues> InitialFile::map(const std::string& quantity,
                                            const std::string& units) const {
  const std::string key = "initial_" + quantity, variable = m_read.text(key, quantity);
  if (variable.empty()) return nullptr;
  return read_named_map(m_read, {"initial_file", key, variable, units, m_levels,
                                 m_read.count("initial_record", 0, 0, 1 << 30)});
}

std::shared_ptr<const MapVectors> InitialFile::wind() const {
  const auto east = map("u_east", "m s-1"), north = map("u_north", "m s-1");
  if (!east && !north) return nullptr;
  if (!east || !north) {
    fail(m_read.source(east ? "initial_u_north" : "initial_u_east"),
         ": only one of \"initial_u_east\" and \"initial_u_north\" is empty. Name both, or "
         "neither.");
  }
  return std::make_shared<const MapVectors>(*east, *north);
}

}  // namespace gnomon::driver
