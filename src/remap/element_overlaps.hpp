// Which elements of one mesh an element of another meets. Each is found from the meshes alone, in
// a time that grows at most as the logarithm of their sizes.
#pragma once

#include <functional>
#include <gnomon/mesh/mesh.hpp>

#include "polygon.hpp"

namespace gnomon::detail {

/// An element on the unit sphere, or on a plane where the target is the reference square. A line's
/// elements are rectangles there too.
struct PlacedElement {
  Index number = 0;
  Polygon outline;
  /// Where a point lies in its reference square.
  std::function<std::array<double, 2>(const Polygon::Vertex&)> reference_point;
};

struct ElementOverlaps {
  PlacedElement target;
  /// In a periodic direction, one element may come twice.
  std::vector<PlacedElement> sources = {};
  /// What each of those shares with the target. None is empty.
  std::vector<Polygon> shared = {};
};

/// The meshes are two lines, two rectangles or two spheres.
ElementOverlaps element_overlaps(const AnyMesh& target, Index element, const AnyMesh& source);

}  // namespace gnomon::detail
