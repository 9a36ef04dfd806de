#include <algorithm>
#include <gnomon/netcdf/table.hpp>

#include "encoding.hpp"
#include "survey.hpp"

namespace gnomon {

struct NetcdfTable::Open {
  explicit Open(const std::string& path) : file(path), all(detail::variables_of(file)) {}

  const detail::NetcdfVariable& named(const std::string& name) const {
    const detail::NetcdfVariable* const found = detail::variable_named(all, name);
    if (found == nullptr)
      fail("\"", file.name(), "\" has no variable \"", name,
           "\". Check that it is the right file.");
    return *found;
  }

  static std::size_t size_of(const detail::NetcdfVariable& variable) {
    double size = 1;
    for (const std::size_t extent : variable.extents) size *= static_cast<double>(extent);
    if (size > 1 << 26)
      fail(variable.subject(), " is past a table's limit of 2^26 values. Cut a part out of it.");
    return static_cast<std::size_t>(size);
  }

  detail::NetcdfFile file;
  detail::NetcdfVariables all;
};

NetcdfTable::NetcdfTable(const std::string& path) {
  detail::survey_netcdf(path);
  m_open = std::make_shared<const Open>(path);
}

std::vector<std::size_t> NetcdfTable::extents(const std::string& name) const {
  return m_open->named(name).extents;
}

std::vector<double> NetcdfTable::numbers(const std::string& name) const {
  const detail::NetcdfVariable& variable = m_open->named(name);
  if (variable.type == NC_CHAR || variable.type == NC_STRING)
    fail(variable.subject(), " must hold numbers, and holds text.");
  std::vector<double> values(Open::size_of(variable));
  if (values.empty()) return values;
  m_open->file.check(nc_get_var_double(m_open->file.id(), variable.id, values.data()));
  std::transform(values.begin(), values.end(), values.begin(), detail::Encoding(variable));
  return values;
}

std::vector<std::string> NetcdfTable::texts(const std::string& name) const {
  const detail::NetcdfVariable& variable = m_open->named(name);
  if (variable.type != NC_CHAR || variable.extents.empty())
    fail(variable.subject(), " must hold rows of characters.");
  std::string letters(Open::size_of(variable), '\0');
  if (letters.empty()) return {};
  m_open->file.check(nc_get_var_text(m_open->file.id(), variable.id, letters.data()));
  std::vector<std::string> rows;
  for (std::size_t first = 0; first < letters.size(); first += variable.extents.back()) {
    std::string& row = rows.emplace_back(letters, first, variable.extents.back());
    row.resize(std::min(row.size(), row.find('\0')));
    row.erase(row.find_last_not_of(' ') + 1);
  }
  return rows;
}

}  // namespace gnomon
