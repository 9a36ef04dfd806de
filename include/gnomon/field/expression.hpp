// Expr: a lazy description of values on a space. It computes nothing; its evaluator does.
#pragma once

#include <gnomon/field/detail/cell_evaluators.hpp>
#include <gnomon/field/detail/inputs.hpp>
#include <gnomon/field/detail/node_reader.hpp>
#include <gnomon/field/field.hpp>

namespace gnomon {
namespace detail {

/// The first of the spaces of the latest kind. That of a constant is void.
template <class... Spaces>
struct CommonSpace {
  using type = void;
};
template <class First, class... Rest>
struct CommonSpace<First, Rest...> {
  using Later = typename CommonSpace<Rest...>::type;
  using type = std::conditional_t<(kind_of<Later> > kind_of<First>), Later, First>;
};

/// The first of the expressions that is on a `Space`.
template <class Space, class First, class... Rest>
const auto& first_on([[maybe_unused]] const First& first, [[maybe_unused]] const Rest&... rest) {
  if constexpr (std::is_same_v<typename First::space_type, Space>) {
    return first;
  } else {
    return first_on<Space>(rest...);
  }
}

template <class Op, class = void>
constexpr bool is_stencil = false;
template <class Op>
inline constexpr bool is_stencil<Op, std::enable_if_t<Op::is_stencil>> = true;

template <class Op, class = void>
constexpr bool reads_other_levels = false;
template <class Op>
inline constexpr bool reads_other_levels<Op, std::enable_if_t<Op::reads_other_levels>> = true;

template <class Op, class = void>
constexpr bool reads_a_field = false;
template <class Op>
inline constexpr bool reads_a_field<Op, std::void_t<decltype(&Op::field)>> = true;

/// It has `widen(reach)`, for its arguments.
template <class Op, class = void>
constexpr bool widens_reach = false;
template <class Op>
inline constexpr bool widens_reach<Op, std::void_t<decltype(&Op::widen)>> = true;

/// It has `for_each_input`, for what it reads besides its arguments.
template <class Op, class = void>
constexpr bool has_own_inputs = false;
template <class Op>
inline constexpr bool has_own_inputs<Op, std::void_t<decltype(&Op::for_each_input)>> = true;

template <class X>
using EvaluatorOf = decltype(std::declval<const X&>().evaluator());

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
      typename std::conditional_t<std::is_void_v<typename Op::space_type>,
                                  detail::CommonSpace<typename Args::space_type...>,
                                  detail::CommonSpace<typename Op::space_type>>::type;

  explicit Expr(const Op& op, const Args&... args)
      : m_op(op), m_args(detail::arguments_of(args...)) {}

  const auto& space() const { return anchor().space(); }

  /// What a user's function gets for it: something to be indexed as a field's accessor is.
  auto device_view() const {
    using Real = typename space_type::Real;
    detail::inputs_of(*this).note_adapted(needs_preparing);
    if constexpr (detail::is_rectilinear<space_type>) {
      using L = typename space_type::location_type;
      return detail::CellReader<Real, L, decltype(evaluator())>{evaluator()};
    } else {
      if constexpr (detail::is_extruded<space_type>)
        check_defined_on("kernel", space().level_count());
      return detail::NodeReader<space_type, decltype(evaluator())>{
          evaluator(), detail::geometry_of(space()), space().element_count(),
          detail::is_extruded<space_type> && space().site().staggering == Staggering::faces};
    }
  }

  // The rest is for the library's own use.

  static constexpr bool needs_preparing =
      (detail::has_own_inputs<Op> || ... || Args::needs_preparing);

  auto evaluator() const {
    return detail::unpack([&](const Args&... args) { return m_op.evaluator(args...); }, m_args);
  }

  const Op& op() const { return m_op; }
  const detail::Arguments<Args...>& arguments() const { return m_args; }

  /// The operation that gives the expression its space: usually its first field.
  const auto& anchor() const {
    if constexpr (has_own_space) {
      return m_op;
    } else {
      return leading().anchor();
    }
  }

  /// What messages call the expression: its anchor, with the fields under that.
  std::string name() const {
    if constexpr (!has_own_space) {
      return leading().name();
    } else if constexpr (sizeof...(Args) == 0) {
      return m_op.name();
    } else {
      return detail::inputs_of(*this).under(m_op.name());
    }
  }

  template <class Visitor>
  void for_each_input([[maybe_unused]] const Visitor& visit, detail::Reach reach) const {
    if constexpr (detail::reads_a_field<Op>) visit(detail::FieldInternals::part(m_op.field), reach);
    if constexpr (detail::has_own_inputs<Op>) m_op.for_each_input(visit, reach);
    if constexpr (detail::reads_other_levels<Op>) reach.across = m_op.label;
    if constexpr (detail::widens_reach<Op>) m_op.widen(reach);
    detail::unpack([&](const Args&... args) { (args.for_each_input(visit, reach), ...); }, m_args);
  }

  /// Of any space in the expression.
  int widest_nq() const {
    return detail::unpack(
        [&](const Args&... args) {
          return std::max({own_nq(), args.widest_nq()...});
        },
        m_args);
  }

  /// Throws if the value on a level needs a boundary condition that was not given.
  void check_defined([[maybe_unused]] const char* operation, [[maybe_unused]] int level) const {
    if constexpr (detail::is_stencil<Op>) {
      detail::unpack(
          [&](const Args&... args) {
            m_op.check_defined(operation, level, detail::operand_of(*this), args...);
          },
          m_args);
    } else if constexpr (detail::is_extruded<space_type>) {
      detail::unpack([&](const Args&... args) { (args.check_defined(operation, level), ...); },
                     m_args);
    }
  }

  /// The same for each of so many levels. Only those near an end can read past it.
  void check_defined_on(const char* operation, int levels) const {
    constexpr detail::Needs needs = decltype(evaluator())::needs;
    for (int k = 0; k < std::min(needs.reach + needs.margin, levels); ++k) {
      check_defined(operation, k);
      check_defined(operation, levels - 1 - k);
    }
  }

  detail::Tree tree() const {
    return detail::unpack(
        [&](const Args&... args) {
          return detail::Tree{m_op.name(), {args.tree()...}};
        },
        m_args);
  }

 private:
  static constexpr bool has_own_space = !std::is_void_v<typename Op::space_type>;

  int own_nq() const {
    if constexpr (has_own_space) return m_op.space().ni();
    return 0;
  }

  const auto& leading() const {
    return detail::unpack(
        [](const Args&... args) -> const auto& { return detail::first_on<space_type>(args...); },
        m_args);
  }

  Op m_op;
  detail::Arguments<Args...> m_args;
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

/// The type of space that a function of the operands is on.
template <class... Xs>
using SpaceOf = typename CommonSpace<typename SpaceOfOperand<Xs>::type...>::type;

template <class V, class Space>
struct ReadField {
  using value_type = V;
  using space_type = Space;
  Field<V, Space> field;

  const Space& space() const { return field.space(); }
  std::string name() const { return field.name(); }
  auto evaluator() const {
    const auto runs = runs_of(field);
    [[maybe_unused]] const auto element_stride = static_cast<int>(runs.element_stride);
    if constexpr (is_rectilinear<Space>) {
      return StoredCells<V, typename Space::location_type>{{}, accessor_of<V>(space(), runs, true)};
    } else if constexpr (is_horizontal<Space>) {
      return Stored<V>{{}, runs.data, element_stride};
    } else {
      const StoredColumns<V> columns{
          {}, runs.data, element_stride, static_cast<int>(runs.column_stride)};
      if constexpr (is_level<Space>) {
        return StoredLevel<V>{{}, columns};
      } else {
        return columns;
      }
    }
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
  Applied<DeviceView<F>, std::index_sequence_for<Args...>, EvaluatorOf<Args>...> evaluator(
      const Args&... args) const {
    return {detail::arguments_of(args.evaluator()...), gnomon::device_view(function)};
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
    check_same_space(operation, anchor, arg);
  }
}

template <class Real, class F, class... Args>
auto apply_in_place(const char* name, const F& function, const Args&... args) {
  static_assert(std::is_invocable_v<const DeviceView<F>&, const typename Args::value_type&...>,
                "This operation does not take values of these types. A scalar does not add to a "
                "vector: make it one first, as in as_vector<basis::W>(f).");
  using Result =
      Plain<std::invoke_result_t<const DeviceView<F>&, const typename Args::value_type&...>>;
  static_assert(is_value<Result>,
                "A function of fields must return a bool, a number, a Vector, Tensor or Array, or "
                "a struct with GNOMON_MEMBERS.");
  if constexpr (!std::is_void_v<SpaceOf<Args...>>) {
    const auto& anchor = first_on<SpaceOf<Args...>>(args...);
    (check_operand(name, anchor, args), ...);
  }
  return Expr<Apply<F, ResultOn<Result, Real>>, Args...>({name, function}, args...);
}

/// In relocate.hpp.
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
  return apply_to_exprs<Real>(name, function, as_expr<Real>(xs)...);
}

/// The base of the library's own functors.
struct OnPacks {
  static constexpr bool accepts_packs = true;
};

/// The base of those that only move components about.
struct Rearranges : OnPacks {
  static constexpr bool is_cheap = true;
};

}  // namespace detail
}  // namespace gnomon
