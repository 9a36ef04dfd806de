// The built-in lazy operators and functions. Each takes fields, expressions, bundles and constants
// in any mix, and is the function of the same name in `math`, vector.hpp or tensor.hpp.
#pragma once

#include <gnomon/expression/pointwise.hpp>
#include <string_view>

namespace gnomon::detail {

/// Whether the functor of this name is cheap enough for a stencil to evaluate twice.
constexpr bool is_one_instruction(std::string_view name) {
  return name == "Add" || name == "Subtract" || name == "Multiply" || name == "Negate" ||
         name == "square_of";
}

#define GNOMON_DETAIL_IS_NAMED(function) name == #function "_of" ||
/// Whether it is a call into a library, even for a pack.
constexpr bool is_library_call(std::string_view name) {
  return GNOMON_DETAIL_VECTOR_FUNCTIONS(GNOMON_DETAIL_IS_NAMED)
             GNOMON_DETAIL_LANE_FUNCTIONS(GNOMON_DETAIL_IS_NAMED) name == "Power";
}
#undef GNOMON_DETAIL_IS_NAMED

}  // namespace gnomon::detail

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and operators
#define GNOMON_DETAIL_FUNCTOR(Name, formula)                                   \
  namespace detail::lazy {                                                     \
  struct Name : OnPacks {                                                      \
    static constexpr bool is_costly = !is_one_instruction(#Name);              \
    static constexpr bool is_slow = is_library_call(#Name);                    \
    template <class... Vs>                                                     \
    GNOMON_INLINE auto operator()(const Vs&... x) const -> decltype(formula) { \
      return formula;                                                          \
    }                                                                          \
  };                                                                           \
  }

#define GNOMON_DETAIL_LAZY_1(function, Name, label, formula)    \
  GNOMON_DETAIL_FUNCTOR(Name, formula)                          \
  template <class X, detail::Requires<detail::any_lazy<X>> = 0> \
  auto function(const X& x) {                                   \
    return detail::arithmetic<detail::lazy::Name>(label, x);    \
  }

#define GNOMON_DETAIL_LAZY_2(function, Name, label, formula)                \
  GNOMON_DETAIL_FUNCTOR(Name, formula)                                      \
  template <class A, class B, detail::Requires<detail::any_lazy<A, B>> = 0> \
  auto function(const A& a, const B& b) {                                   \
    return detail::arithmetic<detail::lazy::Name>(label, a, b);             \
  }

#define GNOMON_DETAIL_OPERATOR(symbol, Name) \
  GNOMON_DETAIL_LAZY_2(operator symbol, Name, #symbol, (... symbol x))
#define GNOMON_DETAIL_MATH_1(name) GNOMON_DETAIL_LAZY_1(name, name##_of, #name, math::name(x...))
#define GNOMON_DETAIL_MATH_2(name) GNOMON_DETAIL_LAZY_2(name, name##_of, #name, math::name(x...))
#define GNOMON_DETAIL_ALGEBRA_1(name) \
  GNOMON_DETAIL_LAZY_1(name, name##_of, #name, gnomon::name(x...))
#define GNOMON_DETAIL_ALGEBRA_2(name) \
  GNOMON_DETAIL_LAZY_2(name, name##_of, #name, gnomon::name(x...))
// NOLINTEND(bugprone-macro-parentheses)

namespace gnomon {

///@{
/// Lazy arithmetic, point by point, on fields, expressions, bundles and constants in any mix. A
/// constant takes the fields' precision, and a condition counts as 0 or 1.
GNOMON_DETAIL_OPERATOR(+, Add)
GNOMON_DETAIL_OPERATOR(-, Subtract)
GNOMON_DETAIL_OPERATOR(*, Multiply)
GNOMON_DETAIL_OPERATOR(/, Divide)
///@}
///@{
/// A lazy comparison, point by point. It gives a condition, for `where`, `any`, `all` or a mask.
GNOMON_DETAIL_OPERATOR(<, Less)
GNOMON_DETAIL_OPERATOR(<=, LessOrEqual)
GNOMON_DETAIL_OPERATOR(>, Greater)
GNOMON_DETAIL_OPERATOR(>=, GreaterOrEqual)
GNOMON_DETAIL_OPERATOR(==, Equal)
GNOMON_DETAIL_OPERATOR(!=, Unequal)
///@}
/// The lazy negative of a field, an expression or a bundle.
GNOMON_DETAIL_LAZY_1(operator-, Negate, "-", (-x, ...))

///@{
/// The function of the same name in gnomon::math, applied lazily at each point of fields,
/// expressions or bundles.
GNOMON_DETAIL_VECTOR_FUNCTIONS(GNOMON_DETAIL_MATH_1)
GNOMON_DETAIL_LANE_FUNCTIONS(GNOMON_DETAIL_MATH_1)
GNOMON_DETAIL_MATH_1(sqrt)
GNOMON_DETAIL_MATH_1(square)
GNOMON_DETAIL_MATH_1(abs)
GNOMON_DETAIL_MATH_1(sign)
GNOMON_DETAIL_MATH_1(round)
GNOMON_DETAIL_MATH_1(isnan)
GNOMON_DETAIL_MATH_1(isfinite)
GNOMON_DETAIL_MATH_1(radians)
GNOMON_DETAIL_MATH_1(degrees)
GNOMON_DETAIL_MATH_1(sin_degrees)
GNOMON_DETAIL_MATH_1(cos_degrees)
GNOMON_DETAIL_MATH_2(atan2)
GNOMON_DETAIL_MATH_2(hypot)
GNOMON_DETAIL_MATH_2(fmod)
GNOMON_DETAIL_MATH_2(min)
GNOMON_DETAIL_MATH_2(max)
///@}

///@{
/// The function of the same name for a Vector or a Tensor, applied lazily at each point of fields,
/// expressions or bundles.
GNOMON_DETAIL_ALGEBRA_1(norm)
GNOMON_DETAIL_ALGEBRA_1(norm_sqr)
GNOMON_DETAIL_ALGEBRA_1(transpose)
GNOMON_DETAIL_ALGEBRA_1(trace)
GNOMON_DETAIL_ALGEBRA_2(dot)
GNOMON_DETAIL_ALGEBRA_2(cross)
GNOMON_DETAIL_ALGEBRA_2(outer)
///@}

GNOMON_DETAIL_FUNCTOR(Power, math::pow(x...))
GNOMON_DETAIL_FUNCTOR(WholePower, math::whole_power(x...))
GNOMON_DETAIL_FUNCTOR(And, (... && x))
GNOMON_DETAIL_FUNCTOR(Or, (... || x))
GNOMON_DETAIL_FUNCTOR(Not, (!x, ...))
GNOMON_DETAIL_FUNCTOR(Select, math::select(x...))

namespace detail {

namespace lazy {

template <class B>
struct Project : Rearranges {
  template <class V>
  GNOMON_INLINE auto operator()(const V& vector) const -> decltype(gnomon::project<B>(vector)) {
    return gnomon::project<B>(vector);
  }
};

template <class B>
struct MakeVector : Rearranges {
  template <class S, class... Rest>
  GNOMON_INLINE auto operator()(const S& first, const Rest&... rest) const
      -> Vector<decltype((first + ... + rest) * S()), B> {
    return {{first, rest...}};
  }
};

template <int I>
struct Member : Rearranges {
  template <class V, Requires<(I >= 0 && I < Members<V>::count)> = 0>
  GNOMON_INLINE auto operator()(const V& value) const {
    return member_of<I>(value);
  }
};

}  // namespace lazy

template <class F, class... Xs>
auto logic(const char* name, const Xs&... xs) {
  return over_bundles(
      [&](const auto&... members) {
        static_assert(((is_condition<Plain<decltype(members)>>() ||
                        is_refused<Plain<decltype(members)>>)&&...),
                      "&&, || and ! take conditions on fields, such as h > 0.");
        return detail::apply(name, F{}, members...);
      },
      xs...);
}

}  // namespace detail

/// The lazy `base` to the `power`, point by point. An integer power is computed by multiplication.
template <class A, class B, detail::Requires<detail::any_lazy<A, B>> = 0>
auto pow(const A& base, const B& power) {
  if constexpr (std::is_integral_v<B>) {
    return detail::over_bundles(
        [&](const auto& x) {
          return detail::apply("pow", detail::lazy::WholePower{}, detail::as_number(x),
                               static_cast<Index>(power));
        },
        base);
  } else {
    return detail::arithmetic<detail::lazy::Power>("pow", base, power);
  }
}

/// Limits `x` lazily to the range from `low` to `high`: `min(max(x, low), high)`.
template <class X, class Low, class High, detail::Requires<detail::any_lazy<X>> = 0>
auto clamp(const X& x, const Low& low, const High& high) {
  return gnomon::min(gnomon::max(x, low), high);
}

///@{
/// Lazy logic on conditions such as `h > 0`, point by point. Both sides are always evaluated.
template <class A, class B, detail::Requires<detail::any_lazy<A, B>> = 0>
auto operator&&(const A& a, const B& b) {
  return detail::logic<detail::lazy::And>("&&", a, b);
}

template <class A, class B, detail::Requires<detail::any_lazy<A, B>> = 0>
auto operator||(const A& a, const B& b) {
  return detail::logic<detail::lazy::Or>("||", a, b);
}

template <class X, detail::Requires<detail::any_lazy<X>> = 0>
auto operator!(const X& x) {
  return detail::logic<detail::lazy::Not>("!", x);
}
///@}

/// Chooses lazily: `yes` where the condition holds, else `no`. Both are evaluated everywhere, but a
/// NaN in the one not chosen goes no further. A number stands for every component of the other's
/// values.
template <class Condition, class Yes, class No>
auto where(const Condition& condition, const Yes& yes, const No& no) {
  return detail::over_bundles(
      [](const auto& c, const auto& a, const auto& b) {
        using C = detail::Plain<decltype(c)>;
        if constexpr (detail::check_chooses<C>()) {
          using Real = typename C::space_type::Real;
          using A = typename decltype(detail::as_number<Real>(a))::value_type;
          using B = typename decltype(detail::as_number<Real>(b))::value_type;
          using V = std::conditional_t<(sizeof(A) < sizeof(B) || std::is_same_v<A, Real>), B, A>;
          return detail::apply("where", detail::lazy::Select{}, c, detail::as_values_of<V>(a),
                               detail::as_values_of<V>(b));
        } else {
          return detail::refused(c, a, b);
        }
      },
      condition, yes, no);
}

/// The lazy components of a vector field on the axes of the basis `B`, which is in the same frame.
template <class B, class X, detail::Requires<detail::any_lazy<X>> = 0>
auto project(const X& vector) {
  return detail::arithmetic<detail::lazy::Project<B>>("project", vector);
}

/// The lazy vector field in the basis `B` that has these components, one for each stored axis.
template <class B, class... Xs, detail::Requires<detail::any_lazy<Xs...>> = 0>
auto as_vector(const Xs&... components) {
  static_assert(sizeof...(Xs) == B::size, "as_vector takes one component for each axis.");
  return detail::arithmetic<detail::lazy::MakeVector<B>>("as_vector", components...);
}

/// The `I`th member of a struct, component of a Vector, item of an Array or row of a Tensor.
template <int I, class X, detail::Requires<detail::any_lazy<X>> = 0>
auto member(const X& x) {
  if constexpr (detail::is_field<X>) {
    return x.template member<I>();
  } else {
    return detail::arithmetic<detail::lazy::Member<I>>("member", x);
  }
}

}  // namespace gnomon

#undef GNOMON_DETAIL_ALGEBRA_2
#undef GNOMON_DETAIL_ALGEBRA_1
#undef GNOMON_DETAIL_MATH_2
#undef GNOMON_DETAIL_MATH_1
#undef GNOMON_DETAIL_OPERATOR
#undef GNOMON_DETAIL_LAZY_2
#undef GNOMON_DETAIL_LAZY_1
#undef GNOMON_DETAIL_FUNCTOR
