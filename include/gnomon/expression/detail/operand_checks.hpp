// What several operations ask of an operand. Each check says whether it holds. If not, the compiler
// gives the reason, unless it has already refused the operand.
#pragma once

#include <gnomon/expression/detail/apply.hpp>

namespace gnomon::detail {

template <class X>
constexpr bool is_condition() {
  if constexpr (is_expr<X>) {
    return std::is_same_v<typename X::value_type, bool>;
  } else {
    return false;
  }
}

template <class X>
constexpr bool check_chooses() {
  static_assert(is_condition<X>() || is_refused<X>,
                "where takes a condition first, such as h > 0.");
  return is_condition<X>();
}

template <class X>
constexpr bool check_has_levels() {
  constexpr bool fits = is_extruded<typename SpaceOfOperand<X>::type>;
  static_assert(fits || is_refused<X>, "This needs values on an extruded space.");
  return fits && !is_refused<X>;
}

template <class X>
constexpr bool check_has_frame() {
  using Inner = typename Innermost<typename X::value_type>::type;
  constexpr bool fits = is_vector<Inner> || is_tensor<Inner>;
  static_assert(fits || is_refused<X>, "This needs vectors or tensors, or Arrays of them.");
  return fits;
}

}  // namespace gnomon::detail
