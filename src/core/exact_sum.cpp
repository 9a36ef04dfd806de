#include <cmath>
#include <cstring>
#include <gnomon/core/exact_sum.hpp>

namespace gnomon::detail {
namespace {

constexpr std::uint64_t digit_mask = 0xFFFFFFFF;
constexpr int least_exponent = -1074;

// Brings every digit but the last into [0, 2^32).
template <class Digits>
void carry(Digits& digits) {
  for (std::size_t k = 0; k + 1 < digits.size(); ++k) {
    digits[k + 1] += digits[k] >> 32;
    digits[k] &= static_cast<std::int64_t>(digit_mask);
  }
}

}  // namespace

void ExactSum::add(double term) {
  if (!std::isfinite(term)) {
    m_non_finite += term;
    return;
  }
  std::uint64_t bits = 0;
  std::memcpy(&bits, &term, sizeof bits);
  constexpr std::uint64_t leading_one = std::uint64_t{1} << 52;
  const std::uint64_t exponent = bits >> 52 & 0x7FF;
  const std::uint64_t mantissa = (bits & (leading_one - 1)) | (exponent > 0 ? leading_one : 0);
  const std::uint64_t position = exponent > 0 ? exponent - 1 : 0;
  const std::uint64_t digit = position / 32, shift = position % 32;
  const std::uint64_t above = mantissa >> (32 - shift);
  const std::int64_t sign = term < 0 ? -1 : 1;
  m_digits[digit] += sign * static_cast<std::int64_t>(mantissa << shift & digit_mask);
  m_digits[digit + 1] += sign * static_cast<std::int64_t>(above & digit_mask);
  m_digits[digit + 2] += sign * static_cast<std::int64_t>(above >> 32);
}

double ExactSum::value() const {
  if (m_non_finite != 0) return m_non_finite;
  Digits digits = m_digits;
  carry(digits);
  const bool negative = digits.back() < 0;
  if (negative) {
    for (std::int64_t& digit : digits) digit = -digit;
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
