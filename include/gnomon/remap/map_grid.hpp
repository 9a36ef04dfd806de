// The places that fields are remapped to, and that data sets come on.
#pragma once

#include <gnomon/geometry/point.hpp>
#include <vector>

namespace gnomon {

/// The cells along one direction of a MapGrid.
struct MapAxis {
  /// An axis of cells of one size.
  static MapAxis even(double start, double end, int cells);
  /// An axis of cells round rising positions, which meet midway. A single position has no width.
  static MapAxis at(std::vector<double> positions);

  /// The positions that values belong to, one in each cell.
  std::vector<double> centres;
  /// The positions where cells meet or end. There is one more than there are centres.
  std::vector<double> edges;
  /// Whether the centres are a rectilinear grid's faces. A file names such an axis apart.
  bool on_faces = false;
  /// Whether its one cell stands for the whole direction, as after a mean. A file leaves it out.
  bool is_reduced = false;

  /// Whether both have the same centres and edges.
  bool operator==(const MapAxis& other) const {
    return centres == other.centres && edges == other.edges;
  }
};

/// The places of a map: the product of two axes, or a list of points. On a sphere, x is longitude
/// and y is latitude, in degrees. Places are counted along x, and then y.
class MapGrid {
 public:
  /// A grid over the whole sphere, which starts at the date line and the south pole.
  static MapGrid lon_lat(int longitudes, int latitudes);
  /// A grid over any part of a sphere.
  static MapGrid lon_lat(MapAxis longitude, MapAxis latitude);
  /// A grid for a line, a rectangle or a rectilinear grid. A line has no use for y.
  static MapGrid plane(MapAxis x, MapAxis y = MapAxis::at({0}));
  /// A list of points on a sphere.
  static MapGrid points(const std::vector<LonLat<double>>& places);
  /// A list of points on a plane.
  static MapGrid points(const std::vector<XYPoint<double>>& places);

  /// Whether x and y are longitude and latitude.
  bool on_sphere() const { return m_on_sphere; }
  /// Whether it is a list of points, which have no cells.
  bool is_list() const { return m_x.edges.empty(); }
  /// The axis of x or longitude. In a list it has a centre for each point, and no edges.
  const MapAxis& x() const { return m_x; }
  /// The axis of y or latitude. In a list it has a centre for each point, and no edges.
  const MapAxis& y() const { return m_y; }
  /// Whether the last longitude is next to the first.
  bool wraps() const;

  /// The number of places.
  std::size_t size() const { return m_x.centres.size() * (is_list() ? 1 : m_y.centres.size()); }
  /// The coordinates of a place.
  XYPoint<double> point(std::size_t place) const;
  /// The area of a place's cell, which on a sphere is its solid angle. On a plane, a direction with
  /// no width counts as 1.
  double area(std::size_t place) const;

  /// Whether both have the same places and cells, on the same kind of surface.
  bool operator==(const MapGrid& other) const {
    return m_on_sphere == other.m_on_sphere && m_x == other.m_x && m_y == other.m_y;
  }

 private:
  MapGrid(MapAxis x, MapAxis y, bool on_sphere);

  MapAxis m_x, m_y;
  bool m_on_sphere;
};

}  // namespace gnomon
