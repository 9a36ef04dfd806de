// Sums of fields, for any layout of their memory.
#pragma once

#include <gnomon/core/memory.hpp>

namespace gnomon::detail {

/// y = a x + b y. It is worked out in double, so a weight need not fit in `T`. What has the weight
/// 0 is not read.
template <class T>
void axpby(double a, const Runs<T>& x, double b, const Runs<T>& y);

}  // namespace gnomon::detail
