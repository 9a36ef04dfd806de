// Terrain and initial states from the NetCDF files that parameters name.
#pragma once

#include <functional>
#include <gnomon/models/parameter_reader.hpp>
#include <gnomon/remap/map_values.hpp>
#include <memory>

namespace gnomon::driver {

/// Makes `terrain_file`, `initial_file` and their like valid. Each of the `quantities`, and of the
/// wind's components, gets an `initial_` parameter that names its variable.
void allow_input_maps(Parameters& parameters, const std::vector<std::string>& quantities);

/// The parameters that name files.
inline const char* const input_file_keys[] = {"terrain_file", "initial_file"};

/// The height of the ground, no lower than `floor` by default. Empty if no file is named.
std::function<double(const LonLat<double>&)> read_terrain(ParameterReader& read, double floor);

/// The variables of `initial_file`. Reading one is collective.
class InitialFile {
 public:
  /// Its maps must be on that kind of `levels`.
  InitialFile(ParameterReader& read, MapLevels::Kind levels);

  bool is_given() const { return !m_path.empty(); }
  /// Null if its parameter is "".
  std::shared_ptr<MapValues> map(const std::string& quantity, const std::string& units) const;
  std::shared_ptr<const MapVectors> wind() const;

 private:
  ParameterReader& m_read;
  std::string m_path;
  MapLevels::Kind m_levels;
};

}  // namespace gnomon::driver
