// The gradient of a velocity inside a kernel, where each derivative lies. One that touches a solid
// is 0.
#pragma once

#include <gnomon/physics/closure.hpp>
#include <gnomon/physics/velocity.hpp>

namespace gnomon::physics_detail {

/// Calls `f(d u_I / d x_J, d u_J / d x_I)` on each of the four edges of a cell where those lie.
template <int I, int J, class K, class Grid, class Velocity, class Solid, class F>
GNOMON_INLINE void for_each_edge(GridIndex<K> p, const Grid& grid, const Velocity& velocity,
                                 const Solid& solid, const F& f) {
  const auto at_edge = [&](GridIndex<K> q) GNOMON_INLINE_LAMBDA {
    f(fluid_derivative<J>(get<std::size_t{I}>(velocity), q, grid, solid),
      fluid_derivative<I>(get<std::size_t{J}>(velocity), q, grid, solid));
  };
  at_edge(p);
  at_edge(moved<I>(p, 1));
  at_edge(moved<J>(p, 1));
  at_edge(moved<I>(moved<J>(p, 1), 1));
}

struct StrainSquared {
  static constexpr int reach = 1;
  static constexpr bool accepts_packs = true, keeps_within_reach = true;

  template <class K, class Grid, class Velocity, class Solid>
  GNOMON_INLINE auto operator()(int i, int j, K k, const Grid& grid, const Velocity& velocity,
                                const Solid& solid) const {
    const GridIndex<K> p{i, j, k};
    using S = typename Grid::template Scalar<K>;
    S shear = 0;
    const auto add = [&](S one, S other)
                         GNOMON_INLINE_LAMBDA { shear += math::square(one + other); };
    for_each_edge<dir::x, dir::y>(p, grid, velocity, solid, add);
    for_each_edge<dir::x, dir::z>(p, grid, velocity, solid, add);
    for_each_edge<dir::y, dir::z>(p, grid, velocity, solid, add);
    return math::square(derivative_at<dir::x>(get<0>(velocity), p, grid)) +
           math::square(derivative_at<dir::y>(get<1>(velocity), p, grid)) +
           math::square(derivative_at<dir::z>(get<2>(velocity), p, grid)) +
           shear * typename Grid::Real(0.125);
  }
};

/// S_ij S_ij. Each square is formed where its derivatives lie, and then interpolated.
template <class Velocity, class Solid = NoSolid>
auto strain_squared(const Velocity& velocity, const Solid& solid = {}) {
  return kernel(centres_of(velocity), StrainSquared{}, velocity, solid);
}

}  // namespace gnomon::physics_detail
