#include "variable.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <gnomon/core/memory.hpp>
#include <gnomon/core/names.hpp>

namespace gnomon::detail {
namespace {

double bytes_of(const NetcdfFile& file, nc_type type) {
  std::size_t size = 0;
  file.check(nc_inq_type(file.id(), type, nullptr, &size));
  return static_cast<double>(size);
}

double padded(double bytes) { return 4 * std::ceil(bytes / 4); }

// What stands for a value that was never written, where the variable does not say.
double default_fill(nc_type type) {
  switch (type) {
    case NC_SHORT: return NC_FILL_SHORT;
    case NC_INT: return NC_FILL_INT;
    case NC_USHORT: return NC_FILL_USHORT;
    case NC_UINT: return NC_FILL_UINT;
    case NC_INT64: return static_cast<double>(NC_FILL_INT64);
    case NC_UINT64: return static_cast<double>(NC_FILL_UINT64);
    case NC_FLOAT: return static_cast<double>(NC_FILL_FLOAT);
    case NC_DOUBLE: return NC_FILL_DOUBLE;
    default: return std::nan("");
  }
}

/// The least that a header can take, by the specification of the classic formats.
struct Header {
  const NetcdfFile& file;
  double count_bytes, offset_bytes;

  double name(const std::string& text) const {
    return count_bytes + padded(static_cast<double>(text.size()));
  }
  double list() const { return 4 + count_bytes; }

  double attributes(int variable) const {
    int count = 0;
    file.check(nc_inq_varnatts(file.id(), variable, &count));
    double bytes = list();
    for (int k = 0; k < count; ++k) {
      char text[NC_MAX_NAME + 1] = "";
      nc_type type = NC_NAT;
      std::size_t length = 0;
      file.check(nc_inq_attname(file.id(), variable, k, text));
      file.check(nc_inq_att(file.id(), variable, text, &type, &length));
      bytes +=
          name(text) + 4 + count_bytes + padded(static_cast<double>(length) * bytes_of(file, type));
    }
    return bytes;
  }

  double whole(const std::vector<NetcdfVariable>& variables) const {
    double bytes = 3 * list() + attributes(NC_GLOBAL);
    int dimensions = 0;
    file.check(nc_inq_ndims(file.id(), &dimensions));
    for (int k = 0; k < dimensions; ++k) {
      char text[NC_MAX_NAME + 1] = "";
      file.check(nc_inq_dimname(file.id(), k, text));
      bytes += name(text) + count_bytes;
    }
    for (const NetcdfVariable& variable : variables) {
      bytes += name(variable.name) +
               count_bytes * static_cast<double>(variable.dimensions.size() + 2) +
               attributes(variable.id) + 4 + offset_bytes;
    }
    return bytes;
  }
};

}  // namespace

NetcdfVariable::NetcdfVariable(const NetcdfFile& owner, int number) : file(owner), id(number) {
  char own_name[NC_MAX_NAME + 1] = "";
  int rank = 0;
  file.check(nc_inq_var(file.id(), id, own_name, &type, &rank, nullptr, nullptr));
  name = own_name;
  dimensions.resize(static_cast<std::size_t>(rank));
  file.check(nc_inq_vardimid(file.id(), id, dimensions.data()));
  for (const int dimension : dimensions)
    file.check(nc_inq_dimlen(file.id(), dimension, &extents.emplace_back()));
}

std::string NetcdfVariable::text(const char* attribute) const {
  nc_type kind = NC_NAT;
  std::size_t length = 0;
  if (nc_inq_att(file.id(), id, attribute, &kind, &length) != NC_NOERR) return "";
  std::string found;
  if (kind == NC_CHAR) {
    found.resize(length);
    file.check(nc_get_att_text(file.id(), id, attribute, found.data()));
  } else if (kind == NC_STRING && length == 1) {
    char* held = nullptr;
    file.check(nc_get_att_string(file.id(), id, attribute, &held));
    if (held != nullptr) found = held;
    nc_free_string(1, &held);
  }
  return found.erase(found.find_last_not_of(std::string(" \0", 2)) + 1);
}

std::vector<double> NetcdfVariable::numbers(const char* attribute) const {
  std::size_t length = 0;
  if (nc_inq_attlen(file.id(), id, attribute, &length) != NC_NOERR) return {};
  std::vector<double> found(length);
  if (nc_get_att_double(file.id(), id, attribute, found.data()) == NC_NOERR) return found;
  const std::string words = text(attribute);
  char* end = nullptr;
  const double value = std::strtod(words.c_str(), &end);
  if (words.empty() || *end != '\0')
    fail("The ", attribute, " of \"", name, "\" in \"", file.name(), "\" must be a number, not \"",
         words, "\".");
  return {value};
}

std::vector<double> NetcdfVariable::read(const std::vector<std::size_t>& start,
                                         const std::vector<std::size_t>& count) const {
  double size = 1;
  for (const std::size_t extent : count) size *= static_cast<double>(extent);
  require_host_memory(16 * size, concatenate('"', name, "\" of \"", file.name(), '"'));
  std::vector<double> values(static_cast<std::size_t>(size));
  file.check(nc_get_vara_double(file.id(), id, start.data(), count.data(), values.data()));

  const std::vector<double> scale = numbers("scale_factor"), offset = numbers("add_offset");
  std::vector<double> missing = numbers("_FillValue");
  // Packed values use the whole range of their type.
  if (missing.empty() && scale.empty()) missing.push_back(default_fill(type));
  for (const double value : numbers("missing_value"))
    missing.push_back(type == NC_FLOAT ? static_cast<double>(static_cast<float>(value)) : value);
  const bool is_unsigned = same_name(text("_Unsigned"), "true") &&
                           (type == NC_BYTE || type == NC_SHORT || type == NC_INT);
  const double wrap = is_unsigned ? std::exp2(8 * bytes_of(file, type)) : 0;
  for (double& value : values) {
    if (std::find(missing.begin(), missing.end(), value) != missing.end()) value = std::nan("");
    if (value < 0) value += wrap;
    value = value * (scale.empty() ? 1 : scale[0]) + (offset.empty() ? 0 : offset[0]);
  }
  return values;
}

void check_not_truncated(const NetcdfFile& file, const std::vector<NetcdfVariable>& variables) {
  int format = 0;
  file.check(nc_inq_format(file.id(), &format));
  if (format == NC_FORMAT_NETCDF4 || format == NC_FORMAT_NETCDF4_CLASSIC) return;
  double least = Header{file, format == NC_FORMAT_64BIT_DATA ? 8.0 : 4.0,
                        format == NC_FORMAT_CLASSIC ? 4.0 : 8.0}
                     .whole(variables);
  for (const NetcdfVariable& variable : variables) {
    double bytes = bytes_of(file, variable.type);
    for (const std::size_t extent : variable.extents) bytes *= static_cast<double>(extent);
    least += bytes;
  }
  if (const auto size = static_cast<double>(std::filesystem::file_size(file.name()));
      size < least) {
    fail("\"", file.name(), "\" is truncated: it has ", size, " bytes, and needs ", least,
         ". Copy it again.");
  }
}

}  // namespace gnomon::detail
