#include <cmath>
#include <gnomon/core/error.hpp>

#include "elements.hpp"

namespace gnomon {
namespace {

template <class Mesh>
auto checked_point(const Mesh& mesh, Index element, double xi, double eta) {
  if (element < 0 || element >= mesh.element_count()) {
    fail("point_in: there is no element ", element, " in a mesh of ", mesh.element_count(), ".");
  }
  return detail::element_of(mesh, element).point(xi, eta);
}

// Writes `value_at(element, xi, eta)` for each node, component by component.
template <class F>
void tabulate(const AnyMesh& any, Index index, const std::vector<double>& nodes, double* out,
              const F& value_at) {
  std::visit(
      [&](const auto& mesh) {
        const auto element = detail::element_of(mesh, index);
        const std::size_t ni = nodes.size(), nj = mesh.dimension == 2 ? ni : 1;
        for (std::size_t j = 0; j < nj; ++j) {
          for (std::size_t i = 0; i < ni; ++i) {
            detail::scatter(value_at(element, nodes[i], nodes[j]), out + j * ni + i,
                            static_cast<Index>(ni * nj));
          }
        }
      },
      any);
}

// The cells of one panel. A flat mesh is a single panel.
detail::Cell panel_extents(const AnyMesh& mesh) {
  if (const auto* sphere = std::get_if<CubedSphere>(&mesh)) {
    return {sphere->panel_size(), sphere->panel_size()};
  }
  if (const auto* rectangle = std::get_if<Rectangle>(&mesh)) {
    return {rectangle->x().element_count(), rectangle->y().element_count()};
  }
  return {detail::element_count(mesh), 1};
}

}  // namespace

XPoint<double> point_in(const Interval& mesh, Index element, double xi, double eta) {
  return checked_point(mesh, element, xi, eta);
}

XYPoint<double> point_in(const Rectangle& mesh, Index element, double xi, double eta) {
  return checked_point(mesh, element, xi, eta);
}

XYPoint<double> point_in(const Lattice& mesh, Index element, double xi, double eta) {
  return checked_point(mesh, element, xi, eta);
}

XYPoint<double> point_in(const AnyMesh& mesh, Index element, double xi, double eta) {
  return std::visit(
      [&](const auto& one) {
        double coordinates[2] = {};
        detail::scatter(point_in(one, element, xi, eta), coordinates, 1);
        return XYPoint<double>{coordinates[0], coordinates[1]};
      },
      mesh);
}

LonLat<double> point_in(const CubedSphere& mesh, Index element, double xi, double eta) {
  return checked_point(mesh, element, xi, eta);
}

LonLat<double> point_in(const PointCloud& mesh, Index element, double xi, double eta) {
  return checked_point(mesh, element, xi, eta);
}

std::optional<double> sphere_radius(const AnyMesh& mesh) {
  if (const auto* sphere = std::get_if<CubedSphere>(&mesh)) return sphere->radius();
  if (const auto* cloud = std::get_if<PointCloud>(&mesh)) return cloud->radius();
  return std::nullopt;
}

double element_length_scale(const AnyMesh& mesh) {
  if (!detail::has_spectral_elements(mesh)) {
    fail("The ", detail::description(mesh), " has no spectral elements, and so no length scale. ",
         "Give an Interval, a Rectangle or a CubedSphere.");
  }
  const auto mean_length = [](const Interval& line) {
    return (line.end() - line.start()) / static_cast<double>(line.element_count());
  };
  if (const auto* line = std::get_if<Interval>(&mesh)) return mean_length(*line);
  if (const auto* rectangle = std::get_if<Rectangle>(&mesh))
    return std::sqrt(mean_length(rectangle->x()) * mean_length(rectangle->y()));
  const auto& sphere = std::get<CubedSphere>(mesh);
  return std::sqrt(4 * math::pi / 6) * sphere.radius() / static_cast<double>(sphere.panel_size());
}

std::ostream& operator<<(std::ostream& out, const Interval& mesh) {
  return out << mesh.description();
}

std::ostream& operator<<(std::ostream& out, const Rectangle& mesh) {
  return out << mesh.description();
}

std::ostream& operator<<(std::ostream& out, const CubedSphere& mesh) {
  return out << mesh.description();
}

std::ostream& operator<<(std::ostream& out, const PointCloud& mesh) {
  return out << mesh.description();
}

namespace detail {

void check_radius(const char* mesh, double radius) {
  if (!std::isfinite(radius) || radius <= 0)
    fail(mesh, ": the radius must be positive and finite, not ", radius, ".");
}

int dimension(const AnyMesh& mesh) {
  return std::visit([](const auto& m) { return m.dimension; }, mesh);
}

Index element_count(const AnyMesh& mesh) {
  return std::visit([](const auto& m) { return m.element_count(); }, mesh);
}

std::string description(const AnyMesh& mesh) {
  return std::visit([](const auto& m) { return m.description(); }, mesh);
}

bool is_independent_points(const AnyMesh& mesh) {
  const auto* const line = std::get_if<Interval>(&mesh);
  return line != nullptr ? line->is_points() : std::holds_alternative<PointCloud>(mesh);
}

bool has_spectral_elements(const AnyMesh& mesh) {
  return !is_independent_points(mesh) && !std::holds_alternative<Lattice>(mesh);
}

Index row_major_number(const AnyMesh& mesh, Index element) {
  const auto [width, height] = panel_extents(mesh);
  const Index size = width * height, panel = element / size;
  const Cell cell =
      oriented(Curve(width, height).cell_at(element % size), static_cast<std::size_t>(panel));
  return panel * size + cell.y * width + cell.x;
}

Index element_with_row_major_number(const AnyMesh& mesh, Index number) {
  const auto [width, height] = panel_extents(mesh);
  const Index size = width * height, panel = number / size;
  const Cell cell = {number % width, number % size / width};
  return panel * size +
         Curve(width, height).position_of(oriented(cell, static_cast<std::size_t>(panel)));
}

std::array<std::optional<Neighbour>, 4> neighbours(const AnyMesh& mesh, Index element) {
  return std::visit(
      [&](const auto& m) -> std::array<std::optional<Neighbour>, 4> {
        const auto e = element_of(m, element);
        return {e.across(0), e.across(1), e.across(2), e.across(3)};
      },
      mesh);
}

std::vector<std::string> side_names(const AnyMesh& mesh) {
  if (const auto* interval = std::get_if<Interval>(&mesh)) return interval->sides();
  if (const auto* rectangle = std::get_if<Rectangle>(&mesh)) return rectangle->sides();
  return {};
}

void map_points(const AnyMesh& mesh, Index element, const std::vector<double>& nodes, double* out) {
  tabulate(mesh, element, nodes, out,
           [](const auto& e, double xi, double eta) { return e.point(xi, eta); });
}

void map_tangents(const AnyMesh& mesh, Index element, const std::vector<double>& nodes,
                  double* out) {
  tabulate(mesh, element, nodes, out,
           [](const auto& e, double xi, double eta) { return e.metric(xi, eta); });
}

double element_area(const AnyMesh& mesh, Index element) {
  return std::visit([&](const auto& m) { return element_of(m, element).area(); }, mesh);
}

}  // namespace detail
}  // namespace gnomon
