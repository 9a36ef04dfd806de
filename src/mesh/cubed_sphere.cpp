#include <algorithm>
#include <cmath>
#include <gnomon/core/error.hpp>

#include "elements.hpp"
#include "panel_map.hpp"

namespace gnomon {
namespace {

// Each in the order of its enumeration.
constexpr const char* panel_map_names[] = {"equiangular", "equidistant", "conformal"};
constexpr const char* element_map_names[] = {"normalized bilinear", "equiangular", "equidistant"};

PanelMap usual_panels(ElementMap map) {
  return map == ElementMap::equidistant ? PanelMap::equidistant : PanelMap::equiangular;
}

}  // namespace

CubedSphere::CubedSphere(double radius, Index panel_size, PanelMap panels, ElementMap map)
    : m_radius(radius), m_panel_size(panel_size), m_panels(panels), m_map(map) {
  detail::check_radius("CubedSphere", radius);
  if (map != ElementMap::normalized_bilinear && panels != usual_panels(map)) {
    fail("CubedSphere: the ", element_map_names[static_cast<int>(map)], " element map does not ",
         "pass through the corners of ", panel_map_names[static_cast<int>(panels)],
         " panels. Use ElementMap::normalized_bilinear.");
  }
  const auto largest = static_cast<Index>(std::sqrt(detail::max_elements / 6));
  if (panel_size < 1 || panel_size > largest) {
    fail("CubedSphere: the panel size must be 1 to ", largest, ", not ", panel_size, ".");
  }
}

CubedSphere::CubedSphere(double radius, Index panel_size, ElementMap map)
    : CubedSphere(radius, panel_size, usual_panels(map), map) {}

std::string CubedSphere::description() const {
  const std::string kind = m_panels == PanelMap::equiangular
                               ? ""
                               : concatenate(panel_map_names[static_cast<int>(m_panels)], ' ');
  return concatenate(kind, "cubed sphere of 6 x ", m_panel_size, " x ", m_panel_size,
                     " elements, radius ", m_radius, ", ",
                     element_map_names[static_cast<int>(m_map)], " map");
}

bool CubedSphere::operator==(const CubedSphere& other) const {
  return m_radius == other.m_radius && m_panel_size == other.m_panel_size &&
         m_panels == other.m_panels && m_map == other.m_map;
}

namespace detail {
namespace {

using Direction = XYZVector<double>;

// A face of the cube [-1, 1]^3. Its point (a, b) is normal + a * first + b * second.
struct Panel {
  Direction normal, first, second;
};

// ClimaCore's numbering and orientation. All six are right-handed seen from outside.
constexpr std::array<Panel, 6> panels = {{
    {{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}},
    {{{0, 1, 0}}, {{-1, 0, 0}}, {{0, 0, 1}}},
    {{{0, 0, 1}}, {{-1, 0, 0}}, {{0, -1, 0}}},
    {{{-1, 0, 0}}, {{0, 0, -1}}, {{0, -1, 0}}},
    {{{0, -1, 0}}, {{0, 0, -1}}, {{1, 0, 0}}},
    {{{0, 0, -1}}, {{0, 1, 0}}, {{1, 0, 0}}},
}};

Direction unit(const Direction& direction) { return direction / norm(direction); }

// The point of the cube's face that the panel's map gives to reference coordinates in a cell.
FacePoint gnomonic(const CubedSphere& mesh, Cell cell, double xi, double eta) {
  const auto on_grid = [n = mesh.panel_size()](Index row, double within) {
    return (static_cast<double>(2 * row + 1 - n) + within) / static_cast<double>(n);
  };
  return to_cube(mesh.panel_map(), {on_grid(cell.x, xi), on_grid(cell.y, eta)});
}

// Every element at a pole must take the same longitude there, whatever its rounding.
bool is_pole(const Direction& point) {
  return std::abs(point[0]) + std::abs(point[1]) < 1e-14 * std::abs(point[2]);
}

}  // namespace

SphereElement::SphereElement(const CubedSphere& mesh, Index index) : m_mesh(mesh) {
  const Index n = mesh.panel_size();
  m_panel = static_cast<std::size_t>(index / (n * n));
  m_cell = oriented(Curve(n, n).cell_at(index % (n * n)), m_panel);
  const Panel& panel = panels[m_panel];
  for (std::size_t k = 0; k < 4; ++k) {
    const auto [a, b] = gnomonic(mesh, m_cell, k % 2 == 0 ? -1 : 1, k < 2 ? -1 : 1);
    m_corners[k] = unit(panel.normal + a * panel.first + b * panel.second);
  }
}

// On the cube [-n, n]^3 the centres of cells are whole numbers, which doubles hold exactly.
std::optional<Neighbour> SphereElement::across(int face) const {
  const Index n = m_mesh.panel_size();
  const Panel& panel = panels[m_panel];
  const Direction outward = (face < 2 ? panel.first : panel.second) * (face % 2 == 0 ? -1 : 1);
  Direction centre = n * panel.normal + (2 * m_cell.x + 1 - n) * panel.first +
                     (2 * m_cell.y + 1 - n) * panel.second + 2 * outward;
  Direction back = -outward;
  std::size_t next_panel = m_panel;
  if (dot(centre, outward) > static_cast<double>(n)) {
    centre = centre - outward - panel.normal;
    back = panel.normal;
    next_panel = 0;
    while (dot(panels[next_panel].normal, outward) != 1) ++next_panel;
  }

  const Panel& next = panels[next_panel];
  const auto row = [&](const Direction& axis) {
    return (static_cast<Index>(dot(centre, axis)) + n - 1) / 2;
  };
  const Cell cell = oriented({row(next.first), row(next.second)}, next_panel);
  const bool crosses_first = dot(back, next.first) != 0;
  const int next_face = (crosses_first ? 0 : 2) + (dot(back, next.first + next.second) > 0 ? 1 : 0);
  const bool reversed =
      dot(face < 2 ? panel.second : panel.first, crosses_first ? next.second : next.first) < 0;
  return Neighbour{static_cast<Index>(next_panel) * n * n + Curve(n, n).position_of(cell),
                   next_face, reversed};
}

SphereElement::Ray SphereElement::ray(double xi, double eta) const {
  if (m_mesh.element_map() != ElementMap::normalized_bilinear) {
    const Panel& panel = panels[m_panel];
    const auto [a, b] = gnomonic(m_mesh, m_cell, xi, eta);
    const auto slope = [&](double on_cube) {
      const auto n = static_cast<double>(m_mesh.panel_size());
      return m_mesh.element_map() == ElementMap::equidistant
                 ? 1 / n
                 : math::pi / 4 / n * (1 + on_cube * on_cube);
    };
    return {panel.normal + a * panel.first + b * panel.second, slope(a) * panel.first,
            slope(b) * panel.second};
  }
  const auto blend = [](double x, const Direction& low, const Direction& high) {
    return (1 - x) / 2 * low + (1 + x) / 2 * high;
  };
  const auto& c = m_corners;
  const Direction below = blend(xi, c[0], c[1]), above = blend(xi, c[2], c[3]);
  return {blend(eta, below, above), blend(eta, c[1] - c[0], c[3] - c[2]) / 2,
          blend(xi, c[2] - c[0], c[3] - c[1]) / 2};
}

LonLat<double> SphereElement::point(double xi, double eta) const {
  const Direction p = ray(xi, eta).point;
  if (is_pole(p)) return {0, p[2] > 0 ? 90.0 : -90.0};
  // Adding 0 clears the sign of a zero, so that all copies of a node lie on one side of the
  // date line.
  return {math::degrees(std::atan2(p[1] + 0.0, p[0])),
          math::degrees(std::atan2(p[2] + 0.0, std::sqrt(p[0] * p[0] + p[1] * p[1])))};
}

Metric<double, basis::UV> SphereElement::metric(double xi, double eta) const {
  const Ray r = ray(xi, eta);
  const double inverse_length = 1 / norm(r.point);
  const Direction east =
      is_pole(r.point) ? Direction{{0, 1, 0}} : unit({{-r.point[1], r.point[0], 0}});
  const Direction north = cross(r.point * inverse_length, east);
  const auto tangent = [&](const Direction& slope) {
    return m_mesh.radius() * inverse_length *
           UVVector<double>{{dot(slope, east), dot(slope, north)}};
  };
  return {{{tangent(r.by_xi), tangent(r.by_eta)}}};
}

Index SphereElement::containing(const CubedSphere& mesh, const Direction& direction) {
  std::size_t number = 0;
  for (std::size_t k = 1; k < panels.size(); ++k) {
    if (dot(panels[k].normal, direction) > dot(panels[number].normal, direction)) number = k;
  }
  const Panel& panel = panels[number];
  const Index n = mesh.panel_size();
  const double height = dot(direction, panel.normal);
  const auto [a, b] = from_cube(mesh.panel_map(), {dot(direction, panel.first) / height,
                                                   dot(direction, panel.second) / height});
  const auto row = [&](double on_grid) {
    return std::clamp<Index>(static_cast<Index>((on_grid / 2 + 0.5) * static_cast<double>(n)), 0,
                             n - 1);
  };
  Index element = static_cast<Index>(number) * n * n +
                  Curve(n, n).position_of(oriented({row(a), row(b)}, number));
  // The lines of a conformal grid curve a little from the edges, so a neighbour may have the point.
  for (int step = 0; step < 4 && mesh.panel_map() == PanelMap::conformal; ++step) {
    const SphereElement guess(mesh, element);
    const std::optional<int> face = guess.face_before(direction);
    if (!face) break;
    element = guess.across(*face)->element;
  }
  return element;
}

std::optional<int> SphereElement::face_before(const Direction& direction) const {
  // The ends of each face, anticlockwise as seen from outside.
  constexpr std::size_t ends[4][2] = {{2, 0}, {1, 3}, {0, 1}, {3, 2}};
  std::optional<int> found;
  double furthest = 1e-15;
  for (int face = 0; face < 4; ++face) {
    const Direction &from = m_corners[ends[face][0]], &to = m_corners[ends[face][1]];
    const double outside = dot(unit(cross(to - from, from)), direction - from);
    if (outside > furthest) {
      furthest = outside;
      found = face;
    }
  }
  return found;
}

// Newton's method, on the two planes that meet along the direction.
std::array<double, 2> SphereElement::reference_point(const Direction& direction) const {
  const Panel& panel = panels[m_panel];
  const Direction on_cube = direction / dot(direction, panel.normal);
  const Direction a = panel.first - dot(on_cube, panel.first) * panel.normal,
                  b = panel.second - dot(on_cube, panel.second) * panel.normal;
  double xi = 0, eta = 0;
  for (int iteration = 0; iteration < 20; ++iteration) {
    const Ray r = ray(xi, eta);
    const auto area = [&](const Direction& p, const Direction& q) {
      return dot(p, a) * dot(q, b) - dot(q, a) * dot(p, b);
    };
    const double whole = area(r.by_xi, r.by_eta);
    const double by_xi = area(r.point, r.by_eta) / whole, by_eta = area(r.by_xi, r.point) / whole;
    xi -= by_xi;
    eta -= by_eta;
    if (std::abs(by_xi) + std::abs(by_eta) < 1e-8) break;  // the next step would be its square
  }
  return {xi, eta};
}

// Under every map the edges are arcs of great circles.
double SphereElement::area() const {
  const auto& c = m_corners;
  return m_mesh.radius() * m_mesh.radius() *
         (solid_angle(c[0], c[1], c[3]) + solid_angle(c[0], c[3], c[2]));
}

}  // namespace detail
}  // namespace gnomon
