// The values that a vertical operator takes, and what the compiler says of any others.
#pragma once

#include <gnomon/expression/pointwise.hpp>
#include <gnomon/operators/conditions.hpp>

namespace gnomon::detail {

enum class OperandKind { any, scalar, with_gradient, flux, with_curl };

/// Whether an operator that wants such an operand on `Space` takes `X`. If not, the compiler gives
/// one reason.
template <OperandKind Wanted, class Space, class X>
constexpr bool check_operand_kind() {
  using V = typename X::value_type;
  using Inner = typename Innermost<V>::type;
  if constexpr (!spaces_meet<Space, typename X::space_type>) {
    return !SpacesCombine<Space, typename X::space_type>::value;
  } else if constexpr (Wanted == OperandKind::scalar) {
    static_assert(is_number<V>, "The weight of an interpolation is a scalar, and comes first.");
    return is_number<V>;
  } else if constexpr (Wanted == OperandKind::with_gradient) {
    static_assert(is_number<Inner> || is_vector<Inner>,
                  "A vertical gradient takes scalars or vectors, or Arrays of them, and so does "
                  "the transport of values.");
    return is_number<Inner> || is_vector<Inner>;
  } else if constexpr (Wanted == OperandKind::flux) {
    static_assert(
        is_vector<Inner> || is_tensor<Inner>,
        "A flux or a velocity is a vector. For an upward one, give as_vector<basis::W>(w).");
    return is_vector<Inner> || is_tensor<Inner>;
  } else if constexpr (Wanted == OperandKind::with_curl && is_vector<V>) {
    constexpr bool turns = is_sloped<Space> || V::basis_type::axes != basis::W::axes;
    static_assert(turns, "On flat levels, the vertical curl of a vertical vector is always zero.");
    return turns;
  } else {
    static_assert(Wanted == OperandKind::any, "A vertical curl takes vectors.");
    return Wanted == OperandKind::any;
  }
}

/// The same for all of a formula's operands, `Xs`, and the rules at its ends.
template <class Formula, Rule AtBottom, Rule AtTop, class... Xs, std::size_t... K>
constexpr bool check_stencil(std::index_sequence<K...>) {
  using Space = SpaceOf<Xs...>;
  constexpr bool bottom = AtBottom == Rule::none || Formula::takes(AtBottom, 1),
                 top = AtTop == Rule::none || Formula::takes(AtTop, -1);
  if constexpr ((is_refused<Xs> || ...)) {
    return false;
  } else if constexpr (!is_extruded<Space>) {
    static_assert(is_extruded<Space>, "A vertical operator needs values on an extruded space.");
    return false;
  } else if constexpr (!bottom || !top) {
    static_assert(bottom,
                  "This operator does not take that condition at the bottom. "
                  "docs/reference/vertical_operators.md lists those of each.");
    static_assert(!bottom,
                  "This operator does not take that condition at the top. "
                  "docs/reference/vertical_operators.md lists those of each.");
    return false;
  } else {
    return (check_operand_kind<Formula::kind(int{K}), Space,
                               decltype(as_number<typename Space::Real>(std::declval<Xs>()))>() &&
            ...);
  }
}

}  // namespace gnomon::detail
