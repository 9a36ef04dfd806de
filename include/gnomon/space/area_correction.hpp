// Whether a space's metric is adjusted to give each element its true area.
#pragma once

namespace gnomon {

enum class AreaCorrection {
  none,
  /// Scales the metric at each element's interior nodes so that its area is exact.
  bubble,
};

}  // namespace gnomon
