// Changing the scalar of a value, such as a struct of constants that a scan's function holds.
#pragma once

#include <gnomon/geometry/value.hpp>

namespace gnomon {

/// `with_scalar<S>(value)` is the same value on the scalar `S`: rounded, widened, or spread over a
/// pack.
using detail::with_scalar;

}  // namespace gnomon
