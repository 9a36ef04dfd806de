// From the numbers that a variable stores to those that it means (CF 2.5.1 and 8.1).
#pragma once

#include <cmath>

#include "variable.hpp"

namespace gnomon::detail {

class Encoding {
 public:
  /// A coordinate has no missing values, so its valid range is left out. That is often stale.
  explicit Encoding(const NetcdfVariable& variable, bool is_coordinate = false);

  /// Unpacked, or NaN if it is missing.
  double operator()(double stored) const;

 private:
  void read_missing(const NetcdfVariable& variable);
  void read_valid_range(const NetcdfVariable& variable);
  double with_meant_sign(double stored) const;
  double as_stored(const NetcdfVariable& variable, const char* attribute, double value) const;
  bool is_unpacked(const NetcdfVariable& variable, const char* attribute) const;

  double m_scale, m_offset;
  /// If the type has the wrong sign, its integers lie in `m_span` values from `m_first`.
  double m_first = 0, m_span = 0;
  std::vector<double> m_missing;
  double m_least = -HUGE_VAL, m_most = HUGE_VAL;
};

/// All the values of a coordinate, or of its bounds. Missing ones are NaN.
std::vector<double> read_coordinate(const NetcdfVariable& variable);

}  // namespace gnomon::detail
