// Every kind of cubed sphere.
#pragma once

#include <gnomon/mesh/cubed_sphere.hpp>
#include <vector>

namespace gnomon::test {

inline std::vector<CubedSphere> every_sphere(double radius, Index size) {
  return {{radius, size},
          {radius, size, ElementMap::equiangular},
          {radius, size, PanelMap::equidistant},
          {radius, size, ElementMap::equidistant},
          {radius, size, PanelMap::conformal}};
}

}  // namespace gnomon::test
