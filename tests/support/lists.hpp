// Lists of numbers and of names, and the distance between two lists. It needs no library.
#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

namespace gnomon::test {

using Values = std::vector<double>;
using Names = std::vector<std::string>;

/// The largest absolute difference. It is NaN, and so meets no bound, if any value is NaN or the
/// lists are empty or differ in length.
inline double largest_difference(const Values& a, const Values& b) {
  double largest = a.size() == b.size() && !a.empty() ? 0 : std::nan("");
  for (std::size_t k = 0; k < a.size() && !std::isnan(largest); ++k)
    largest = std::max(std::abs(a[k] - b[k]), largest);
  return largest;
}

/// The same between each value and one constant.
inline double largest_difference(const Values& values, double constant) {
  return largest_difference(values, Values(values.size(), constant));
}

}  // namespace gnomon::test
