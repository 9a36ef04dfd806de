// The variables of a NetCDF file that Gnomon wrote, on whatever axes they have.
#pragma once

#include <memory>
#include <string>
#include <vector>

namespace gnomon {

/// One variable of a file at one time.
struct NetcdfArray {
  /// One dimension of the variable, with its coordinates.
  struct Axis {
    std::string name;   ///< The name of the dimension in the file.
    std::string units;  ///< The units of its coordinates.
    /// CF's letter for its direction: "X", "Y" or "Z". It is empty for any other.
    std::string direction;
    /// The coordinate of each index.
    std::vector<double> centres;
    double start;  ///< The outer edge of the first cell, or without bounds its centre.
    double end;    ///< The outer edge of the last cell, or without bounds its centre.
  };

  /// The units of the values.
  std::string units;
  /// The axes other than time, with the last fastest.
  std::vector<Axis> axes;
  /// The values, which are NaN where they are missing.
  std::vector<double> values;
};

/// A reader of the files that `write_netcdf` makes. It runs on one process, and throws in a build
/// without NetCDF.
class NetcdfSeries {
 public:
  /// Opens the file, and reads its names and times.
  explicit NetcdfSeries(const std::string& path);

  /// The names of the variables that follow time, in the file's order.
  const std::vector<std::string>& names() const { return m_names; }
  /// The file's title, which may be empty.
  const std::string& title() const { return m_title; }
  /// What the times count, in CF's words.
  const std::string& time_units() const { return m_time_units; }
  /// The start and the end of what each time stands for. Those of an instant are equal.
  const std::vector<std::pair<double, double>>& times() const { return m_times; }

  /// Reads a variable at one index of the times. Throws for more than 2^28 values, or 3 axes.
  NetcdfArray read(const std::string& name, std::size_t time) const;

 private:
  struct Open;

  std::shared_ptr<const Open> m_open;
  std::vector<std::string> m_names;
  std::string m_title, m_time_units;
  std::vector<std::pair<double, double>> m_times;
};

}  // namespace gnomon
