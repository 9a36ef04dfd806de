// Convex polygons on the unit sphere, where great circles join their vertices, or on the plane
// z = 1. On both, an edge lies in a plane through the origin, so one way of clipping serves.
#pragma once

#include <array>
#include <gnomon/geometry/quadrature.hpp>
#include <gnomon/geometry/vector.hpp>

namespace gnomon::detail {

class Polygon {
 public:
  using Vertex = XYZVector<double>;
  struct Sample {
    Vertex point;
    double weight;
  };

  /// An empty one.
  Polygon() = default;
  /// A quadrilateral, from corners in the order of an element's.
  Polygon(const std::array<Vertex, 4>& corners, bool on_sphere);

  double area() const { return m_area; }
  bool is_empty() const { return m_area == 0; }

  /// What it shares with a quadrilateral. The sliver that rounding leaves where edges coincide
  /// counts as empty.
  Polygon intersection(const Polygon& quadrilateral) const;
  /// A quadrature whose weights are not negative, and sum to the area.
  std::vector<Sample> samples(const Quadrature& rule) const;
  /// Of a quadrilateral: patches that tile it, with areas in the ratios of `sizes`. They lie as the
  /// nodes of an element do, with `ni` in each row.
  std::vector<Polygon> patches(const std::vector<double>& sizes, std::size_t ni) const;

 private:
  Vertex on_surface(const Vertex& ray) const { return m_on_sphere ? ray / norm(ray) : ray; }
  Vertex between(const Vertex& a, const Vertex& b, double fraction) const;
  double area_of(const Vertex& a, const Vertex& b, const Vertex& c) const;
  /// Keeps what lies to the left of the line from `a` to `b`.
  void clip(const Vertex& a, const Vertex& b);
  std::vector<Polygon> strips(const std::vector<double>& sizes, bool along_first) const;

  /// Anticlockwise. Two quadrilaterals share at most 8, but this many hold whatever four clips
  /// could make of rounded vertices.
  std::array<Vertex, 19> m_vertices = {};
  std::size_t m_count = 0;
  bool m_on_sphere = false;
  double m_area = 0;
};

}  // namespace gnomon::detail
