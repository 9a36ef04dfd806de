// Lazy functions of the values at one node: a user's own, and the way the built-in ones are made.
#pragma once

#include <gnomon/expression/bundle.hpp>
#include <gnomon/expression/detail/operand_checks.hpp>

namespace gnomon {

/// The lazy `function(arguments...)`, node by node. Fields and expressions arrive as their values.
/// Reals arrive in the fields' precision; anything else arrives as its `device_view`.
///
/// On a CPU the function is called once for each lane of a pack. One that is a template on its
/// scalar and has no branches can take whole packs, by declaring
/// `static constexpr bool accepts_packs = true`. With `static constexpr bool is_costly = false`, a
/// stencil may call it again for each level that it reads, and keep no values.
template <class F, class... Xs>
auto pointwise(const F& function, const Xs&... arguments) {
  static_assert(detail::DeviceSafe<F>::value && (detail::DeviceSafe<Xs>::value && ...));
  static_assert(detail::any_lazy<Xs...>, "pointwise needs a field or an expression to run over.");
  return detail::over_bundles(
      [&](const auto&... xs) {
        if constexpr (std::is_function_v<F>) {
          return detail::refused(xs...);
        } else {
          return detail::apply("pointwise", function, xs...);
        }
      },
      arguments...);
}

/// An argument of `pointwise` that stays a double on a float space, as a model's time must.
struct Unrounded {
  /// The number, with all its digits.
  double value;
  /// Gives the number, so that a function can take the argument as a `double`.
  GNOMON_INLINE operator double() const { return value; }
};

namespace detail {

struct TruthToNumber : OnPacks {
  GNOMON_INLINE int operator()(bool truth) const { return truth ? 1 : 0; }

  template <class T, int W>
  GNOMON_INLINE Pack<T, W> operator()(const PackMask<T, W>& truth) const {
    return math::select(truth, Pack<T, W>(1), Pack<T, W>(0));
  }
};

/// An operand of arithmetic, as an expression: integers become reals, and true becomes 1.
template <class Real, class X>
auto as_number(const X& x) {
  if constexpr (std::is_arithmetic_v<X>) {
    return as_expr<Real>(static_cast<Real>(x));
  } else if constexpr (std::is_same_v<typename decltype(as_expr<Real>(x))::value_type, bool>) {
    return detail::apply("number", TruthToNumber{}, x);
  } else {
    return as_expr<Real>(x);
  }
}

template <class X, Requires<is_spatial<X>> = 0>
auto as_number(const X& x) {
  return as_number<typename X::space_type::Real>(x);
}

/// The same, but with no copy of an expression that already holds numbers.
template <class Real, class X>
decltype(auto) borrow_as_number(const X& x) {
  if constexpr (is_expr<X> && !is_condition<X>()) {
    return (x);
  } else {
    return as_number<Real>(x);
  }
}

/// The lazy `F{}(xs...)` for one of the library's functions of numbers.
template <class F, class... Xs>
auto arithmetic(const char* name, const Xs&... xs) {
  if constexpr ((is_bundle<Xs> || ...)) {
    return over_bundles([&](const auto&... members) { return arithmetic<F>(name, members...); },
                        xs...);
  } else {
    using Real = typename SpaceOf<Xs...>::Real;
    return apply_to_exprs<Real>(name, F{}, borrow_as_number<Real>(xs)...);
  }
}

/// To the axes of the vector `To`, and from plain numbers to its Duals.
template <class To>
struct Widen : Rearranges {
  template <class V>
  GNOMON_INLINE auto operator()(const V& value) const {
    using Number = Rebind<NumberOf<To>, ScalarOf<V>>;
    if constexpr (is_vector<V>) {
      return widen<typename To::basis_type, Number>(value);
    } else {
      return Number(value);
    }
  }
};

/// An operand as an expression with values of the type `V`. A number stands for every component,
/// a vector gains the axes that it lacks, and a plain number becomes a constant Dual. What needs
/// none of that is returned by reference.
template <class V, class X>
decltype(auto) as_values_of(const X& x) {
  using Real = ScalarOf<V>;
  if constexpr (std::is_arithmetic_v<X>) {
    return as_expr<Real>(filled_with<V>(static_cast<Real>(x)));
  } else {
    using From = typename Plain<decltype(borrow_as_number<Real>(x))>::value_type;
    if constexpr ((is_vector<V> && is_vector<From> && !std::is_same_v<V, From>) ||
                  (is_constant_to<From, V> && std::is_same_v<ScalarOf<From>, Real> &&
                   !is_refused<X>)) {
      return apply_to_exprs<Real>("widen", Widen<V>{}, borrow_as_number<Real>(x));
    } else if constexpr (std::is_same_v<V, From> && !is_refused<X>) {
      return borrow_as_number<Real>(x);
    } else {
      static_assert(is_refused<X>,
                    "These values are of another type or precision than their destination holds.");
      return as_expr<Real>(V{});  // which suits any space, and so fails no later check
    }
  }
}

struct MakeTuple : Rearranges {
  template <class... Vs>
  GNOMON_INLINE Tuple<Vs...> operator()(const Vs&... values) const {
    return tuple_of(values...);
  }
};

}  // namespace detail
}  // namespace gnomon
