// What an iteration inside a kernel returns, since it can neither log nor throw.
#pragma once

#include <gnomon/geometry/arithmetic.hpp>

namespace gnomon {

/// A Status says how an iteration ended.
enum class Status {
  converged,            ///< The value is the solution.
  too_many_iterations,  ///< The value is the last iterate, which has missed the tolerance.
  out_of_domain,        ///< There is no solution for this input.
  not_bracketed,        ///< The function has one sign at both ends of the bracket.
  not_a_number,         ///< The function gave NaN.
  singular,             ///< A matrix is singular to rounding, or a linear system is not finite.
  discontinuous,        ///< The function changes sign at a pole or a jump, which is the value.
  diverged,             ///< The residual has grown, and is larger than the solution itself.
};

/// The words for a status in a message, such as "it took too many iterations".
const char* description(Status status);

/// A Solution is the result of an iteration, with its status. Its members are all reals, so a field
/// can hold it.
template <class T>
struct Solution {
  /// The solution, or the last iterate, or NaN where there was none.
  T value;
  /// The number of iterations that were taken.
  T iterations;
  /// The number of the Status, which `outcome` gives by name.
  T status;
  GNOMON_MEMBERS(value, iterations, status)

  /// The Status with which the iteration ended.
  GNOMON_INLINE Status outcome() const { return static_cast<Status>(static_cast<int>(status)); }
};

/// An Attempt is a result of any type with its status, and with no count of iterations.
template <class V>
struct Attempt {
  /// The result, which is to be trusted only if the attempt converged.
  V value;
  /// The number of the Status, which `outcome` gives by name.
  detail::ScalarOf<V> status;
  GNOMON_MEMBERS(value, status)

  /// The Status with which the attempt ended.
  GNOMON_INLINE Status outcome() const { return static_cast<Status>(static_cast<int>(status)); }
};

/// The Solution that an iteration of your own returns.
template <class T>
GNOMON_INLINE Solution<T> make_solution(T value, int iterations, Status status) {
  return {value, static_cast<T>(iterations), static_cast<T>(static_cast<int>(status))};
}

/// The Attempt that a function of your own returns.
template <class V>
GNOMON_INLINE Attempt<V> make_attempt(const V& value, Status status) {
  return {value, static_cast<detail::ScalarOf<V>>(static_cast<int>(status))};
}

namespace detail {

// As constants, which device code may read, unlike the functions of std::numeric_limits.
template <class T>
constexpr T not_a_number = std::numeric_limits<T>::quiet_NaN();
template <class T>
constexpr T least_normal = std::numeric_limits<T>::min();

template <class T>
GNOMON_INLINE Solution<T> no_solution(Status status, int iterations = 0) {
  return make_solution(T{not_a_number<T>}, iterations, status);
}

}  // namespace detail
}  // namespace gnomon
