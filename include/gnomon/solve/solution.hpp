// What an iteration inside a kernel returns, since it can neither log nor throw.
#pragma once

#include <gnomon/geometry/arithmetic.hpp>

namespace gnomon {

enum class Status {
  converged,
  too_many_iterations,
  out_of_domain,  ///< there is no solution for this input
  not_bracketed,  ///< the function has one sign at both ends
  not_a_number,   ///< the function gave NaN
  singular,       ///< a matrix is singular to rounding, or a linear system is not finite
  discontinuous,  ///< the function changes sign at a pole or a jump, which is the value
};

/// Such as "it took too many iterations".
const char* description(Status status);

/// Its members are all reals, so a field can hold it.
template <class T>
struct Solution {
  T value, iterations;
  T status;  ///< the number of a Status
  GNOMON_MEMBERS(value, iterations, status)

  GNOMON_INLINE Status outcome() const { return static_cast<Status>(static_cast<int>(status)); }
};

/// The same for a value of any type, without a count of iterations.
template <class V>
struct Attempt {
  V value;
  detail::ScalarOf<V> status;
  GNOMON_MEMBERS(value, status)

  GNOMON_INLINE Status outcome() const { return static_cast<Status>(static_cast<int>(status)); }
};

template <class T>
GNOMON_INLINE Solution<T> make_solution(T value, int iterations, Status status) {
  return {value, static_cast<T>(iterations), static_cast<T>(static_cast<int>(status))};
}

template <class V>
GNOMON_INLINE Attempt<V> make_attempt(const V& value, Status status) {
  return {value, static_cast<detail::ScalarOf<V>>(static_cast<int>(status))};
}

namespace detail {

// As constants, which device code may read, unlike the functions of std::numeric_limits.
template <class T>
constexpr T not_a_number = std::numeric_limits<T>::quiet_NaN();
template <class T>
constexpr T rounding_unit = std::numeric_limits<T>::epsilon();
template <class T>
constexpr T least_normal = std::numeric_limits<T>::min();

template <class T>
GNOMON_INLINE Solution<T> no_solution(Status status, int iterations = 0) {
  return make_solution(T{not_a_number<T>}, iterations, status);
}

}  // namespace detail
}  // namespace gnomon
