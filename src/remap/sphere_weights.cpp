// Weights from a cubed sphere: each node's polynomial at a point, or its integral over a cell.
#include <cmath>
#include <gnomon/core/launch.hpp>
#include <numeric>

#include "../mesh/elements.hpp"
#include "../space/node_geometry.hpp"
#include "bracket.hpp"
#include "weights.hpp"

namespace gnomon::detail {
namespace {

using Direction3 = SphereElement::Direction;

Direction3 direction_of(double lon, double lat) { return local_axes(LonLat<double>{lon, lat})[2]; }

std::vector<double> basis_at(const SphereElement& element, const Quadrature& nodes,
                             const Direction3& direction) {
  const auto [xi, eta] = element.reference_point(direction);
  const Quadrature::Matrix basis = nodes.interpolation({xi, eta});
  return outer_product(basis[0], basis[1]);
}

/// Integrates over what an element shares with cells, a meridian at a time. Angles are in degrees.
class Overlaps {
 public:
  Overlaps(const Recipe& recipe, Index number, const Quadrature& rule)
      : m_element(std::get<CubedSphere>(recipe.mesh), number),
        m_nodes(recipe.quadrature),
        m_rule(rule),
        m_centre(m_element.point(0, 0)) {
    const auto& c = m_element.corners();
    m_inward = {cross(c[0], c[1] - c[0]), cross(c[1], c[3] - c[1]), cross(c[3], c[2] - c[3]),
                cross(c[2], c[0] - c[2])};
    const Direction3 centre = direction_of(m_centre.lon, m_centre.lat);
    for (const Direction3& corner : c) {
      m_radius = std::max(m_radius, math::degrees(2 * std::asin(norm(corner - centre) / 2)));
      if (std::hypot(corner[0], corner[1]) > 1e-14)
        m_corner_lons.push_back(near_centre(math::degrees(std::atan2(corner[1], corner[0]))));
    }
    // A pole is either a corner or a centre.
    if (std::abs(m_centre.lat) == 90) m_corner_lons.insert(m_corner_lons.end(), {-180, 180});
  }

  /// The integrals on the unit sphere, for each cell that it meets.
  std::vector<WeightRow> rows(const MapGrid& grid, Index own_number) const {
    const std::vector<double>&lon = grid.x().edges, &lat = grid.y().edges;
    const auto [west, east] = std::minmax_element(m_corner_lons.begin(), m_corner_lons.end());
    std::vector<WeightRow> found;
    for (auto turn = static_cast<int>(std::ceil((lon.front() - *east) / 360));
         *west + 360 * turn < lon.back(); ++turn) {
      const double shift = 360.0 * turn;
      for (std::size_t i = bracket_in(lon, *west + shift).low;
           i <= bracket_in(lon, *east + shift).low; ++i) {
        for (std::size_t j = bracket_in(lat, m_centre.lat - m_radius).low;
             j <= bracket_in(lat, m_centre.lat + m_radius).low; ++j) {
          std::vector<double> integrals =
              over(std::max(*west, lon[i] - shift), std::min(*east, lon[i + 1] - shift), lat[j],
                   lat[j + 1]);
          if (!integrals.empty())
            found.push_back({j * (lon.size() - 1) + i, own_number, std::move(integrals)});
        }
      }
    }
    return found;
  }

 private:
  double near_centre(double lon) const { return longitude_near(m_centre.lon, lon); }

  // The longitudes between which the overlap's boundary is smooth, and short.
  std::vector<double> breaks(double west, double east, double south, double north) const {
    std::vector<double> all = m_corner_lons;
    for (const Direction3& n : m_inward) {
      for (const double lat : {south, north}) {
        const double cosine = -n[2] * std::tan(math::radians(lat)) / std::hypot(n[0], n[1]);
        if (!(std::abs(cosine) < 1)) continue;
        for (const double side : {-1.0, 1.0})
          all.push_back(
              near_centre(math::degrees(std::atan2(n[1], n[0]) + side * std::acos(cosine))));
      }
    }
    const int parts = static_cast<int>(std::ceil((east - west) / 5));
    for (int k = 1; k < parts; ++k) all.push_back(west + (east - west) * k / parts);
    const auto is_outside = [&](double lon) { return lon <= west || lon >= east; };
    all.erase(std::remove_if(all.begin(), all.end(), is_outside), all.end());
    all.insert(all.end(), {west, east});
    std::sort(all.begin(), all.end());
    return all;
  }

  // The part of a meridian, from `south` to `north`, that lies inside all four edges.
  std::pair<double, double> inside(double lon, double south, double north) const {
    for (const Direction3& n : m_inward) {
      const double level =
          n[0] * std::cos(math::radians(lon)) + n[1] * std::sin(math::radians(lon));
      const double limit = math::degrees(std::atan2(level, std::abs(n[2])));
      if (n[2] >= 0) {
        south = std::max(south, -limit);
      } else {
        north = std::min(north, limit);
      }
    }
    return {south, north};
  }

  template <class F>
  void integrate(double from, double to, const F& add) const {
    for (std::size_t q = 0; q < m_rule.nodes().size() && to > from; ++q) {
      add(from + (to - from) * (m_rule.nodes()[q] + 1) / 2,
          math::radians(to - from) / 2 * m_rule.weights()[q]);
    }
  }

  std::vector<double> over(double west, double east, double south, double north) const {
    std::vector<double> integrals;
    if (!(east > west)) return integrals;
    const std::vector<double> ends = breaks(west, east, south, north);
    for (std::size_t piece = 1; piece < ends.size(); ++piece) {
      integrate(ends[piece - 1], ends[piece], [&](double lon, double width) {
        const auto [from, to] = inside(lon, south, north);
        integrate(from, to, [&](double lat, double height) {
          const std::vector<double> basis = basis_at(m_element, m_nodes, direction_of(lon, lat));
          const double area = width * height * std::cos(math::radians(lat));
          integrals.resize(basis.size());
          for (std::size_t n = 0; n < basis.size(); ++n) integrals[n] += area * basis[n];
        });
      });
    }
    return integrals;
  }

  SphereElement m_element;
  const Quadrature &m_nodes, &m_rule;
  LonLat<double> m_centre;
  double m_radius = 0;
  std::array<Direction3, 4> m_inward = {};
  std::vector<double> m_corner_lons;
};

// A node's area is its quadrature weight, which is not quite the integral of its polynomial. The
// difference is spread evenly over the element, so that the cells get just what `sum` counts.
void match_areas(std::vector<WeightRow>& rows, std::vector<double> missing, double element_area) {
  double covered = 0;
  for (const WeightRow& row : rows) {
    for (std::size_t n = 0; n < missing.size(); ++n) {
      missing[n] -= row.weights[n];
      covered += row.weights[n];
    }
  }
  if (covered < (1 - 1e-6) * element_area) return;  // it sticks out of a regional grid
  for (WeightRow& row : rows) {
    const double share = std::accumulate(row.weights.begin(), row.weights.end(), 0.0) / covered;
    for (std::size_t n = 0; n < missing.size(); ++n) row.weights[n] += share * missing[n];
  }
}

std::vector<WeightRow> cell_means(const Recipe& recipe, const MapGrid& grid) {
  const Partition part = recipe.part();
  const std::vector<double> weights = quadrature_weights(recipe);
  const auto elements = static_cast<std::size_t>(part.count());
  std::vector<double> metric(4 * weights.size() * elements);
  const std::vector<double> jacobians = compute_metric(recipe, metric.data());
  const double scale = math::square(std::get<CubedSphere>(recipe.mesh).radius());
  const Quadrature rule = Quadrature::gauss(std::clamp(recipe.ni() + 1, 5, Quadrature::max_nodes));
  std::vector<std::vector<WeightRow>> by_element(elements);
  launch_on_host({"remap_weights"}, part.count(), [&](Index element) {
    const auto e = static_cast<std::size_t>(element);
    by_element[e] = Overlaps(recipe, part.first() + element, rule).rows(grid, element);
    std::vector<double> areas = weights;
    for (std::size_t n = 0; n < areas.size(); ++n)
      areas[n] *= jacobians[e * areas.size() + n] / scale;
    match_areas(by_element[e], areas, element_area(recipe.mesh, part.first() + element) / scale);
  });
  std::vector<WeightRow> rows;
  for (std::vector<WeightRow>& some : by_element) {
    for (WeightRow& row : some) {
      for (double& weight : row.weights) weight /= grid.area(row.place);
      rows.push_back(std::move(row));
    }
  }
  return rows;
}

}  // namespace

std::vector<WeightRow> sphere_weights(const Recipe& recipe, const MapGrid& grid,
                                      RemapMethod method) {
  if (method == RemapMethod::conservative) return cell_means(recipe, grid);
  const auto& mesh = std::get<CubedSphere>(recipe.mesh);
  const Partition part = recipe.part();
  std::vector<WeightRow> rows;
  for (std::size_t place = 0; place < grid.size(); ++place) {
    const Direction3 direction = direction_of(grid.point(place).x, grid.point(place).y);
    const Index element = SphereElement::containing(mesh, direction);
    if (!part.owns(element)) continue;
    rows.push_back(
        {place, element - part.first(), basis_at({mesh, element}, recipe.quadrature, direction)});
  }
  return rows;
}

}  // namespace gnomon::detail
