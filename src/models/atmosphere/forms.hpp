// Short names for what the atmosphere's terms have in common.
#pragma once

#include <gnomon/models/atmosphere/setup.hpp>

namespace gnomon::atmosphere {

template <class T>
using Surface = typename Columns<T>::Horizontal;

/// In a moist state, the places of these among the tracers.
constexpr std::size_t all_water = 0, rain = 1, snow = 2, cloud_water = 3, cloud_ice = 4;

inline std::size_t first_passive_tracer(const Setup& setup) {
  return setup.phases == Phases::prognostic ? 5 : (setup.is_moist ? 2 : 0);
}

template <class Field>
Field zeros(const typename Field::space_type& space, const std::string& name) {
  Field field(space, name);
  for (int k = 0; k < Field::component_count; ++k) assign(field.component(k), 0);
  return field;
}

/// A field from a function of the Position. All share one instance of `fill`.
template <class Space>
Field<typename Space::Real, Space> scalars_from(
    const Space& space, const std::function<double(const Position&)>& function,
    const std::string& name = "field") {
  return make_field(
      space, [&](const typename Space::Point& p) { return function(position_of(p)); }, name);
}

inline const auto closed_below = bottom(SetValue(0));
inline const auto closed_above = top(SetValue(0));

/// Minus the vertical divergence of a flux, of which nothing passes the ground or the lid.
template <class Flux>
auto convergence(const Flux& flux) {
  return -div_f2c(flux, closed_below, closed_above);
}

/// The vertical derivative of a centre field, on faces. It is 0 at the bottom and the top.
template <class X>
auto ddz_on_faces(const X& x) {
  constexpr int up = X::space_type::dimension;
  return member<up>(grad_c2f(x, bottom(SetGradient(0)), top(SetGradient(0))));
}

/// The distance from each point up to the lid. A level's slope and lift fall in proportion to it.
template <class Space>
auto depth_under_lid(const Space& space) {
  return space.levels().top() - height(space);
}

}  // namespace gnomon::atmosphere
