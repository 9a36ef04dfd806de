#include <algorithm>
#include <gnomon/core/error.hpp>

#include "elements.hpp"

namespace gnomon {

Rectangle::Rectangle(Interval x, Interval y) : m_x(std::move(x)), m_y(std::move(y)) {
  if (element_count() > detail::max_elements) {
    fail("Rectangle: ", element_count(), " elements are more than the limit of ",
         detail::max_elements, ".");
  }
  const std::vector<std::string> names = sides();
  for (const std::string& name : names) {
    if (!name.empty() && std::count(names.begin(), names.end(), name) > 1) {
      fail("Rectangle: two sides are named \"", name, "\". Give each its own name.");
    }
  }
}

std::vector<std::string> Rectangle::sides() const {
  std::vector<std::string> names = m_x.sides();
  for (const std::string& name : m_y.sides("south", "north")) names.push_back(name);
  return names;
}

std::string Rectangle::description() const {
  return concatenate("rectangle, x: ", m_x.description(), ", y: ", m_y.description());
}

bool Rectangle::operator==(const Rectangle& other) const {
  return m_x == other.m_x && m_y.has_elements_of(other.m_y) && sides() == other.sides();
}

namespace detail {

RectangleElement::RectangleElement(const Rectangle& mesh, Index index)
    : m_curve(mesh.x().element_count(), mesh.y().element_count()),
      m_cell(m_curve.cell_at(index)),
      m_x(mesh.x(), m_cell.x),
      m_y(mesh.y(), m_cell.y) {}

std::optional<Neighbour> RectangleElement::across(int face) const {
  const bool along_x = face < 2;
  const auto next = (along_x ? m_x : m_y).across(face % 2);
  if (!next) return std::nullopt;
  const Cell cell = along_x ? Cell{next->element, m_cell.y} : Cell{m_cell.x, next->element};
  return Neighbour{m_curve.position_of(cell), face ^ 1, false};
}

XYPoint<double> RectangleElement::point(double xi, double eta) const {
  return {m_x.point(xi).x, m_y.point(eta).x};
}

Metric<double, basis::UV> RectangleElement::metric(double, double) const {
  return {{{{{m_x.area() / 2, 0}}, {{0, m_y.area() / 2}}}}};
}

double RectangleElement::area() const { return m_x.area() * m_y.area(); }

}  // namespace detail
}  // namespace gnomon
