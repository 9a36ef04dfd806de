#include "polygon.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "../mesh/elements.hpp"

namespace gnomon::detail {

Polygon::Polygon(const std::array<Vertex, 4>& corners, bool on_sphere)
    : m_vertices{corners[0], corners[1], corners[3], corners[2]},
      m_count(4),
      m_on_sphere(on_sphere),
      m_area(area_of(corners[0], corners[1], corners[3]) +
             area_of(corners[0], corners[3], corners[2])) {}

Polygon::Vertex Polygon::between(const Vertex& a, const Vertex& b, double fraction) const {
  return on_surface(a + fraction * (b - a));
}

double Polygon::area_of(const Vertex& a, const Vertex& b, const Vertex& c) const {
  return m_on_sphere ? solid_angle(a, b, c) : dot(a, cross(b - a, c - a)) / 2;
}

// Sutherland and Hodgman (1974).
void Polygon::clip(const Vertex& a, const Vertex& b) {
  const Vertex inward = cross(a, b - a);
  const double rounding = 1e-15 * norm(b - a);
  std::array<double, std::tuple_size_v<decltype(m_vertices)>> sides{};
  bool is_cut = false;
  for (std::size_t k = 0; k < m_count; ++k) {
    const double side = dot(inward, m_vertices[k] - a);
    sides[k] = std::abs(side) > rounding ? side : 0;
    is_cut = is_cut || sides[k] < 0;
  }
  if (!is_cut) return;
  const auto before = m_vertices;
  const std::size_t count = std::exchange(m_count, 0);
  for (std::size_t k = 0; k < count; ++k) {
    const std::size_t next = (k + 1) % count;
    if (sides[k] >= 0) m_vertices[m_count++] = before[k];
    if (sides[k] * sides[next] < 0)
      m_vertices[m_count++] = between(before[k], before[next], sides[k] / (sides[k] - sides[next]));
  }
}

Polygon Polygon::intersection(const Polygon& quadrilateral) const {
  Polygon shared = *this;
  for (std::size_t k = 0; k < 4 && shared.m_count > 2; ++k)
    shared.clip(quadrilateral.m_vertices[k], quadrilateral.m_vertices[(k + 1) % 4]);
  shared.m_area = 0;
  for (std::size_t k = 2; k < shared.m_count; ++k)
    shared.m_area += area_of(shared.m_vertices[0], shared.m_vertices[k - 1], shared.m_vertices[k]);
  if (shared.m_area < 1e-12 * std::min(m_area, quadrilateral.m_area)) return {};
  return shared;
}

// It is cut into a fan of quadrilaterals, of which the last may have two corners in one.
std::vector<Polygon::Sample> Polygon::samples(const Quadrature& rule) const {
  const std::vector<double>&nodes = rule.nodes(), &weights = rule.weights();
  std::vector<Sample> all;
  all.reserve(m_count / 2 * nodes.size() * nodes.size());
  double total = 0;
  for (std::size_t k = 2; k < m_count; k += 2) {
    const Vertex &a = m_vertices[0], &b = m_vertices[k - 1], &c = m_vertices[k],
                 &d = m_vertices[std::min(k + 1, m_count - 1)];
    for (std::size_t j = 0; j < nodes.size(); ++j) {
      const double t = (nodes[j] + 1) / 2;
      const Vertex start = a + t * (d - a), by_s = (1 - t) * (b - a) + t * (c - d);
      for (std::size_t i = 0; i < nodes.size(); ++i) {
        const double s = (nodes[i] + 1) / 2;
        const Vertex ray = start + s * by_s, by_t = (1 - s) * (d - a) + s * (c - b);
        const double length = m_on_sphere ? norm(ray) : 1;
        const double weight = weights[i] * weights[j] * std::abs(dot(ray, cross(by_s, by_t))) /
                              (length * length * length);
        all.push_back({ray / length, weight});
        total += weight;
      }
    }
  }
  for (Sample& sample : all) sample.weight *= m_area / total;
  return all;
}

std::vector<Polygon> Polygon::strips(const std::vector<double>& sizes, bool along_first) const {
  // Each cut joins a point of the edge from a to b with one of the edge from d to c.
  const Vertex &a = m_vertices[0], &b = m_vertices[along_first ? 1 : 3], &c = m_vertices[2],
               &d = m_vertices[along_first ? 3 : 1];
  std::array<Vertex, 2> last = {a, d};
  const auto strip_to = [&](const std::array<Vertex, 2>& from, const std::array<Vertex, 2>& to) {
    return along_first ? Polygon({from[0], to[0], from[1], to[1]}, m_on_sphere)
                       : Polygon({from[0], from[1], to[0], to[1]}, m_on_sphere);
  };
  const auto cut_at = [&](double fraction) {
    return std::array<Vertex, 2>{between(a, b, fraction), between(d, c, fraction)};
  };
  const double total = std::accumulate(sizes.begin(), sizes.end(), 0.0);
  std::vector<Polygon> all;
  all.reserve(sizes.size());
  double wanted = 0;
  for (std::size_t k = 0; k + 1 < sizes.size(); ++k) {
    wanted += sizes[k] / total;
    // The secant method. The area is nearly linear in the fraction, so after a step this small
    // the next would be lost in rounding.
    double fraction = wanted, step = wanted, earlier = 0;
    for (int iteration = 0; iteration < 20 && std::abs(step) > 1e-11; ++iteration) {
      const double found = strip_to({a, d}, cut_at(fraction)).m_area / m_area;
      if (found == earlier) break;
      step *= (wanted - found) / (found - std::exchange(earlier, found));
      fraction += step;
    }
    const std::array<Vertex, 2> cut = cut_at(fraction);
    all.push_back(strip_to(std::exchange(last, cut), cut));
  }
  all.push_back(strip_to(last, {b, c}));
  return all;
}

std::vector<Polygon> Polygon::patches(const std::vector<double>& sizes, std::size_t ni) const {
  std::vector<double> row_sizes(sizes.size() / ni);
  for (std::size_t n = 0; n < sizes.size(); ++n) row_sizes[n / ni] += sizes[n];
  std::vector<Polygon> all;
  all.reserve(sizes.size());
  for (const Polygon& row : strips(row_sizes, false)) {
    const double* const first = &sizes[all.size()];
    for (const Polygon& patch : row.strips({first, first + ni}, true)) all.push_back(patch);
  }
  return all;
}

}  // namespace gnomon::detail
