// A state file as CSV.
#include <charconv>
#include <gnomon/io/atomic_file.hpp>
#include <gnomon/io/state_tools.hpp>

#include "same_space.hpp"
#include "shown_field.hpp"

namespace gnomon {
namespace {

using namespace detail;

// A spreadsheet would run a cell that starts like a formula.
std::string cell(const std::string& text) {
  const bool is_formula = text.find_first_of("=+-@\t\r") == 0;
  if (!is_formula && text.find_first_of(",\"\r\n") == std::string::npos) return text;
  std::string quoted = is_formula ? "\"'" : "\"";
  for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

void append(std::string& row, double value) {
  char digits[32];
  row.append(
      digits,
      std::to_chars(digits, digits + sizeof digits, value, std::chars_format::general, 17).ptr);
  row += ',';
}

// `fields` have the layout of fields.
void write_rows(std::ostream& out, const Site& site,
                const std::vector<std::vector<double>>& fields) {
  const Recipe& horizontal = *site.horizontal;
  const auto elements = static_cast<std::size_t>(element_count(horizontal.mesh));
  const auto nodes = static_cast<std::size_t>(horizontal.nodes()),
             levels = static_cast<std::size_t>(site.level_count());
  const auto axes = static_cast<std::size_t>(dimension(horizontal.mesh));
  std::vector<double> points(axes * nodes), centre(axes);
  std::string row;
  for (std::size_t element = 0; element < elements && out; ++element) {
    map_points(horizontal.mesh, static_cast<Index>(element), horizontal.quadrature.nodes(),
               points.data());
    map_points(horizontal.mesh, static_cast<Index>(element), {0}, centre.data());
    for (std::size_t n = 0; n < nodes * levels; ++n) {
      const auto column = static_cast<Index>(element * nodes + n / levels);
      if (!site.is_active(column)) continue;
      row.clear();
      for (std::size_t axis = 0; axis < axes; ++axis)
        append(row, points[axis * nodes + n / levels]);
      for (const double coordinate : centre) append(row, coordinate);
      if (site.vertical != nullptr) append(row, site.height(static_cast<int>(n % levels), column));
      for (const std::vector<double>& values : fields) {
        const std::size_t size = values.size() / elements;
        for (std::size_t k = n; k < size; k += nodes * levels)
          append(row, values[element * size + k]);
      }
      row.back() = '\n';
      out << row;
    }
  }
}

}  // namespace

void write_table(const StateFile& file, const std::string& path,
                 const std::vector<std::string>& fields) {
  const std::vector<std::string>& names = fields.empty() ? file.field_names() : fields;
  const StoredSpace space = file.catalog().member(names.front()).field.site.load();
  const bool on_sphere = sphere_radius(space.horizontal.mesh).has_value();
  std::string header =
      on_sphere ? "lon,lat,elem_lon,elem_lat"
                : (dimension(space.horizontal.mesh) == 2 ? "x,y,elem_x,elem_y" : "x,elem_x");
  if (space.vertical) header += ",z";
  std::vector<std::vector<double>> values;
  for (const std::string& name : names) {
    const StoredMember member = file.catalog().member(name);
    if (!nearly_same_space(member.field.site.load().site(), space.site(), true)) {
      fail("\"", names.front(), "\" and \"", name, "\" in \"", file.path(),
           "\" are on different spaces, so one ",
           "table cannot hold both. Name the fields of one space (--field).");
    }
    ShownField shown = shown_field(file, name, space);
    for (const Component& component : shown.type.components())
      header += ',' + cell(flat_name(name, component, on_sphere));
    values.push_back(std::move(shown.values));
  }
  write_stream_atomically(path, [&](std::ostream& out) {
    out << header << '\n';
    write_rows(out, space.site(), values);
  });
}

}  // namespace gnomon
