// Weights from a cubed sphere: each node's polynomial at a point, or its integral over a cell.
#include <cmath>
#include <complex>
#include <gnomon/core/launch.hpp>
#include <numeric>

#include "../mesh/elements.hpp"
#include "../space/node_geometry.hpp"
#include "bracket.hpp"
#include "transport.hpp"
#include "weights.hpp"

namespace gnomon::detail {
namespace {

using Direction3 = SphereElement::Direction;

Direction3 direction_of(double lon, double lat) { return local_axes(LonLat<double>{lon, lat})[2]; }

using Axes = Array<Direction3, 3>;
/// The same count of numbers at every place.
using Integrand = std::function<std::vector<double>(const LonLat<double>&)>;

Axes node_axes(const SphereElement& element, const Quadrature& nodes, std::size_t node) {
  const std::vector<double>& xi = nodes.nodes();
  return local_axes(element.point(xi[node % xi.size()], xi[node / xi.size()]));
}

// Each node's polynomial. With a spin, all the real parts and then all the imaginary ones.
Integrand polynomials(const SphereElement& element, const Quadrature& nodes, int spin) {
  std::vector<Axes> own;
  while (spin > 0 && own.size() < math::square(nodes.nodes().size()))
    own.push_back(node_axes(element, nodes, own.size()));
  return [&element, &nodes, spin, own](const LonLat<double>& place) {
    const Axes axes = local_axes(place);
    const auto [xi, eta] = element.reference_point(axes[2]);
    const Quadrature::Matrix along = nodes.interpolation({xi, eta});
    std::vector<double> basis = outer_product(along[0], along[1]);
    for (std::size_t n = 0; n < own.size(); ++n) {
      const std::complex<double> weight = basis[n] * transport_factor(own[n], axes, spin);
      basis[n] = weight.real();
      basis.push_back(weight.imag());
    }
    return basis;
  };
}

void split_imaginary(WeightRow& row) {
  const auto middle = row.weights.begin() + static_cast<std::ptrdiff_t>(row.weights.size() / 2);
  row.imaginary.assign(middle, row.weights.end());
  row.weights.erase(middle, row.weights.end());
}

/// Integrates over what a quadrilateral shares with cells, a meridian at a time. Angles are in
/// degrees.
class Overlaps {
 public:
  /// Great circles join the corners `c`, which are in the order of an element's.
  Overlaps(const std::array<Direction3, 4>& c, const LonLat<double>& middle, Integrand integrand,
           const Quadrature& rule)
      : m_integrand(std::move(integrand)), m_rule(rule), m_centre(middle) {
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
  std::vector<WeightRow> rows(const MapGrid& grid) const {
    const std::vector<double>&lon = grid.x().edges, &lat = grid.y().edges;
    const auto [west, east] = std::minmax_element(m_corner_lons.begin(), m_corner_lons.end());
    std::vector<WeightRow> found;
    for (auto lap = static_cast<int>(std::ceil((lon.front() - *east) / 360));
         *west + 360 * lap < lon.back(); ++lap) {
      const double shift = 360.0 * lap;
      for (std::size_t i = bracket_in(lon, *west + shift).low;
           i <= bracket_in(lon, *east + shift).low; ++i) {
        for (std::size_t j = bracket_in(lat, m_centre.lat - m_radius).low;
             j <= bracket_in(lat, m_centre.lat + m_radius).low; ++j) {
          std::vector<double> integrals =
              over(std::max(*west, lon[i] - shift), std::min(*east, lon[i + 1] - shift), lat[j],
                   lat[j + 1]);
          if (!integrals.empty())
            found.push_back({j * (lon.size() - 1) + i, 0, std::move(integrals)});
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
          const std::vector<double> basis = m_integrand({lon, lat});
          const double area = width * height * std::cos(math::radians(lat));
          integrals.resize(basis.size());
          for (std::size_t n = 0; n < basis.size(); ++n) integrals[n] += area * basis[n];
        });
      });
    }
    return integrals;
  }

  Integrand m_integrand;
  const Quadrature& m_rule;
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

// Each patch is scaled to its node's area, so that the cells get just what `sum` counts.
std::vector<WeightRow> patch_rows(const SphereElement& element, const Quadrature& nodes,
                                  const std::vector<double>& areas, double element_area,
                                  const MapGrid& grid, int spin) {
  const std::vector<double> edges = patch_edges(nodes);
  const Quadrature rule = Quadrature::gauss(3);
  std::vector<std::vector<WeightRow>> patches;
  std::vector<double> covered(areas.size());
  for (std::size_t n = 0; n < areas.size(); ++n) {
    const std::size_t i = n % (edges.size() - 1), j = n / (edges.size() - 1);
    std::array<Direction3, 4> corners{};
    for (std::size_t k = 0; k < 4; ++k)
      corners[k] = local_axes(element.point(edges[i + k % 2], edges[j + k / 2]))[2];
    const auto one_and_turn = [spin, own = node_axes(element, nodes, n)](const LonLat<double>& p) {
      const std::complex<double> factor =
          spin > 0 ? transport_factor(own, local_axes(p), spin) : 1.0;
      return std::vector<double>{1, factor.real(), factor.imag()};
    };
    const LonLat<double> middle =
        element.point((edges[i] + edges[i + 1]) / 2, (edges[j] + edges[j + 1]) / 2);
    patches.push_back(Overlaps(corners, middle, one_and_turn, rule).rows(grid));
    for (const WeightRow& row : patches[n]) covered[n] += row.weights[0];
  }
  const bool sticks_out =
      std::accumulate(covered.begin(), covered.end(), 0.0) < (1 - 1e-6) * element_area;
  std::map<std::size_t, WeightRow> by_place;
  for (std::size_t n = 0; n < areas.size(); ++n) {
    for (const WeightRow& part : patches[n]) {
      WeightRow& row = by_place[part.place];
      row.place = part.place;
      row.weights.resize(areas.size());
      const double scale = sticks_out ? 1 : areas[n] / covered[n];
      row.weights[n] += scale * part.weights[1];
      if (spin == 0) continue;
      row.imaginary.resize(areas.size());
      row.imaginary[n] += scale * part.weights[2];
    }
  }
  std::vector<WeightRow> rows;
  rows.reserve(by_place.size());
  for (auto& [place, row] : by_place) rows.push_back(std::move(row));
  return rows;
}

std::vector<WeightRow> cell_means(const Recipe& recipe, const MapGrid& grid, WeightKind kind) {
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
    const SphereElement shape(std::get<CubedSphere>(recipe.mesh), part.first() + element);
    const double whole = element_area(recipe.mesh, part.first() + element) / scale;
    std::vector<double> areas = weights;
    for (std::size_t n = 0; n < areas.size(); ++n)
      areas[n] *= jacobians[e * areas.size() + n] / scale;
    std::vector<WeightRow>& own = by_element[e];
    if (kind.by_patches) {
      own = patch_rows(shape, recipe.quadrature, areas, whole, grid, kind.spin);
      return;
    }
    own = Overlaps(shape.corners(), shape.point(0, 0),
                   polynomials(shape, recipe.quadrature, kind.spin), rule)
              .rows(grid);
    // Near a pole the quadrature of a component is poor, and matching it would spoil the means.
    if (kind.spin == 0) return match_areas(own, areas, whole);
    for (WeightRow& row : own) split_imaginary(row);
  });
  std::vector<WeightRow> rows;
  for (std::size_t e = 0; e < elements; ++e) {
    for (WeightRow& row : by_element[e]) {
      const double area = grid.area(row.place);
      row.element = static_cast<Index>(e);
      for (double& weight : row.weights) weight /= area;
      for (double& weight : row.imaginary) weight /= area;
      rows.push_back(std::move(row));
    }
  }
  return rows;
}

}  // namespace

std::vector<WeightRow> sphere_weights(const Recipe& recipe, const MapGrid& grid, RemapMethod method,
                                      WeightKind kind) {
  if (method == RemapMethod::conservative) return cell_means(recipe, grid, kind);
  const auto& mesh = std::get<CubedSphere>(recipe.mesh);
  const Partition part = recipe.part();
  std::vector<WeightRow> rows;
  for (std::size_t place = 0; place < grid.size(); ++place) {
    const LonLat<double> point{grid.point(place).x, grid.point(place).y};
    const Index element = SphereElement::containing(mesh, direction_of(point.lon, point.lat));
    if (!part.owns(element)) continue;
    const SphereElement shape(mesh, element);
    rows.push_back(
        {place, element - part.first(), polynomials(shape, recipe.quadrature, kind.spin)(point)});
    if (kind.spin > 0) split_imaginary(rows.back());
  }
  return rows;
}

}  // namespace gnomon::detail
