// Applying a function to operands, point by point: the operation, and the checks that it takes
// them.
#pragma once

#include <gnomon/expression/detail/leaves.hpp>

namespace gnomon::detail {

template <class F, class Result>
struct Apply : Labelled {
  using value_type = Result;
  using space_type = void;
  F function;

  template <class... Args>
  Applied<DeviceView<F>, std::index_sequence_for<Args...>, EvaluatorOf<Args>...> evaluator(
      const Args&... args) const {
    // Built in place where they can be, for each copy of a subtree is more code to compile.
    if constexpr (sizeof...(Args) <= 2) {
      return {{args.evaluator()...}, gnomon::device_view(function)};
    } else {
      return {detail::arguments_of(args.evaluator()...), gnomon::device_view(function)};
    }
  }
};

namespace lazy {
struct Add;
struct Subtract;
struct Multiply;
template <int I>
struct Member;
}  // namespace lazy

/// Fails to compile, with the one sentence that says why `F` does not take these values.
template <class F, class... Vs>
struct ExplainValues : std::true_type {
  static constexpr int numbers = (0 + ... + int{is_number<Vs>});
  static constexpr int vectors = (0 + ... + int{is_vector<Vs> || is_tensor<Vs>});
  static constexpr bool adds = numbers == 1 && vectors == 1 &&
                               (std::is_same_v<F, lazy::Add> || std::is_same_v<F, lazy::Subtract>);
  static constexpr bool multiplies = std::is_same_v<F, lazy::Multiply> && vectors == 2;
  static_assert(!adds,
                "A scalar does not add to a vector: make it one first, as in "
                "as_vector<basis::W>(f).");
  static_assert(!multiplies,
                "* does not multiply two vectors or tensors. Use dot for their inner product, or "
                "outer for a tensor.");
  static_assert(adds || multiplies,
                "This operation does not take values of these types. Of a vector, a function of "
                "numbers takes the norm or a member. A function of your own gets one "
                "value from each argument.");
};

template <int I, class V>
struct ExplainValues<lazy::Member<I>, V> : std::true_type {
  static_assert(I >= 0 && I < Members<V>::count, "The value has no such member.");
};

template <class Space, class Other>
constexpr bool spaces_meet = types_combine<Space, Other>;
template <class Space>
inline constexpr bool spaces_meet<Space, void> = true;

// A function of its own, because GCC would copy a result that is named in an inner block.
template <class Result, class F, class... Args>
Expr<Apply<F, Result>, Args...> combined(const char* name, const F& function, const Args&... args) {
  Expr<Apply<F, Result>, Args...> result({{name}, function}, args...);
  if constexpr ((0 + ... + int{is_placed<Args>}) > 1)
    result.outline().check_arguments_combine(name);
  return result;
}

template <class Real, class F, class... Args>
auto apply_in_place(const char* name, const F& function, const Args&... args) {
  using Space = SpaceOf<Args...>;
  if constexpr ((is_refused<Args> || ...)) {
    return detail::refused(args...);
  } else if constexpr (!(spaces_meet<Space, typename Args::space_type> && ...)) {
    static_assert((SpacesCombine<Space, typename Args::space_type>::value && ...));
    return detail::refused(args...);
  } else if constexpr (!std::is_invocable_v<const DeviceView<F>&,
                                            const typename Args::value_type&...>) {
    static_assert(ExplainValues<F, typename Args::value_type...>::value);
    return detail::refused(args...);
  } else {
    using Result =
        Plain<std::invoke_result_t<const DeviceView<F>&, const typename Args::value_type&...>>;
    static_assert(is_value<Result>,
                  "A function of fields must return a bool, a number, a Vector, Tensor or Array, "
                  "or a struct with GNOMON_MEMBERS.");
    if constexpr (is_value<Result>) {
      return detail::combined<ResultOn<Result, Real>>(name, function, args...);
    } else {
      return detail::refused(args...);
    }
  }
}

/// `apply_in_place`, after the operands have been moved to one location. It is in relocate.hpp.
template <class Real, class F, class... Args>
auto apply_on_cells(const char* name, const F& function, const Args&... args);

template <class Real, class F, class... Args>
auto apply_to_exprs(const char* name, const F& function, const Args&... args) {
  if constexpr (is_rectilinear<SpaceOf<Args...>>) {
    return detail::apply_on_cells<Real>(name, function, args...);
  } else {
    return detail::apply_in_place<Real>(name, function, args...);
  }
}

/// The lazy `function(xs...)`, where at least one of `xs` is a field or an expression.
template <class F, class... Xs>
auto apply(const char* name, const F& function, const Xs&... xs) {
  using Real = typename SpaceOf<Xs...>::Real;
  return apply_to_exprs<Real>(name, function, borrow_as_expr<Real>(xs)...);
}

/// The base of the library's own functors.
struct OnPacks {
  static constexpr bool accepts_packs = true, is_slow = false;
};

/// The base of those that only move components about.
struct Rearranges : OnPacks {
  static constexpr bool is_costly = false;
};

}  // namespace gnomon::detail
