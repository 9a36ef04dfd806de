// What must be known of a file before NetCDF can be trusted with it.
#pragma once

#include <map>
#include <string>

namespace gnomon::detail {

/// The bytes that a NetCDF-4 file stores for each variable of its root group. It is empty for the
/// classic formats, which store every value.
using StoredBytes = std::map<std::string, double>;

/// Throws for what is not a local file, is truncated, or is past the limits on groups and objects.
StoredBytes survey_netcdf(const std::string& path);

}  // namespace gnomon::detail
