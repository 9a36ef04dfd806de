#include "variable.hpp"

#include <cmath>
#include <gnomon/core/runtime.hpp>
#include <gnomon/field/checks.hpp>

#include "core/device_name.hpp"
#include "io/value_type.hpp"

namespace gnomon::bindings {
namespace {

AnyField component_of(const AnyField& field, std::size_t k) {
  detail::ErasedField one = field.erased();
  one.first += static_cast<int>(k);
  one.components = {one.components[k]};
  return AnyField(std::move(one));
}

void check_count(const AnyField& field, Index components, Index count) {
  if (count != components * point_count(field)) {
    fail('"', field.name(), "\" needs an array of ", components * point_count(field),
         " values on this rank, not ", count, ". Take the size from its shape.");
  }
}

Index count_of_components(const AnyField& field) {
  return static_cast<Index>(field.erased().components.size());
}

}  // namespace

LentField::LentField(Variable variable) : gnomon_field{}, m_variable(std::move(variable)) {
  const AnyField& field = m_variable.field;
  const detail::Site& site = field.erased().site;
  const Index ni = site.horizontal->ni(), nj = site.horizontal->nj();
  const auto set = [](auto& array, const std::array<Index, GNOMON_RANK>& values) {
    std::copy(values.begin(), values.end(), array);
  };
  field.erased().visit([&](const auto& part) {
    const auto runs = part.runs();
    const Index column = runs.column_stride, element = runs.element_stride;
    data = runs.data;
    item_size = sizeof *runs.data;
    // A rectilinear grid is one element, whose nodes are its columns.
    if (site.block != nullptr) {
      const Index nx = site.block->own[dir::x].count(), ny = site.block->own[dir::y].count();
      set(shape, {runs.levels, nx, ny, 1, part.count});
      set(strides, {1, element, nx * element + runs.row_gap, 0, column});
    } else {
      set(shape, {site.level_count(), ni, nj, runs.elements, part.count});
      set(strides, {1, column, ni * column, element, ni * nj * column});
    }
  });
  device_type = backend() == "CUDA" ? 2 : backend() == "HIP" ? 10 : 1;
  device_id = detail::device_number();
  levels = !site.has_levels() ? 0 : site.staggering == Staggering::centres ? 1 : 2;
  on_sphere = sphere_radius(field.mesh()) ? 1 : 0;

  std::vector<std::string> names;
  for (const detail::Component& component : field.erased().components)
    names.push_back(detail::flat_name(m_variable.name, component, on_sphere != 0));
  m_components = as_lines(names);
  m_standard_names = as_lines(m_variable.standard_names);
  units = m_variable.units.c_str();
  components = m_components.c_str();
  standard_names = m_standard_names.c_str();
}

Index point_count(const AnyField& field) {
  return field.erased().visit([](const auto& part) { return part.runs().size() / part.count; });
}

void read_values(const AnyField& field, double* values, Index count) {
  check_count(field, count_of_components(field), count);
  const detail::Site& site = field.erased().site;
  for (std::size_t k = 0; k < field.erased().components.size(); ++k) {
    Index point = 0;
    for (const double value : component_of(field, k).values())
      *values++ = site.is_active(point++ / site.level_count()) ? value : std::nan("");
  }
}

void write_values(const AnyField& field, const double* values, Index count) {
  check_count(field, count_of_components(field), count);
  const Index points = point_count(field);
  for (std::size_t k = 0; k < field.erased().components.size(); ++k, values += points)
    component_of(field, k).set_values({values, values + points});
}

void read_coordinates(const AnyField& field, int axis, double* values, Index count) {
  check_count(field, 1, count);
  const detail::Site& site = field.erased().site;
  const detail::Recipe& recipe = *site.horizontal;
  const int nodes = recipe.nodes(), levels = site.level_count();
  // A line leaves its y at 0.
  std::vector<double> places(2 * static_cast<std::size_t>(nodes));
  const double* const place = places.data();
  for (Index column = 0; column < count / levels; ++column) {
    if (column % nodes == 0)
      detail::map_points(recipe.mesh, site.mesh_element(column / nodes), recipe.quadrature.nodes(),
                         places.data());
    for (int k = 0; k < levels; ++k)
      *values++ = axis < 2 ? place[axis * nodes + column % nodes] : site.height(k, column);
  }
}

void finish_writing(const AnyField& field) {
  field.erased().visit([](const auto& part) { detail::after_write({"mark_changed"}, part); });
}

std::string as_lines(const std::vector<std::string>& texts) {
  std::string lines;
  for (const std::string& text : texts) lines += text + '\n';
  return lines;
}

}  // namespace gnomon::bindings
