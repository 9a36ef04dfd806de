// A sum of doubles with no rounding until the end, so the order of its terms does not matter.
#pragma once

#include <array>
#include <cstdint>

namespace gnomon::detail {

/// A fixed-point number that spans the whole range of double. It takes up to 2^31 terms.
class ExactSum {
 public:
  void add(double term);

  /// The sum, rounded to nearest; or the infinity or NaN that its terms make.
  double value() const;

 private:
  /// Base 2^32, from 2^-1074 up. A digit may outgrow its base: carries wait until the end.
  using Digits = std::array<std::int64_t, 68>;
  Digits m_digits{};
  double m_non_finite = 0;
};

}  // namespace gnomon::detail
