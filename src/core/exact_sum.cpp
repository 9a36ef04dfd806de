#include <algorithm>
#include <cmath>
#include <cstring>
#include <gnomon/core/detail/collectives.hpp>
#include <gnomon/core/detail/exact_sum.hpp>
#include <limits>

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
    m_above = m_above || !(term < 0);
    m_below = m_below || !(term > 0);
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

void ExactSum::add_other_ranks(const Communicator& comm) {
  std::array<Index, std::tuple_size_v<Digits> + 2> message = {m_above ? 1 : 0, m_below ? 1 : 0};
  std::copy(m_digits.begin(), m_digits.end(), message.begin() + 2);
  combine_ranks(comm, Combine::sum, message.data(), static_cast<int>(message.size()));
  m_above = message[0] > 0;
  m_below = message[1] > 0;
  std::copy(message.begin() + 2, message.end(), m_digits.begin());
}

double ExactSum::value() const {
  using Limits = std::numeric_limits<double>;
  if (m_above && m_below) return Limits::quiet_NaN();
  if (m_above || m_below) return m_above ? Limits::infinity() : -Limits::infinity();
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
