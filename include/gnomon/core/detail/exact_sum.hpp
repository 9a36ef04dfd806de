// A sum of doubles with no rounding until the end, so the order of its terms does not matter.
#pragma once

#include <cstring>
#include <gnomon/core/kokkos.hpp>

namespace gnomon::detail {

/// A fixed-point number that spans the whole range of double. It takes up to 2^31 terms. Two of
/// them are added word by word.
struct ExactSum {
  static constexpr int digit_count = 68, above = digit_count, below = above + 1, size = below + 1;
  static constexpr std::uint64_t digit_mask = 0xFFFFFFFF;

  /// The digits, in base 2^32 from 2^-1074 up; one may outgrow its base, for carries wait until the
  /// end. Then the counts of terms that were infinity, and minus infinity. A NaN counts as both.
  Index words[size] = {};

  GNOMON_INLINE void add(double term) {
    std::uint64_t bits = 0;
    memcpy(&bits, &term, sizeof bits);
    const std::uint64_t exponent = bits >> 52 & 0x7FF;
    if (exponent == 0x7FF) {
      words[above] += term < 0 ? 0 : 1;
      words[below] += term > 0 ? 0 : 1;
      return;
    }
    constexpr std::uint64_t leading_one = std::uint64_t{1} << 52;
    const std::uint64_t mantissa = (bits & (leading_one - 1)) | (exponent > 0 ? leading_one : 0);
    const std::uint64_t position = exponent > 0 ? exponent - 1 : 0;
    const std::uint64_t digit = position / 32, shift = position % 32;
    const std::uint64_t upper = mantissa >> (32 - shift);
    const Index sign = term < 0 ? -1 : 1;
    words[digit] += sign * static_cast<Index>(mantissa << shift & digit_mask);
    words[digit + 1] += sign * static_cast<Index>(upper & digit_mask);
    words[digit + 2] += sign * static_cast<Index>(upper >> 32);
  }

  /// The sum, rounded to nearest; or the infinity or NaN that its terms make.
  double value() const;
};

}  // namespace gnomon::detail
