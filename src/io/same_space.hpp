// Whether a stored space is a given one, when either may have been rounded.
#pragma once

#include <gnomon/space/detail/site.hpp>

namespace gnomon::detail {

/// Collective: both have one communicator. Lengths may differ by the rounding of that precision.
bool nearly_same_space(const Site& a, const Site& b, bool in_single_precision);

}  // namespace gnomon::detail
