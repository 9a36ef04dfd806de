// Independent points at listed places on a sphere.
#pragma once

#include <gnomon/geometry/point.hpp>
#include <memory>
#include <string>
#include <vector>

namespace gnomon {

/// A mesh of independent points at given places on a sphere, such as a set of stations. Each is an
/// element of one node, with an area of 1 and no neighbours. It is a handle: copies share the list.
class PointCloud {
 public:
  /// The number of coordinates that a point has.
  static constexpr int dimension = 2;
  /// The type of a position on the mesh.
  template <class T>
  using Point = LonLat<T>;

  /// Element k lies at `places[k]`, in degrees. Places may repeat. Each longitude is brought into
  /// [-180, 180], and is 0 at a pole. Every rank gives the whole list.
  PointCloud(double radius, std::vector<LonLat<double>> places);

  /// The radius of the sphere, which deep levels and three-dimensional pictures need.
  double radius() const { return m_radius; }
  /// The longitude and the latitude of each point, in degrees.
  const std::vector<LonLat<double>>& places() const { return *m_places; }
  /// The number of points, over all ranks.
  Index element_count() const { return static_cast<Index>(m_places->size()); }

  /// Says what it is in words, for messages.
  std::string description() const;
  /// Whether both have the same radius, and the same places in the same order.
  bool operator==(const PointCloud& other) const;

 private:
  double m_radius;
  std::shared_ptr<const std::vector<LonLat<double>>> m_places;
};

}  // namespace gnomon
