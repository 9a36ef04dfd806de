// Short names for the lazy expressions that column schemes have in common.
#pragma once

#include <gnomon/expression/geometry.hpp>
#include <gnomon/expression/slices.hpp>
#include <gnomon/operators/vertical/interpolation.hpp>

namespace gnomon {

/// The lowest level of `x`, on the horizontal space.
template <class X>
auto lowest(const X& x) {
  return on_horizontal(bottom_level(x));
}

/// Interpolates a centre field to faces. The bottom and top faces take the nearest centre's value.
template <class X>
auto on_faces(const X& x) {
  return interp_c2f(x, bottom(Extrapolate{}), top(Extrapolate{}));
}

/// The divergence of an upward flux on faces, (F[k + 1] - F[k]) / dz, with values of any type.
/// Unlike div_f2c, it takes a column to be equally wide at every height.
template <class Flux>
auto net_outflow(const Flux& flux) {
  return (top_biased_f2c(flux) - bottom_biased_f2c(flux)) / thickness(flux.space().centres());
}

}  // namespace gnomon
