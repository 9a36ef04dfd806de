// The precision of a number or a pack, for formulas whose constants depend on it.
#pragma once

#include <gnomon/core/math.hpp>

namespace gnomon::physics_detail {

template <class S>
GNOMON_INLINE bool is_float() {
  return math::any_lane(math::epsilon<S>() > S(1e-10));
}

}  // namespace gnomon::physics_detail
