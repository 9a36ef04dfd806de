// A profile that is given at a few heights.
#pragma once

#include <algorithm>
#include <vector>

namespace gnomon::atmosphere {

/// Linear between the `heights`, of which there are two or more, rising; and even beyond them.
inline double piecewise_linear(const std::vector<double>& heights,
                               const std::vector<double>& values, double z) {
  const auto k = static_cast<std::size_t>(
      std::upper_bound(heights.begin() + 1, heights.end() - 1, z) - heights.begin());
  const double share = std::clamp((z - heights[k - 1]) / (heights[k] - heights[k - 1]), 0.0, 1.0);
  return (1 - share) * values[k - 1] + share * values[k];
}

}  // namespace gnomon::atmosphere
