// Terrain and masks for an extruded space, from values on its horizontal space.
#pragma once

#include <gnomon/evaluation/host.hpp>

namespace gnomon {
namespace detail {

template <class X>
ColumnValues column_values(const X& x) {
  using Space = typename X::space_type;
  static_assert(
      is_horizontal<Space> && is_scalar<typename X::value_type>,
      "A terrain or a mask is one number or condition for each node of a horizontal space.");
  const auto values = host_mirror(x).view();
  return {x.space().grid().recipe, {values.data(), values.data() + values.size()}};
}

}  // namespace detail

/// The terrain that puts the bottom face at the height `surface`. Each face moves by 1 - eta times
/// as much, where eta is the fraction of the column below it (Gal-Chen and Somerville).
template <class X, detail::Requires<detail::is_spatial<X>> = 0>
Terrain linear_terrain(const X& surface) {
  return {detail::column_values(surface)};
}

/// The terrain that puts the bottom face at the height `surface`, under levels that flatten sooner
/// (SLEVE, after Schär and others). A face with the fraction eta of the column below it moves by
/// `sinh((1 - eta / flat_above) / decay_scale) / sinh(1 / decay_scale)` times as much, and not at
/// all above `flat_above`.
template <class X, detail::Requires<detail::is_spatial<X>> = 0>
Terrain sleve_terrain(const X& surface, double flat_above, double decay_scale) {
  if (!(decay_scale > 0)) {
    fail("sleve_terrain: the decay scale must be positive, not ", decay_scale, ".");
  }
  return {detail::column_values(surface), flat_above, decay_scale};
}

/// The mask that keeps the columns where a condition holds, or where a number is not 0.
template <class X, detail::Requires<detail::is_spatial<X>> = 0>
ColumnMask column_mask(const X& active) {
  return {detail::column_values(active != 0)};
}

}  // namespace gnomon
