// Stand-ins for a mesh's type, so that one compiled kernel serves several kinds of mesh.
#pragma once

#include <gnomon/geometry/point.hpp>

namespace gnomon {

/// In a space's type, a CubedSphere or a Rectangle. On a sphere, a point's `x` and `y` are its
/// longitude and latitude. Such a space comes from `space_cast`.
struct AnySurface {
  static constexpr int dimension = 2;
  template <class T>
  using Point = XYPoint<T>;
};

/// In a space's type, any mesh at all. The space is then a set of columns, with no horizontal
/// operators and no DSS. On a line, a point's `y` is 0. Such a space comes from `space_cast`.
struct NoMesh {
  static constexpr int dimension = 2;
  template <class T>
  using Point = XYPoint<T>;
};

}  // namespace gnomon
