// The prognostic fields of the atmosphere.
#pragma once

#include <gnomon/gnomon.hpp>
#include <gnomon/physics/column_forms.hpp>

#include "test_case.hpp"

namespace gnomon::atmosphere {

template <class Space>
constexpr bool has_terrain = std::is_same_v<typename Space::Ground, Sloped>;
template <class Space>
constexpr bool is_column = Space::static_nq == 1;
template <class Space>
constexpr bool is_slice = Space::dimension == 1 && !is_column<Space>;

template <class Space>
using Scalars = Field<typename Space::Real, Space>;
template <class Space>
using WindBasis = std::conditional_t<is_slice<Space>, basis::U, basis::UV>;
template <class Space>
using Winds = Field<Vector<typename Space::Real, WindBasis<Space>>, Space>;
template <class Space>
using Updraughts = Field<WVector<typename Space::Real>, Space>;

/// Density, total energy for each unit of volume, the wind along the level, w on faces, and the
/// tracers' densities. The wind along a level is the horizontal wind plus w times the level's
/// slope.
template <class Space>
using State = std::tuple<Scalars<Space>, Scalars<Space>, Winds<Space>, Updraughts<Space>,
                         std::vector<Scalars<Space>>>;

/// In a moist state, the places of these among the tracers.
constexpr std::size_t all_water = 0, rain = 1;

inline Place place_of(const LonLatZ<double>& p) { return {p.lon, p.lat, p.z}; }
inline Place place_of(const XYZPoint<double>& p) { return {p.x, p.y, p.z}; }
inline Place place_of(const XZPoint<double>& p) { return {p.x, 0, p.z}; }

/// A field from a function of the Place. All share one instance of `fill`.
template <class Space>
Scalars<Space> scalars_from(const Space& space, const std::function<double(const Place&)>& function,
                            const std::string& name = "field") {
  return make_field(
      space,
      [&](const typename Space::Point& p) {
        if constexpr (std::is_same_v<Space, typename Space::Horizontal>) {
          return function(place_of(with_height(p, 0.0)));
        } else {
          return function(place_of(p));
        }
      },
      name);
}

template <class Field>
Field zeros(const typename Field::space_type& space, const std::string& name) {
  Field field(space, name);
  assign(field, 0);
  return field;
}

inline const auto closed_below = bottom(SetValue(0));
inline const auto closed_above = top(SetValue(0));

/// Nothing passes the ground or the lid.
template <class Flux>
auto convergence(const Flux& flux) {
  return -div_f2c(flux, closed_below, closed_above);
}

/// With height, on faces. It is 0 at the ends.
template <class X>
auto rise(const X& x) {
  using Space = typename X::space_type;
  constexpr int up = has_terrain<Space> ? Space::dimension : 0;
  return member<up>(grad_c2f(x, bottom(SetGradient(0)), top(SetGradient(0))));
}

}  // namespace gnomon::atmosphere
