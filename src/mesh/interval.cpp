#include <algorithm>
#include <cmath>
#include <gnomon/core/error.hpp>
#include <gnomon/core/memory.hpp>
#include <limits>

#include "elements.hpp"

namespace gnomon {
namespace {

int checked_stretched_count(Index elements) {
  if (elements < 1 || elements > Levels::max_cells) {
    fail("Interval: given edges or a stretching must make 1 to ", Levels::max_cells,
         " elements, not ", elements, ".");
  }
  return static_cast<int>(elements);
}

std::vector<double> stretched_edges(const Interval& line, const Stretching& stretching) {
  return stretching.faces(line.start(), line.end(), checked_stretched_count(line.element_count()));
}

}  // namespace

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

Interval::Interval(double start, double end, Index elements, const Stretching& stretching,
                   std::string start_side, std::string end_side)
    : Interval(from_edges(stretched_edges({start, end, elements}, stretching),
                          std::move(start_side), std::move(end_side))) {}

Interval Interval::from_edges(std::vector<double> edges, std::string start_side,
                              std::string end_side) {
  const int count =
      checked_stretched_count(std::max<Index>(static_cast<Index>(edges.size()) - 1, 0));
  for (std::size_t k = 1; k < edges.size(); ++k) {
    if (!(edges[k] > edges[k - 1]) || std::isinf(edges[k] - edges[k - 1])) {
      fail("Interval: the edges must be finite and rising, but edge ", k - 1, " is at ",
           edges[k - 1], " and edge ", k, " at ", edges[k], ".");
    }
  }
  Interval line(edges.front(), edges.back(), count, std::move(start_side), std::move(end_side));
  const double rounding = 4 * std::numeric_limits<double>::epsilon() *
                          std::max(std::abs(line.m_start), std::abs(line.m_end));
  const auto is_near = [&](double a, double b) { return std::abs(a - b) <= rounding; };
  if (!std::equal(edges.begin(), edges.end(), line.edges().begin(), is_near))
    line.m_edges = std::make_shared<const std::vector<double>>(std::move(edges));
  return line;
}

Interval Interval::periodic(double start, double end, Index elements) {
  Interval interval(start, end, elements);
  interval.m_periodic = true;
  return interval;
}

Interval Interval::periodic(double start, double end, Index elements,
                            const Stretching& stretching) {
  return periodic(stretched_edges({start, end, elements}, stretching));
}

Interval Interval::periodic(std::vector<double> edges) {
  Interval interval = from_edges(std::move(edges));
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

double Interval::edge(Index number) const {
  if (number < 0 || number > m_elements)
    fail("Interval: there is no edge ", number, ". They are 0 to ", m_elements, ".");
  if (is_stretched()) return (*m_edges)[static_cast<std::size_t>(number)];
  if (number == m_elements) return m_end;
  return m_start +
         (m_end - m_start) * static_cast<double>(number) / static_cast<double>(m_elements);
}

std::vector<double> Interval::edges() const {
  detail::require_host_memory(8 * static_cast<double>(m_elements), "the edges of an Interval");
  std::vector<double> all(static_cast<std::size_t>(m_elements) + 1);
  for (std::size_t k = 0; k < all.size(); ++k) all[k] = edge(static_cast<Index>(k));
  return all;
}

std::vector<std::string> Interval::sides(const std::string& default_start,
                                         const std::string& default_end) const {
  if (m_periodic) return {"", ""};
  return {m_start_side.empty() ? default_start : m_start_side,
          m_end_side.empty() ? default_end : m_end_side};
}

std::string Interval::description() const {
  if (m_points) return concatenate("set of ", m_elements, m_elements == 1 ? " point" : " points");
  const std::string kind = is_stretched()
                               ? concatenate(" unequal elements (the first ", edge(1) - m_start,
                                             " long, the last ", m_end - edge(m_elements - 1), ")")
                               : concatenate(" element", m_elements == 1 ? "" : "s");
  return concatenate(m_periodic ? "periodic " : "", "interval [", m_start, ", ", m_end, "] of ",
                     m_elements, kind);
}

bool Interval::has_elements_of(const Interval& other) const {
  return m_start == other.m_start && m_end == other.m_end && m_elements == other.m_elements &&
         (m_edges == other.m_edges || (m_edges && other.m_edges && *m_edges == *other.m_edges));
}

bool Interval::operator==(const Interval& other) const {
  return has_elements_of(other) && sides() == other.sides();
}

namespace detail {

Index IntervalElement::containing(const Interval& mesh, double x) {
  Index low = 0, high = mesh.element_count();
  while (high - low > 1) {
    const Index middle = (low + high) / 2;
    (x < mesh.edge(middle) ? high : low) = middle;
  }
  return low;
}

std::optional<Neighbour> IntervalElement::across(int face) const {
  const Index count = m_mesh.element_count(), next = m_index + (face == 0 ? -1 : 1);
  if (face > 1 || (!m_mesh.is_periodic() && (next < 0 || next == count))) return std::nullopt;
  return Neighbour{(next + count) % count, 1 - face, false};
}

XPoint<double> IntervalElement::point(double xi, double) const {
  if (m_mesh.is_stretched())
    return {(1 - xi) / 2 * m_mesh.edge(m_index) + (1 + xi) / 2 * m_mesh.edge(m_index + 1)};
  const double fraction =
      (static_cast<double>(m_index) + (xi + 1) / 2) / static_cast<double>(m_mesh.element_count());
  return {(1 - fraction) * m_mesh.start() + fraction * m_mesh.end()};
}

Metric<double, basis::U> IntervalElement::metric(double, double) const {
  return {{{{{area() / 2}}}}};
}

double IntervalElement::area() const {
  if (m_mesh.is_stretched()) return m_mesh.edge(m_index + 1) - m_mesh.edge(m_index);
  return (m_mesh.end() - m_mesh.start()) / static_cast<double>(m_mesh.element_count());
}

}  // namespace detail
}  // namespace gnomon
