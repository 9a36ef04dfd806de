// Linear interpolation in a table of positions.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

namespace gnomon::detail {

struct Bracket {
  std::size_t low, high;
  /// The share of `high`. It leaves [0, 1] past the ends.
  double fraction;

  Bracket clamped() const { return {low, high, std::clamp(fraction, 0.0, 1.0)}; }

  /// An entry without a share is not read, so it may be NaN.
  template <class F>
  double blend(const F& entry) const {
    if (fraction == 0 || fraction == 1) return entry(fraction == 0 ? low : high);
    return (1 - fraction) * entry(low) + fraction * entry(high);
  }
};

inline Bracket bracket_in(const std::vector<double>& rising, double position) {
  if (rising.size() == 1) return {0, 0, 0};
  const auto above = std::upper_bound(rising.begin() + 1, rising.end() - 1, position);
  const auto high = static_cast<std::size_t>(above - rising.begin());
  return {high - 1, high, (position - above[-1]) / (above[0] - above[-1])};
}

/// The same where the positions repeat, for one that lies less than a period past the ends.
inline Bracket bracket_round(const std::vector<double>& rising, double period, double position) {
  if (position >= rising.front() && position <= rising.back()) return bracket_in(rising, position);
  const double past = position - rising.back() + (position < rising.front() ? period : 0);
  return {rising.size() - 1, 0, past / (rising.front() + period - rising.back())};
}

/// The same meridian, within 180 degrees of `centre`.
inline double longitude_near(double centre, double lon) {
  return centre + std::remainder(lon - centre, 360.0);
}

}  // namespace gnomon::detail
