// Whether a space's metric is adjusted to give each element its true area.
#pragma once

namespace gnomon {

/// How a space's metric is adjusted to the true areas of its elements.
enum class AreaCorrection {
  /// The metric is the derivative of the element's map, so areas have the quadrature's error.
  none,
  /// Scales the metric at each element's interior nodes so that its area is exact.
  bubble,
};

}  // namespace gnomon
