#include <algorithm>
#include <array>
#include <cmath>
#include <gnomon/core/detail/exact_sum.hpp>
#include <limits>

namespace gnomon::detail {
namespace {

constexpr int least_exponent = -1074;

using Digits = std::array<Index, ExactSum::digit_count>;

// Brings every digit but the last into [0, 2^32).
void carry(Digits& digits) {
  for (std::size_t k = 0; k + 1 < digits.size(); ++k) {
    digits[k + 1] += digits[k] >> 32;
    digits[k] &= static_cast<Index>(ExactSum::digit_mask);
  }
}

}  // namespace

double ExactSum::value() const {
  using Limits = std::numeric_limits<double>;
  if (words[above] > 0) return words[below] > 0 ? Limits::quiet_NaN() : Limits::infinity();
  if (words[below] > 0) return -Limits::infinity();
  Digits digits{};
  std::copy_n(words, digits.size(), digits.begin());
  carry(digits);
  const bool negative = digits.back() < 0;
  if (negative) {
    for (Index& digit : digits) digit = -digit;
    carry(digits);
  }

  // The leading 63 bits, with the last set if any bit below them is, round as the whole would.
  std::uint64_t leading = 0;
  int exponent = least_exponent;
  for (std::size_t bit = 32 * digits.size(); bit-- > 0;) {
    const auto value = static_cast<std::uint64_t>(digits[bit / 32] >> bit % 32 & 1);
    if (leading >> 62 == 0) {
      leading = 2 * leading + value;
    } else {
      leading |= value;
      ++exponent;
    }
  }
  const double magnitude = std::ldexp(static_cast<double>(leading), exponent);
  return negative ? -magnitude : magnitude;
}

}  // namespace gnomon::detail
