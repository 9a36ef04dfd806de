#include "input_maps.hpp"

#include <algorithm>
#include <gnomon/core/communicator.hpp>
#include <gnomon/core/error.hpp>
#include <gnomon/netcdf/netcdf.hpp>

namespace gnomon::driver {
namespace {

// `key` is the parameter that names the file, and `variable_key` the one that names the variable.
std::shared_ptr<MapValues> read_named_map(ParameterReader& read, const std::string& key,
                                          const std::string& variable_key,
                                          const std::string& variable, int time,
                                          const std::string& units) {
  const std::string path = read.text(key);
  std::shared_ptr<MapValues> map;
  Communicator::world().together([&] {
    try {
      map = std::make_shared<MapValues>(
          in_units(read_netcdf(path, variable, static_cast<std::size_t>(time)), units));
    } catch (const Error& error) {
      fail(read.source(key), ": \"", key, "\", for \"", variable_key, "\": ", error.what());
    }
  });
  return map;
}

}  // namespace

void allow_input_maps(Parameters& parameters, const std::vector<std::string>& quantities) {
  using Kind = Parameters::Kind;
  parameters.allow({"terrain_file"}, Kind::path);
  parameters.allow({"terrain_variable"}, Kind::text);
  parameters.allow({"terrain_floor"}, Kind::number);
  parameters.allow({"initial_file"}, Kind::path);
  parameters.allow({"initial_record"}, Kind::number);
  for (const std::string& quantity : quantities)
    parameters.allow({"initial_" + quantity}, Kind::text);
  parameters.allow({"initial_u_east"}, Kind::text);
  parameters.allow({"initial_u_north"}, Kind::text);
}

std::function<double(const LonLat<double>&)> read_terrain(ParameterReader& read, double floor) {
  if (read.text("terrain_file").empty()) return {};
  const auto map = read_named_map(read, "terrain_file", "terrain_variable",
                                  read.text("terrain_variable"), 0, "m");
  return [map, least = read.any("terrain_floor", floor)](const LonLat<double>& p) {
    return std::max((*map)(p), least);
  };
}

InitialFile::InitialFile(ParameterReader& read) : m_read(read), m_path(read.text("initial_file")) {}

std::shared_ptr<MapValues> InitialFile::map(const std::string& quantity,
                                            const std::string& units) const {
  const std::string key = "initial_" + quantity, variable = m_read.text(key, quantity);
  if (variable.empty()) return nullptr;
  return read_named_map(m_read, "initial_file", key, variable,
                        m_read.count("initial_record", 0, 0, 1 << 30), units);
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
