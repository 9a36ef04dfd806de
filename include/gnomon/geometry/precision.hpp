// Changing a value's scalar with `with_scalar<S>(value)`, as for a struct of constants that a
// scan's function holds.
#pragma once

#include <gnomon/geometry/value.hpp>

namespace gnomon {

/// `with_scalar<S>(value)` converts a value to the scalar `S`: rounded, widened, or spread over a
/// pack.
using detail::with_scalar;

}  // namespace gnomon
