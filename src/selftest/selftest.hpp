// One check of every kind of kernel against an answer from mathematics.
#pragma once

#include <functional>
#include <limits>
#include <string>
#include <vector>

namespace gnomon::selftest {

/// The relative error that rounding may leave in a short formula. Tolerances are multiples of it.
template <class T>
constexpr double rounding_of = 16 * double{std::numeric_limits<T>::epsilon()};

/// It passes if `error()` is within the tolerance.
struct Check {
  std::string name;
  double tolerance;
  std::function<double()> error;
};

/// Each is in the file of its name, which is compiled once for each precision.
template <class T>
std::vector<Check> checks();
template <class T>
std::vector<Check> column_checks();
template <class T>
std::vector<Check> cell_checks();

}  // namespace gnomon::selftest
