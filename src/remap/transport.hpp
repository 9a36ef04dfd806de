// Carrying a horizontal vector or tensor from one point of a sphere to another.
#pragma once

#include <complex>
#include <gnomon/geometry/point.hpp>

namespace gnomon::detail {

/// What u + i v is multiplied by, `spin` times, as a vector is carried along a great circle. The
/// points are given by their `local_axes`.
inline std::complex<double> transport_factor(const Array<XYZVector<double>, 3>& from,
                                             const Array<XYZVector<double>, 3>& to, int spin) {
  const std::complex<double> along(dot(to[0], from[0]) + dot(to[1], from[1]),
                                   dot(to[1], from[0]) - dot(to[0], from[1]));
  return spin == 1 ? along / std::sqrt(std::norm(along)) : along * along / std::norm(along);
}

}  // namespace gnomon::detail
