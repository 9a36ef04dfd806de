// A sum of doubles with no rounding until the end, so the order of its terms does not matter.
#pragma once

#include <array>
#include <cstdint>
#include <gnomon/core/communicator.hpp>

namespace gnomon::detail {

/// A fixed-point number that spans the whole range of double. It takes up to 2^31 terms.
class ExactSum {
 public:
  void add(double term);

  /// Collective: takes in the terms of every other rank.
  void add_other_ranks(const Communicator& comm);

  /// The sum, rounded to nearest; or the infinity or NaN that its terms make.
  double value() const;

 private:
  /// Base 2^32, from 2^-1074 up. A digit may outgrow its base: carries wait until the end.
  using Digits = std::array<std::int64_t, 68>;
  Digits m_digits{};
  /// Whether a term was infinity, or minus infinity. A NaN counts as both.
  bool m_above = false, m_below = false;
};

}  // namespace gnomon::detail
