// The time step that a velocity on a rectilinear grid allows.
#pragma once

#include <gnomon/evaluation/kernel.hpp>
#include <gnomon/evaluation/reduce.hpp>

namespace gnomon {
namespace detail {

struct CourantRate {
  static constexpr int reach = 1;
  static constexpr bool accepts_packs = true, keeps_within_reach = true;

  template <class K, class Grid, class Velocity>
  GNOMON_INLINE auto operator()(int i, int j, K k, const Grid& grid,
                                const Velocity& velocity) const {
    const GridIndex<K> p{i, j, k};
    return along<dir::x>(p, grid, get<0>(velocity)) + along<dir::y>(p, grid, get<1>(velocity)) +
           along<dir::z>(p, grid, get<2>(velocity));
  }

  template <int D, class K, class Grid, class U>
  static GNOMON_INLINE auto along(GridIndex<K> p, const Grid& grid, const U& u) {
    if (grid.is_flat[D]) return typename Grid::template Scalar<K>(0);
    return math::max(math::abs(u(p)), math::abs(u(moved<D>(p, 1)))) *
           grid.inverse_spacing(Along<D>{}, Place::centre, p);
  }
};

/// It reads each component only along its own direction, where it needs no condition.
template <class Velocity>
struct NormalComponents {
  Velocity velocity;

  auto device_view() const { return coefficient_view(velocity); }
};

}  // namespace detail

/// The lazy |u| / dx + |v| / dy + |w| / dz at centres, with the faster of each cell's two faces and
/// without flat directions. Times a step, it is the Courant number.
template <class Velocity>
auto courant_rate(const Velocity& velocity) {
  return kernel(get<0>(velocity).space().at(loc::ccc), detail::CourantRate{},
                detail::NormalComponents<Velocity>{velocity});
}

/// Makes a function for `TimeStepper::advance`, which gives the step at which the greatest Courant
/// number of the velocity is then `courant`, or else `longest`, which bounds the step of a fluid at
/// rest.
template <class Velocity>
std::function<double()> courant_step(const Velocity& velocity, double courant, double longest) {
  if (!(courant > 0 && longest > 0))
    fail("courant_step: give a positive Courant number and longest step, not ", courant, " and ",
         longest, ".");
  return [=, rate = courant_rate(velocity)] {
    return math::min(courant / static_cast<double>(max(rate)), longest);
  };
}

}  // namespace gnomon
