#include <cmath>
#include <gnomon/core/error.hpp>

#include "elements.hpp"

namespace gnomon {

Interval::Interval(double start, double end, Index elements, std::string start_side,
                   std::string end_side)
    : m_start(start),
      m_end(end),
      m_elements(elements),
      m_start_side(std::move(start_side)),
      m_end_side(std::move(end_side)) {
  if (!std::isfinite(end - start) || start >= end) {
    fail("Interval: the ends must be finite and rising, but they are ", start, " and ", end, ".");
  }
  if (elements < 1 || elements > detail::max_elements) {
    fail("Interval: the element count must be 1 to ", detail::max_elements, ", not ", elements,
         ".");
  }
  if (!m_start_side.empty() && m_start_side == m_end_side) {
    fail("Interval: both ends are named \"", m_start_side, "\". Give each its own name.");
  }
}

Interval Interval::periodic(double start, double end, Index elements) {
  Interval interval(start, end, elements);
  interval.m_periodic = true;
  return interval;
}

Interval Interval::points(Index count) {
  if (count < 1 || count > detail::max_elements) {
    fail("There must be 1 to ", detail::max_elements, " points or columns, not ", count, ".");
  }
  Interval interval(-0.5, static_cast<double>(count) - 0.5, count);
  interval.m_points = true;
  return interval;
}

std::vector<std::string> Interval::sides(const std::string& default_start,
                                         const std::string& default_end) const {
  if (m_periodic) return {"", ""};
  return {m_start_side.empty() ? default_start : m_start_side,
          m_end_side.empty() ? default_end : m_end_side};
}

std::string Interval::description() const {
  if (m_points) return concatenate("set of ", m_elements, m_elements == 1 ? " point" : " points");
  return concatenate(m_periodic ? "periodic " : "", "interval [", m_start, ", ", m_end, "] of ",
                     m_elements, m_elements == 1 ? " element" : " elements");
}

bool Interval::operator==(const Interval& other) const {
  return m_start == other.m_start && m_end == other.m_end && m_elements == other.m_elements &&
         sides() == other.sides();
}

namespace detail {

std::optional<Neighbour> IntervalElement::across(int face) const {
  const Index count = m_mesh.element_count(), next = m_index + (face == 0 ? -1 : 1);
  if (face > 1 || (!m_mesh.is_periodic() && (next < 0 || next == count))) return std::nullopt;
  return Neighbour{(next + count) % count, 1 - face, false};
}

XPoint<double> IntervalElement::point(double xi, double) const {
  const double fraction =
      (static_cast<double>(m_index) + (xi + 1) / 2) / static_cast<double>(m_mesh.element_count());
  return {(1 - fraction) * m_mesh.start() + fraction * m_mesh.end()};
}

Metric<double, basis::U> IntervalElement::metric(double, double) const {
  return {{{{{area() / 2}}}}};
}

double IntervalElement::area() const {
  return (m_mesh.end() - m_mesh.start()) / static_cast<double>(m_mesh.element_count());
}

}  // namespace detail
}  // namespace gnomon
