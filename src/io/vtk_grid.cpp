#include "vtk_grid.hpp"

#include <cmath>
#include <locale>
#include <set>

#include "../space/node_geometry.hpp"
#include "shown_field.hpp"

namespace gnomon::detail {
namespace {

/// Arrays follow the XML that describes them, raw and each after its length.
class AppendedArrays {
 public:
  template <class T>
  std::string add(const char* type, const std::string& name, int components,
                  const std::vector<T>& values) {
    const std::size_t offset = m_bytes.size();
    const std::uint64_t length = values.size() * sizeof(T);
    m_bytes.append(reinterpret_cast<const char*>(&length), sizeof length);
    m_bytes.append(reinterpret_cast<const char*>(values.data()), length);
    return concatenate("<DataArray type=\"", type, "\" Name=\"", xml_text(name),
                       "\" NumberOfComponents=\"", components, "\" format=\"appended\" offset=\"",
                       offset, "\"/>\n");
  }
  /// Values at the points. A reader keeps one array of each name, so repeats are numbered.
  std::string add_values(const std::string& name, int components,
                         const std::vector<double>& values) {
    std::string unused = xml_letters(name);
    for (int number = 2; !m_names.insert(unused).second; ++number)
      unused = concatenate(xml_letters(name), '_', number);
    return add("Float64", unused, components, values);
  }
  const std::string& bytes() const { return m_bytes; }

 private:
  std::set<std::string> m_names;
  std::string m_bytes;
};

/// Points are numbered (level, node, element), with the first fastest.
class VtkPoints {
 public:
  explicit VtkPoints(const Site& site)
      : m_site(site),
        m_radius(sphere_radius(site.horizontal->mesh)),
        m_places(compute_coordinates<double>(*site.horizontal)),
        m_nodes(site.horizontal->nodes()),
        m_levels(site.level_count()),
        m_axes(dimension(site.horizontal->mesh)) {}

  Index count() const { return static_cast<Index>(m_places.size()) / m_axes * m_levels; }

  /// East, north and up, or x, y and z.
  Array<XYZVector<double>, 3> axes(Index point) const {
    if (m_radius) return local_axes(LonLat<double>{place(point, 0), place(point, 1)});
    return {{{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}}};
  }

  std::vector<double> positions(double exaggeration) const {
    std::vector<double> all;
    for (Index point = 0; point < count(); ++point) {
      const double z =
          exaggeration * m_site.height(static_cast<int>(point % m_levels), point / m_levels);
      const XYZVector<double> at = m_radius
                                       ? axes(point)[2] * (*m_radius + z)
                                       : XYZVector<double>{{place(point, 0), place(point, 1), z}};
      all.insert(all.end(), {at[0], at[1], at[2]});
    }
    return all;
  }

  /// Of a field with so many components. A masked column has NaN.
  double value(const std::vector<double>& field, std::size_t components, std::size_t component,
               Index point) const {
    if (!m_site.is_active(point / m_levels)) return std::nan("");
    const auto size = static_cast<std::size_t>(m_nodes * m_levels),
               number = static_cast<std::size_t>(point);
    return field[(number / size * components + component) * size + number % size];
  }

 private:
  double place(Index point, Index axis) const {
    const Index column = point / m_levels;
    return axis < m_axes ? m_places[static_cast<std::size_t>(
                               (column / m_nodes * m_axes + axis) * m_nodes + column % m_nodes)]
                         : 0;
  }

  Site m_site;
  std::optional<double> m_radius;
  std::vector<double> m_places;
  Index m_nodes, m_levels, m_axes;
};

// A cell joins neighbouring points along each direction that has several. Without any, it is a
// point.
std::string add_cells(AppendedArrays& arrays, const Site& site, Index points, Index& cells) {
  const Lattice* const lattice = site.lattice();
  const Index ni = lattice != nullptr ? lattice->count(0) : site.horizontal->ni();
  const Index nj = lattice != nullptr ? lattice->count(1) : site.horizontal->nj(),
              levels = site.level_count();
  std::vector<std::pair<Index, Index>> directions;  // stride and extent
  for (const auto& direction :
       {std::pair(levels, ni), std::pair(levels * ni, nj), std::pair(Index{1}, levels)}) {
    if (direction.second > 1) directions.push_back(direction);
  }
  std::vector<Index> corners = {0};
  for (std::size_t d = 0; d < directions.size(); ++d) {
    std::vector<Index> further = corners;
    if (d == 1) std::reverse(further.begin(), further.end());  // round a face
    for (const Index corner : further) corners.push_back(corner + directions[d].first);
  }
  std::vector<Index> connectivity, ends;
  for (Index point = 0; point < points; ++point) {
    const auto is_last = [&](const auto& d) { return point / d.first % d.second == d.second - 1; };
    if (std::any_of(directions.begin(), directions.end(), is_last)) continue;
    for (const Index corner : corners) connectivity.push_back(point + corner);
    ends.push_back(static_cast<Index>(connectivity.size()));
  }
  cells = static_cast<Index>(ends.size());
  constexpr std::uint8_t vertex_line_quad_hexahedron[] = {1, 3, 9, 12};
  std::string xml = arrays.add("Int64", "connectivity", 1, connectivity);
  xml += arrays.add("Int64", "offsets", 1, ends);
  return xml + arrays.add("UInt8", "types", 1,
                          std::vector(ends.size(), vertex_line_quad_hexahedron[directions.size()]));
}

// Each component is an array, and each local vector is also one of its Cartesian components.
std::string add_field(AppendedArrays& arrays, const StoredSpace& space, const VtkPoints& points,
                      const StateFile& file, const std::string& name) {
  const auto [type, field] = shown_field(file, name, space);
  const std::vector<Component> components = type.components();
  const bool on_sphere = sphere_radius(space.horizontal.mesh).has_value();
  std::string xml;
  for (std::size_t c = 0; c < components.size(); ++c) {
    std::vector<double> values(static_cast<std::size_t>(points.count()));
    for (std::size_t k = 0; k < values.size(); ++k)
      values[k] = points.value(field, components.size(), c, static_cast<Index>(k));
    xml += arrays.add_values(flat_name(name, components[c], on_sphere), 1, values);
  }
  std::size_t end = 0;
  for (const Leaf& leaf : type.leaves) {
    const std::size_t first = std::exchange(end, end + leaf.size());
    if (leaf.indices.size() != 1 || leaf.indices[0].frame != Frame::local) continue;
    std::vector<double> values;
    for (Index point = 0; point < points.count(); ++point) {
      const auto axes = points.axes(point);
      XYZVector<double> sum = {};
      std::size_t c = first;
      for (int axis = 0; axis < 3; ++axis) {
        if ((leaf.indices[0].axes >> axis & 1U) != 0)
          sum = sum + axes[axis] * points.value(field, components.size(), c++, point);
      }
      values.insert(values.end(), {sum[0], sum[1], sum[2]});
    }
    xml += arrays.add_values(flat_name(name, {leaf.path, 0}, false), 3, values);
  }
  return xml;
}

}  // namespace

std::string xml_letters(const std::string& text) {
  const auto& utf8 =
      std::use_facet<std::codecvt<char32_t, char, std::mbstate_t>>(std::locale::classic());
  std::string allowed;
  for (const char *from = text.data(), *const end = from + text.size(); from < end;) {
    std::mbstate_t state{};
    char32_t code = 0;
    char32_t* written = nullptr;
    const char* next = from;
    utf8.in(state, from, end, next, &code, &code + 1, written);
    const bool is_allowed = code == '\t' || code == '\n' || code == '\r' ||
                            (code >= ' ' && code < 0xD800) || (code >= 0xE000 && code < 0xFFFE) ||
                            code > 0xFFFF;
    allowed += is_allowed ? std::string(from, next) : "_";
    from = std::max(next, from + 1);
  }
  return allowed;
}

std::string xml_text(const std::string& text) {
  std::string escaped;
  for (const char letter : xml_letters(text)) {
    if (std::string_view("&<>\"\t\n\r").find(letter) != std::string_view::npos) {
      escaped += concatenate("&#", int{letter}, ';');
    } else {
      escaped += letter;
    }
  }
  return escaped;
}

void write_vtk_grid(std::ostream& out, const StateFile& file,
                    const std::vector<std::string>& fields, double exaggeration) {
  const StoredSpace space = file.catalog().member(fields.front()).field.site.load();
  const VtkPoints points(space.site());
  AppendedArrays arrays;
  Index count = 0;
  const std::string positions =
      arrays.add("Float64", "position", 3, points.positions(exaggeration));
  const std::string cells = add_cells(arrays, space.site(), points.count(), count);
  out << "<?xml version=\"1.0\"?>\n<VTKFile type=\"UnstructuredGrid\" version=\"1.0\" "
         "header_type=\"UInt64\" byte_order=\""
      << (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? "Little" : "Big")
      << "Endian\">\n<UnstructuredGrid>\n"
      << "<Piece NumberOfPoints=\"" << points.count() << "\" NumberOfCells=\"" << count
      << "\">\n<Points>\n"
      << positions << "</Points>\n<Cells>\n"
      << cells << "</Cells>\n<PointData>\n";
  for (const std::string& name : fields) out << add_field(arrays, space, points, file, name);
  out << "</PointData>\n</Piece>\n</UnstructuredGrid>\n<AppendedData encoding=\"raw\">\n_"
      << arrays.bytes() << "\n</AppendedData>\n</VTKFile>\n";
}

}  // namespace gnomon::detail
