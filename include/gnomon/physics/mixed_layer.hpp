// The top and the bottom of each column of an ocean, on the grid with z reduced.
#pragma once

#include <gnomon/core/standard_gravity.hpp>
#include <gnomon/operators/rectilinear/immersed_boundary.hpp>
#include <gnomon/physics/closure.hpp>

namespace gnomon {
namespace physics_detail {

template <class Solid>
GNOMON_INLINE bool is_fluid(const Solid& solid, GridIndex<int> p) {
  return solid.template only_in_fluid<loc::CCC>(1, p) != 0;
}

struct MixedLayerDepth {
  static constexpr int reach = 0;
  static constexpr bool keeps_within_reach = true;

  template <class Grid, class B, class Solid, class Real>
  GNOMON_INLINE Real operator()(int i, int j, const Grid& grid, const B& b, const Solid& solid,
                                Real threshold) const {
    const Real surface = grid.z(grid.nz, Place::face), top = b(i, j, grid.nz - 1);
    Real above = 0;
    int k = grid.nz - 1;
    for (; k >= 0 && is_fluid(solid, {i, j, k}); --k) {
      const Real drop = top - b(i, j, k);
      if (!(drop < threshold)) {
        const Real upper = grid.z(k + 1, Place::centre), lower = grid.z(k, Place::centre);
        return surface - upper + (upper - lower) * (threshold - above) / (drop - above);
      }
      above = drop;
    }
    return surface - grid.z(k + 1, Place::face);
  }
};

struct LowestFluid {
  static constexpr int reach = 0;
  static constexpr bool keeps_within_reach = true;

  template <class Grid, class X, class Solid>
  GNOMON_INLINE auto operator()(int i, int j, const Grid& grid, const X& x,
                                const Solid& solid) const {
    for (int k = 0; k < grid.nz; ++k) {
      if (is_fluid(solid, {i, j, k})) return x(i, j, k);
    }
    return decltype(x(i, j, 0)){};
  }
};

}  // namespace physics_detail

/// The lazy depth below the top at which the buoyancy is first `threshold` under that of the top
/// cell, between centres by a straight line. If it never is, that is the depth of the fluid. The
/// default is the buoyancy of a change of 1e-4 in the density's logarithm.
template <class Buoyancy, class Solid = NoSolid>
auto mixed_layer_depth(const Buoyancy& buoyancy, double threshold = 1e-4 * standard_gravity,
                       const Solid& solid = {}) {
  if (!(threshold > 0))
    fail("mixed_layer_depth: the threshold is ", threshold, ". Give a positive one.");
  return column_kernel(buoyancy.space().at(loc::ccc), physics_detail::MixedLayerDepth{},
                       at(loc::ccc, buoyancy), solid, threshold);
}

/// The lazy value at the centre of each column's lowest cell of fluid, or 0 where it has none.
template <class X, class Solid = NoSolid>
auto bottom_cell_value(const X& x, const Solid& solid = {}) {
  return column_kernel(x.space().at(loc::ccc), physics_detail::LowestFluid{}, at(loc::ccc, x),
                       solid);
}

}  // namespace gnomon
