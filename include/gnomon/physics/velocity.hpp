// A velocity on a C grid: a bundle of three components, each on the faces that it crosses.
#pragma once

#include <gnomon/operators/rectilinear/walls.hpp>

namespace gnomon {
namespace physics_detail {

template <class X, class L>
constexpr bool is_at = std::is_same_v<typename X::space_type::location_type, L>;

/// The grid of a velocity, at its centres.
template <class U, class V, class W>
auto centres_of(const Bundle<U, V, W>& velocity) {
  static_assert(is_at<U, loc::FCC> && is_at<V, loc::CFC> && is_at<W, loc::CCF>,
                "A velocity is tie(u, v, w), with u at loc::fcc, v at loc::cfc and w at loc::ccf.");
  return get<0>(velocity).space().at(loc::ccc);
}

template <int D, class Grid>
auto component_at_rest(const Grid& grid, const std::string& name) {
  const auto faces = grid.at(Across<loc::CCC, D>{});
  if (!grid.axis(D).is_bounded()) return make_field(faces, 0, name);
  using Impermeable = SetValue<int>;
  return make_field(faces, 0, name, OnWall<D, 0, Impermeable>{Impermeable(0)},
                    OnWall<D, 1, Impermeable>{Impermeable(0)});
}

}  // namespace physics_detail

/// The fields "u", "v" and "w", at rest. Nothing crosses a wall, and the flow slips along it.
template <class T, class L>
auto make_velocity(const RectilinearGrid<T, L>& grid) {
  return tie(physics_detail::component_at_rest<dir::x>(grid, "u"),
             physics_detail::component_at_rest<dir::y>(grid, "v"),
             physics_detail::component_at_rest<dir::z>(grid, "w"));
}

}  // namespace gnomon
