// The variables of any NetCDF file, each read whole, as look-up tables are.
#pragma once

#include <memory>
#include <string>
#include <vector>

namespace gnomon {

/// The variables of a NetCDF file, by name. Each rank that makes one reads for itself. It throws in
/// a build without NetCDF, and for a name that the file lacks.
class NetcdfTable {
 public:
  /// Opens the file, which stays open while any copy of the table lives.
  explicit NetcdfTable(const std::string& path);

  /// A variable's extents, of which the last is the fastest. A single number has none.
  std::vector<std::size_t> extents(const std::string& name) const;
  /// A variable's values, unpacked, and NaN where they are missing. Throws for more than 2^26
  /// values.
  std::vector<double> numbers(const std::string& name) const;
  /// The rows of a variable of characters, without their padding.
  std::vector<std::string> texts(const std::string& name) const;

 private:
  struct Open;
  std::shared_ptr<const Open> m_open;
};

}  // namespace gnomon
