// The maps from a panel's even grid to the face of the cube [-1, 1]^3, and back.
#pragma once

#include <gnomon/mesh/cubed_sphere.hpp>

namespace gnomon::detail {

/// Two coordinates from -1 to 1, on a panel's even grid or on the cube's face.
struct FacePoint {
  double a, b;
};

/// The point of the cube's face that lies under a point of the grid. The face's edges, its
/// diagonals and its middle lines map exactly onto themselves, so that panels meet.
FacePoint to_cube(PanelMap map, FacePoint on_grid);
/// The inverse of `to_cube`.
FacePoint from_cube(PanelMap map, FacePoint on_cube);

}  // namespace gnomon::detail
