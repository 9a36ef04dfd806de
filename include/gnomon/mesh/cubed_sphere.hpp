// The cubed sphere, with its elements along one closed space-filling curve.
#pragma once

#include <gnomon/geometry/point.hpp>
#include <string>

namespace gnomon {

/// Where the corners of a cubed sphere's elements lie. Each map takes an even grid of (a, b), from
/// -1 to 1, to a panel. Under all of them, arcs of great circles join the corners.
enum class PanelMap {
  /// The corners lie over the points (tan(pi a / 4), tan(pi b / 4)) of the cube's face. Elements
  /// are the most alike in size.
  equiangular,
  /// The corners lie over the points (a, b) of the cube's face.
  equidistant,
  /// The corners follow the map of Rancic, Purser and Mesinger (1996), which keeps angles. Elements
  /// are nearly square, and are smallest at the cube's corners.
  conformal,
};

/// How the reference square is laid on an element. It does not move the corners or the edges.
enum class ElementMap {
  /// It is bilinear between the corners, then scaled to the sphere. It suits any PanelMap.
  normalized_bilinear,
  /// It is the equiangular PanelMap at every point.
  equiangular,
  /// It is the equidistant PanelMap at every point.
  equidistant,
};

/// A mesh on a sphere: the six faces of a cube, each divided into a square panel of elements.
class CubedSphere {
 public:
  /// The number of directions that an element has.
  static constexpr int dimension = 2;
  /// The type of a position on the mesh.
  template <class T>
  using Point = LonLat<T>;

  /// Six panels of `panel_size` x `panel_size` elements. Throws if `map` is another PanelMap's.
  /// The conformal one has no ElementMap of its own, since its Jacobian is 0 at the cube's corners.
  CubedSphere(double radius, Index panel_size, PanelMap panels,
              ElementMap map = ElementMap::normalized_bilinear);
  /// Six panels of `panel_size` x `panel_size` elements. They are equiangular, unless `map` is the
  /// equidistant one.
  CubedSphere(double radius, Index panel_size, ElementMap map = ElementMap::normalized_bilinear);

  /// The radius of the sphere.
  double radius() const { return m_radius; }
  /// The number of elements along each side of a panel.
  Index panel_size() const { return m_panel_size; }
  /// Where the corners of the elements lie.
  PanelMap panel_map() const { return m_panels; }
  /// How the reference square is laid on an element.
  ElementMap element_map() const { return m_map; }
  /// The number of elements, over all ranks.
  Index element_count() const { return 6 * m_panel_size * m_panel_size; }

  /// Says what it is in words, for messages.
  std::string description() const;
  /// Whether both have the same radius, panel size and maps.
  bool operator==(const CubedSphere& other) const;

 private:
  double m_radius;
  Index m_panel_size;
  PanelMap m_panels;
  ElementMap m_map;
};

}  // namespace gnomon
