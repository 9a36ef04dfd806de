// Taking an item's number apart into indices. A GPU has no instruction that divides integers.
#pragma once

#include <gnomon/core/kokkos.hpp>

namespace gnomon::detail {

struct Division {
  Index quotient;
  int remainder;
};

/// A GPU divides 32-bit numbers several times faster than 64-bit ones.
GNOMON_INLINE Division divide(Index item, int count) {
  const Index quotient =
      item >> 32 == 0 ? Index{static_cast<std::uint32_t>(item) / static_cast<std::uint32_t>(count)}
                      : item / count;
  return {quotient, static_cast<int>(item - quotient * count)};
}

/// A count that the host has made ready, so that dividing by it is a multiplication. It is 0 only
/// where there are no items, as on a rank with no elements.
struct Divisor {
  int count;
  std::uint64_t reciprocal;

  constexpr Divisor(int value = 1)
      : count(value),
        reciprocal(value > 0 ? ~std::uint64_t{0} / static_cast<std::uint64_t>(value) : 0) {}
};

/// Exact while `item` times the count is under 2^64.
GNOMON_INLINE Division divide(Index item, const Divisor& by) {
  const auto quotient =
      static_cast<Index>(high_product(static_cast<std::uint64_t>(item) + 1, by.reciprocal));
  return {quotient, static_cast<int>(item - quotient * by.count)};
}

/// The same, where `Count` gives that count too, unless it is 0.
template <int Count, class Unsigned>
GNOMON_INLINE Division divide(Unsigned item, [[maybe_unused]] const Divisor& by) {
  if constexpr (Count > 0) {
    return {static_cast<Index>(item / Unsigned{Count}), static_cast<int>(item % Unsigned{Count})};
  } else {
    return divide(static_cast<Index>(item), by);
  }
}

}  // namespace gnomon::detail
