// The equiangular cubed sphere, with its elements along one closed space-filling curve.
#pragma once

#include <gnomon/geometry/point.hpp>
#include <string>

namespace gnomon {

/// How the reference square is laid on an element. Both give the same corners and edges.
enum class ElementMap {
  normalized_bilinear,  ///< bilinear between the corners, then scaled to the sphere
  equiangular,          ///< the exact equiangular projection at every point
};

class CubedSphere {
 public:
  static constexpr int dimension = 2;
  template <class T>
  using Point = LonLat<T>;

  /// Six panels of `panel_size` x `panel_size` elements.
  CubedSphere(double radius, Index panel_size, ElementMap map = ElementMap::normalized_bilinear);

  double radius() const { return m_radius; }
  Index panel_size() const { return m_panel_size; }
  ElementMap element_map() const { return m_map; }
  Index element_count() const { return 6 * m_panel_size * m_panel_size; }

  std::string description() const;
  bool operator==(const CubedSphere& other) const;

 private:
  double m_radius;
  Index m_panel_size;
  ElementMap m_map;
};

}  // namespace gnomon
