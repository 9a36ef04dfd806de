// Stand-ins for a mesh's type, so that one compiled kernel serves several kinds of mesh.
#pragma once

#include <gnomon/geometry/point.hpp>

namespace gnomon {

/// In a space's type, a CubedSphere or a Rectangle. On a sphere, a point's `x` and `y` are its
/// longitude and latitude. Such a space comes from `space_cast`.
struct AnySurface {
  /// The number of directions that an element has.
  static constexpr int dimension = 2;
  /// The type of a position on any surface.
  template <class T>
  using Point = XYPoint<T>;
};

/// In a space's type, any mesh at all. The space is then a set of columns, with no horizontal
/// operators and no DSS. On a line, a point's `y` is 0. Such a space comes from `space_cast`.
struct NoMesh {
  /// The number of coordinates that a column has.
  static constexpr int dimension = 2;
  /// The type of a position on any mesh.
  template <class T>
  using Point = XYPoint<T>;
};

}  // namespace gnomon
