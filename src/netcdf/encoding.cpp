#include "encoding.hpp"

#include <algorithm>
#include <gnomon/core/names.hpp>

namespace gnomon::detail {
namespace {

constexpr std::size_t longest_axis = 2'000'000;
constexpr std::size_t most_missing_values = 256;

bool is_floating(nc_type type) { return type == NC_FLOAT || type == NC_DOUBLE; }

// What stands for a value that was never written. Bytes have too few values to spare one.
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

std::vector<double> exactly(std::size_t count, const NetcdfVariable& variable,
                            const char* attribute) {
  std::vector<double> found = variable.numbers(attribute);
  if (!found.empty() && found.size() != count) {
    fail("The ", attribute, " of ", variable.subject(), " has ", found.size(),
         " numbers, and must have ", count, ". Correct it.");
  }
  return found;
}

double packing(const NetcdfVariable& variable, const char* attribute, double neutral) {
  const std::vector<double> found = exactly(1, variable, attribute);
  if (found.empty()) return neutral;
  if (!std::isfinite(found[0]))
    fail("The ", attribute, " of ", variable.subject(), " is ", found[0], ". Correct it.");
  return found[0];
}

}  // namespace

Encoding::Encoding(const NetcdfVariable& variable, bool is_coordinate)
    : m_scale(packing(variable, "scale_factor", 1)), m_offset(packing(variable, "add_offset", 0)) {
  const nc_type type = variable.type;
  const bool is_signed = type == NC_BYTE || type == NC_SHORT || type == NC_INT || type == NC_INT64;
  // Before `_Unsigned`, bytes were marked so by a valid range that signed ones cannot reach.
  const auto passes_127 = [&](const char* attribute) {
    const std::vector<double> range = variable.numbers(attribute);
    return !range.empty() && !is_unpacked(variable, attribute) && range.front() >= 0 &&
           range.back() > 127;
  };
  const std::string mark = variable.text("_Unsigned");
  const bool is_marked_by_range =
      type == NC_BYTE && mark.empty() && (passes_127("valid_range") || passes_127("valid_max"));
  if (!is_floating(type) && (same_name(mark, is_signed ? "true" : "false") || is_marked_by_range)) {
    std::size_t bytes = 0;
    variable.file.check(nc_inq_type(variable.file.id(), type, nullptr, &bytes));
    m_span = std::exp2(8 * static_cast<double>(bytes));
    m_first = is_signed ? 0 : -m_span / 2;
  }
  read_missing(variable);
  if (!is_coordinate) read_valid_range(variable);
}

double Encoding::operator()(double stored) const {
  const double value = with_meant_sign(stored);
  if (!std::isfinite(value) || value < m_least || value > m_most ||
      std::find(m_missing.begin(), m_missing.end(), value) != m_missing.end())
    return std::nan("");
  return value * m_scale + m_offset;
}

double Encoding::with_meant_sign(double stored) const {
  if (stored < m_first) return stored + m_span;
  return stored >= m_first + m_span ? stored - m_span : stored;
}

// CF wants these attributes packed, but many files give them in the type of the unpacked values.
bool Encoding::is_unpacked(const NetcdfVariable& variable, const char* attribute) const {
  return !is_floating(variable.type) && is_floating(variable.type_of(attribute)) &&
         (m_scale != 1 || m_offset != 0);
}

double Encoding::as_stored(const NetcdfVariable& variable, const char* attribute,
                           double value) const {
  if (variable.type == NC_FLOAT) return static_cast<double>(static_cast<float>(value));
  return variable.type_of(attribute) == variable.type ? with_meant_sign(value) : value;
}

void Encoding::read_missing(const NetcdfVariable& variable) {
  if (is_floating(variable.type) || variable.type_of("_FillValue") == NC_NAT)
    m_missing.push_back(with_meant_sign(default_fill(variable.type)));
  for (const char* attribute : {"_FillValue", "missing_value"}) {
    const std::vector<double> values = variable.numbers(attribute);
    if (values.size() > most_missing_values) {
      fail("The ", attribute, " of ", variable.subject(), " has more than the limit of ",
           most_missing_values, " numbers. Give it a valid_range instead.");
    }
    for (const double value : values) {
      m_missing.push_back(with_meant_sign(as_stored(variable, attribute, value)));
      if (is_unpacked(variable, attribute))
        m_missing.push_back(std::round((value - m_offset) / m_scale));
    }
  }
}

void Encoding::read_valid_range(const NetcdfVariable& variable) {
  const auto bound = [&](const char* attribute, double value, bool is_upper) {
    if (is_unpacked(variable, attribute)) {
      value = std::round((value - m_offset) / m_scale);
      if (m_scale < 0) is_upper = !is_upper;
    } else {
      value = as_stored(variable, attribute, value);
    }
    if (is_upper) {
      m_most = std::min(m_most, value);
    } else {
      m_least = std::max(m_least, value);
    }
  };
  const std::vector<double> range = exactly(2, variable, "valid_range");
  for (std::size_t end = 0; end < range.size(); ++end) bound("valid_range", range[end], end == 1);
  for (const double value : exactly(1, variable, "valid_min")) bound("valid_min", value, false);
  for (const double value : exactly(1, variable, "valid_max")) bound("valid_max", value, true);
  if (m_least > m_most) {
    fail("The valid range of ", variable.subject(), " holds no value: it is from ", m_least, " to ",
         m_most, ". Correct its valid_range, valid_min or valid_max.");
  }
}

std::vector<double> read_coordinate(const NetcdfVariable& variable) {
  std::size_t size = 1;
  for (const std::size_t extent : variable.extents) {
    if (extent > longest_axis) {
      fail(variable.subject(), " has ", extent, " positions, and the limit is ", longest_axis,
           ". Coarsen the file, or cut a part out of it.");
    }
    size *= extent;
  }
  std::vector<double> values(size);
  variable.file.check(nc_get_var_double(variable.file.id(), variable.id, values.data()));
  std::transform(values.begin(), values.end(), values.begin(), Encoding(variable, true));
  return values;
}

}  // namespace gnomon::detail
