// Maps in NetCDF files. Reading and writing run on one process, and throw in a build without
// NetCDF.
#pragma once

#include <functional>
#include <gnomon/remap/spectrum.hpp>
#include <optional>

namespace gnomon {

/// Whether this build has NetCDF.
bool has_netcdf();

/// Reads a variable on longitude and latitude, perhaps with levels, at one index of any time. Its
/// axes come back rising, heights in metres and pressures in pascals. Its values are unpacked, NaN
/// where they are missing, and negated if they are depths. With no name, the file must have just
/// one such variable. docs/guide/inputs.md has the rules and the limits.
MapValues read_netcdf(const std::string& path, const std::string& variable = "",
                      std::size_t time = 0);

/// What a file holds at one time.
struct MapFrame {
  /// The time, in the `time_units`.
  double time;
  /// The maps, each of which becomes a variable.
  std::vector<MapValues> maps;
  /// If it is set, the maps are means from then until `time`, and the file dates them midway.
  std::optional<double> mean_since = {};
  /// What the times count, in CF's words. "s" stands for this default.
  std::string time_units = "seconds since 2000-01-01 00:00:00";
  /// The calendar of the times, in CF's words.
  std::string calendar = "proleptic_gregorian";
  /// The spectra, each of which becomes a variable.
  std::vector<Spectrum> spectra = {};
};

/// Writes a file that follows the CF conventions. `frame(k)` is called for each of `count` times in
/// turn; all must have the same maps and spectra, on any grids. The file appears whole or not at
/// all.
void write_netcdf(const std::string& path, std::size_t count,
                  const std::function<MapFrame(std::size_t)>& frame, const std::string& title = "");

/// Writes a file that holds one time.
inline void write_netcdf(const std::string& path, const MapFrame& frame,
                         const std::string& title = "") {
  write_netcdf(
      path, 1, [&](std::size_t) { return frame; }, title);
}

}  // namespace gnomon
