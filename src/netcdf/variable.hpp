// A variable of a NetCDF file: its attributes, and its values as they are meant.
#pragma once

#include <vector>

#include "file.hpp"

namespace gnomon::detail {

struct NetcdfVariable {
  NetcdfVariable(const NetcdfFile& owner, int number);

  /// Each is empty if there is no such attribute.
  std::string text(const char* attribute) const;
  std::vector<double> numbers(const char* attribute) const;

  /// Unpacked, with NaN where they are missing.
  std::vector<double> read(const std::vector<std::size_t>& start,
                           const std::vector<std::size_t>& count) const;

  const NetcdfFile& file;
  int id;
  std::string name;
  nc_type type = NC_NAT;
  std::vector<int> dimensions;
  std::vector<std::size_t> extents;
};

/// NetCDF reads zeros past the end of a file in its classic formats, so a short one is refused.
void check_not_truncated(const NetcdfFile& file, const std::vector<NetcdfVariable>& variables);

}  // namespace gnomon::detail
