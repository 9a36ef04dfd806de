// Short names for the lazy expressions that column schemes have in common.
#pragma once

#include <gnomon/expression/frames.hpp>
#include <gnomon/expression/slices.hpp>
#include <gnomon/operators/vertical/derivatives.hpp>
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

}  // namespace gnomon
