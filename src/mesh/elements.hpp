// One element of each kind of mesh: its neighbours, and its map from the reference square.
#pragma once

#include <cmath>
#include <gnomon/geometry/metric.hpp>
#include <gnomon/mesh/mesh.hpp>

#include "curve.hpp"

namespace gnomon::detail {

/// Elements are numbered in 32 bits within connectivity tables.
constexpr Index max_elements = 2147483647;

/// Throws unless a mesh of that name can lie on such a sphere.
void check_radius(const char* mesh, double radius);

class IntervalElement {
 public:
  IntervalElement(const Interval& mesh, Index index) : m_mesh(mesh), m_index(index) {}

  std::optional<Neighbour> across(int face) const;
  XPoint<double> point(double xi, double eta = 0) const;
  Metric<double, basis::U> metric(double xi, double eta) const;
  double area() const;

  /// The element that holds `x`: on an edge the later one, and past an end the nearest.
  static Index containing(const Interval& mesh, double x);

 private:
  const Interval& m_mesh;
  Index m_index;
};

class RectangleElement {
 public:
  RectangleElement(const Rectangle& mesh, Index index);

  std::optional<Neighbour> across(int face) const;
  XYPoint<double> point(double xi, double eta) const;
  Metric<double, basis::UV> metric(double xi, double eta) const;
  double area() const;

 private:
  Curve m_curve;
  Cell m_cell;
  IntervalElement m_x, m_y;
};

/// The area of the triangle between three unit vectors, which is positive if they run
/// anticlockwise. It is Van Oosterom and Strackee's (1983), with differences in the triple product
/// for small ones.
inline double solid_angle(const XYZVector<double>& a, const XYZVector<double>& b,
                          const XYZVector<double>& c) {
  return 2 * std::atan2(dot(a, cross(b - a, c - a)), 1 + dot(a, b) + dot(b, c) + dot(c, a));
}

class SphereElement {
 public:
  using Direction = XYZVector<double>;

  SphereElement(const CubedSphere& mesh, Index index);

  std::optional<Neighbour> across(int face) const;
  LonLat<double> point(double xi, double eta) const;
  Metric<double, basis::UV> metric(double xi, double eta) const;
  double area() const;

  /// The element that a direction from the centre passes through, and where it does so.
  static Index containing(const CubedSphere& mesh, const Direction& direction);
  std::array<double, 2> reference_point(const Direction& direction) const;
  /// Unit vectors, xi fastest. Great circles join them.
  const std::array<Direction, 4>& corners() const { return m_corners; }

 private:
  /// A point on the ray through (xi, eta), and its derivatives.
  struct Ray {
    Direction point, by_xi, by_eta;
  };
  Ray ray(double xi, double eta) const;
  /// The face that a direction lies furthest outside, if it is outside any by more than round-off.
  std::optional<int> face_before(const Direction& direction) const;

  const CubedSphere& m_mesh;
  std::size_t m_panel;
  Cell m_cell;
  std::array<Direction, 4> m_corners;
};

/// A column shares no node, so it has no neighbours as an element.
class LatticeElement {
 public:
  LatticeElement(const Lattice& mesh, Index index);

  std::optional<Neighbour> across(int) const { return std::nullopt; }
  XYPoint<double> point(double xi, double eta) const;
  Metric<double, basis::UV> metric(double xi, double eta) const;
  double area() const;

 private:
  const Lattice& m_mesh;
  int m_i, m_j;
};

/// A point of a cloud has the metric of a unit square, so that its weight in a sum is 1.
class CloudElement {
 public:
  CloudElement(const PointCloud& mesh, Index index)
      : m_place(mesh.places()[static_cast<std::size_t>(index)]) {}

  std::optional<Neighbour> across(int) const { return std::nullopt; }
  LonLat<double> point(double, double) const { return m_place; }
  Metric<double, basis::UV> metric(double, double) const { return {{{{{0.5, 0}}, {{0, 0.5}}}}}; }
  double area() const { return 1; }

 private:
  LonLat<double> m_place;
};

/// Transposing the curve on every second panel makes it end where the next panel's begins.
inline Cell oriented(Cell cell, std::size_t panel) {
  return panel % 2 == 0 ? cell : Cell{cell.y, cell.x};
}

inline IntervalElement element_of(const Interval& mesh, Index index) { return {mesh, index}; }
inline RectangleElement element_of(const Rectangle& mesh, Index index) { return {mesh, index}; }
inline LatticeElement element_of(const Lattice& mesh, Index index) { return {mesh, index}; }
inline CloudElement element_of(const PointCloud& mesh, Index index) { return {mesh, index}; }
inline SphereElement element_of(const CubedSphere& mesh, Index index) { return {mesh, index}; }

}  // namespace gnomon::detail
