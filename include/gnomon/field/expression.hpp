// Expr: a lazy description of values on a space. It computes nothing; its device view does.
#pragma once

#include <gnomon/field/detail/evaluators.hpp>
#include <gnomon/field/field.hpp>

namespace gnomon {
namespace detail {

template <class... Spaces>
struct FirstSpace {
  using type = void;
};
template <class First, class... Rest>
struct FirstSpace<First, Rest...> {
  using type = First;
};
template <class... Rest>
struct FirstSpace<void, Rest...> : FirstSpace<Rest...> {};

template <class First, class... Rest>
const auto& first_anchor([[maybe_unused]] const First& first,
                         [[maybe_unused]] const Rest&... rest) {
  if constexpr (std::is_void_v<typename First::space_type>) {
    return first_anchor(rest...);
  } else {
    return first.anchor();
  }
}

}  // namespace detail

/// An operation and its arguments. It is a value that holds its fields by handle: name it, pass
/// it and return it freely. It reads the fields when it is evaluated, not when it is built.
///
/// An `Op` has `name()`, the `value_type` of its result, and `evaluator(arguments...)`. Its
/// `space_type` is void unless it has a `space()` of its own.
template <class Op, class... Args>
class Expr {
 public:
  using value_type = typename Op::value_type;
  /// void for a constant.
  using space_type =
      typename detail::FirstSpace<typename Op::space_type, typename Args::space_type...>::type;

  explicit Expr(Op op, Args... args) : m_op(std::move(op)), m_args{{{std::move(args)}...}} {}

  const auto& space() const { return anchor().space(); }

  auto device_view() const {
    return detail::unpack([&](const Args&... args) { return m_op.evaluator(args...); }, m_args);
  }

  // The rest is for the library's own use.

  /// The operation that gives the expression its space: usually its first field.
  const auto& anchor() const {
    if constexpr (std::is_void_v<typename Op::space_type>) {
      return detail::unpack(
          [](const Args&... args) -> const auto& { return detail::first_anchor(args...); }, m_args);
    } else {
      return m_op;
    }
  }

  /// Calls `f(op)` for every operation that has a space of its own.
  template <class F>
  void for_each_anchor([[maybe_unused]] const F& f) const {
    if constexpr (!std::is_void_v<typename Op::space_type>) f(m_op);
    detail::unpack([&](const Args&... args) { (args.for_each_anchor(f), ...); }, m_args);
  }

  detail::Tree tree() const {
    return detail::unpack(
        [&](const Args&... args) {
          return detail::Tree{m_op.name(), {args.tree()...}};
        },
        m_args);
  }

 private:
  Op m_op;
  Tuple<Args...> m_args;
};

namespace detail {

template <class X>
constexpr bool is_expr = false;
template <class Op, class... Args>
inline constexpr bool is_expr<Expr<Op, Args...>> = true;

/// A field or an expression.
template <class X>
constexpr bool is_spatial = is_field<X> || is_expr<X>;

template <class X, class = void>
struct SpaceOfOperand {
  using type = void;
};
template <class X>
struct SpaceOfOperand<X, std::enable_if_t<is_spatial<X>>> {
  using type = typename X::space_type;
};

/// The type of space that the first field among the operands is on.
template <class... Xs>
using SpaceOf = typename FirstSpace<typename SpaceOfOperand<Xs>::type...>::type;

template <class V, class Space>
struct ReadField {
  using value_type = V;
  using space_type = Space;
  Field<V, Space> field;

  const Space& space() const { return field.space(); }
  std::string name() const { return field.name(); }
  Stored<V> evaluator() const {
    const Accessor<V> accessor = field.device_view();
    return {{}, accessor.data, accessor.element_stride};
  }
};

template <class X>
struct Constant {
  using value_type = DeviceView<X>;
  using space_type = void;
  X object;

  std::string name() const {
    if constexpr (std::is_arithmetic_v<X>) {
      return concatenate(object);
    } else {
      return "constant";
    }
  }
  Uniform<value_type> evaluator() const { return {{}, gnomon::device_view(object)}; }
};

template <class F, class Result>
struct Apply {
  using value_type = Result;
  using space_type = void;
  const char* label;
  F function;

  std::string name() const { return label; }

  template <class... Args>
  Applied<DeviceView<F>, std::index_sequence_for<Args...>, DeviceView<Args>...> evaluator(
      const Args&... args) const {
    return {{args.device_view()}..., gnomon::device_view(function)};
  }
};

/// An operand as an expression. Reals, and values built on them, take the precision `Real`.
template <class Real, class X>
auto as_expr(const X& x) {
  if constexpr (is_expr<X>) {
    return x;
  } else if constexpr (is_field<X>) {
    using Read = ReadField<typename X::value_type, typename X::space_type>;
    return Expr<Read>(Read{x});
  } else if constexpr (is_real_value<X>) {
    return Expr<Constant<Rebind<X, Real>>>({with_scalar<Real>(x)});
  } else {
    return Expr<Constant<std::decay_t<const X>>>({x});
  }
}

template <class Anchor, class Arg>
void check_operand(const char* operation, [[maybe_unused]] const Anchor& anchor,
                   [[maybe_unused]] const Arg& arg) {
  if constexpr (!std::is_void_v<typename Arg::space_type>) {
    check_same_space(operation, anchor, arg.anchor());
  }
}

template <class Real, class F, class... Args>
auto apply_to_exprs(const char* name, const F& function, Args... args) {
  static_assert(std::is_invocable_v<const DeviceView<F>&, const typename Args::value_type&...>,
                "This operation does not take values of these types. A scalar does not add to a "
                "vector: make it one first, as in as_vector<basis::W>(f).");
  using Result =
      Plain<std::invoke_result_t<const DeviceView<F>&, const typename Args::value_type&...>>;
  static_assert(is_value<Result>,
                "A function of fields must return a bool, a number, a Vector, Tensor or Array, or "
                "a struct with GNOMON_MEMBERS.");
  if constexpr (!std::is_void_v<SpaceOf<Args...>>) {
    const auto& anchor = first_anchor(args...);
    (check_operand(name, anchor, args), ...);
  }
  return Expr<Apply<F, ResultOn<Result, Real>>, Args...>({name, function}, std::move(args)...);
}

/// The lazy `function(xs...)`, where at least one of `xs` is a field or an expression.
template <class F, class... Xs>
auto apply(const char* name, const F& function, const Xs&... xs) {
  using Real = typename SpaceOf<Xs...>::Real;
  return apply_to_exprs<Real>(name, function, as_expr<Real>(xs)...);
}

/// The base of the library's own functors.
struct OnPacks {
  static constexpr bool accepts_packs = true;
};

}  // namespace detail
}  // namespace gnomon
