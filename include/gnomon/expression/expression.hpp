// Expr: a lazy description of values on a space. It computes nothing; its evaluator does.
#pragma once

#include <gnomon/expression/detail/cell_stages.hpp>
#include <gnomon/expression/detail/inputs.hpp>
#include <gnomon/expression/detail/node_reader.hpp>
#include <gnomon/expression/detail/operation_table.hpp>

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

/// The position of the first of the `Spaces` that is a `Space`, or -1.
template <class Space, class... Spaces>
constexpr int position_of() {
  constexpr bool matches[] = {std::is_same_v<Space, Spaces>..., false};
  for (int k = 0; k < int{sizeof...(Spaces)}; ++k) {
    if (matches[k]) return k;
  }
  return -1;
}

template <class Op>
constexpr bool reads_a_list = false;

/// Whether it reads a field that has a halo.
template <class Op>
constexpr bool reads_a_halo = reads_a_field<Op> && is_rectilinear<typename Op::space_type>;

template <class X>
using EvaluatorOf = decltype(std::declval<const X&>().evaluator());

}  // namespace detail

/// A lazy expression: an operation and its arguments. It is a value that holds its fields by
/// handle: name it, pass it and return it freely. It reads the fields when it is evaluated, not
/// when it is built.
template <class Op, class... Args>
class Expr {
 public:
  /// What the expression gives at each point.
  using value_type = typename Op::value_type;
  /// The type of the expression's space, or `void` for a constant.
  using space_type =
      typename std::conditional_t<std::is_void_v<typename Op::space_type>,
                                  detail::CommonSpace<typename Args::space_type...>,
                                  detail::CommonSpace<typename Op::space_type>>::type;

  /// Joins an operation and its arguments. Operators and functions call it for you.
  explicit Expr(const Op& op, const Args&... args)
      : m_op(op), m_args(detail::arguments_of(args...)) {}
  ///@{
  /// An expression is copied and dropped as a value, which touches no field's data. The copy and
  /// the destructor are not inlined, or each would be compiled again within every expression that
  /// holds this one.
  [[gnu::noinline]] Expr(const Expr&) = default;
  Expr& operator=(const Expr&) = default;
  [[gnu::noinline]] ~Expr() = default;
  ///@}

  /// The space that the expression's values are on.
  const auto& space() const {
    if constexpr (leader < 0) {
      return m_op.space();
    } else if constexpr (detail::is_horizontal<space_type>) {
      const detail::Coverage columns = outline().coverage();
      const auto& own = *static_cast<const space_type*>(columns.space);
      return columns.mask != nullptr ? own : own.without_mask();
    } else {
      return m_args.template item<std::size_t{leader}>().space();
    }
  }

  /// What messages call the expression: usually the name of its first field.
  std::string name() const { return outline().name(); }

  /// What a user's function gets for the expression: something to be indexed as a field's accessor
  /// is.
  auto device_view() const {
    if constexpr (has_items) {
      fail("device_view: a function of your own cannot read \"", name(),
           "\", which is an expression of a FieldList. Store it with materialize, and give that "
           "list.");
    }
    using Real = typename space_type::Real;
    detail::inputs_of(*this).note_adapted(needs_preparing);
    if constexpr (detail::is_rectilinear<space_type>) {
      using L = typename space_type::location_type;
      using Reader = detail::CellReader<Real, L, decltype(evaluator())>;
      return detail::GuardedReader<Reader>{{evaluator()},
                                           detail::inputs_of(*this).guard(space().grid())};
    } else {
      if constexpr (detail::is_extruded<space_type>)
        check_defined_on("kernel", space().level_count());
      return detail::NodeReader<space_type, decltype(evaluator())>{
          evaluator(), detail::geometry_of(space()), space().element_count(),
          detail::is_extruded<space_type> && space().site().staggering == Staggering::faces};
    }
  }

  /// @cond
  // The rest is for the library's own use.

  static constexpr bool needs_preparing =
      ((detail::has_own_inputs<Op> || detail::reads_a_halo<Op>) || ... || Args::needs_preparing);

  static constexpr bool has_items = (detail::reads_a_list<Op> || ... || Args::has_items);

  auto evaluator() const { return evaluator(std::index_sequence_for<Args...>{}); }

  const Op& op() const { return m_op; }
  const detail::Arguments<Args...>& arguments() const { return m_args; }
  detail::Outline outline() const { return {this, table}; }

  /// Throws if one of so many levels needs a boundary condition that was not given.
  void check_defined_on([[maybe_unused]] const char* operation, [[maybe_unused]] int levels) const {
    constexpr detail::Needs needs = decltype(evaluator())::needs;
    constexpr int near = needs.reach + needs.margin + std::max(needs.shared_reach, 0);
    if constexpr (near > 0) outline().check_defined_near_ends(operation, near, levels);
  }
  /// @endcond

 private:
  template <class, class...>
  friend class Expr;

  static constexpr int leader =
      std::is_void_v<typename Op::space_type> && !std::is_void_v<space_type>
          ? detail::position_of<space_type, typename Args::space_type...>()
          : -1;
  static const detail::ExpressionTable* const argument_tables[sizeof...(Args) + 1];
  static const detail::ExpressionTable table;

  template <std::size_t... I>
  auto evaluator(std::index_sequence<I...>) const {
    return m_op.evaluator(m_args.template item<I>()...);
  }

  template <std::size_t... I>
  static constexpr detail::ExpressionTable table_for(std::index_sequence<I...>) {
    using Held = detail::Arguments<Args...>;
    return {&detail::operation_table<Op>,
            argument_tables,
            detail::offset_table<(detail::second_offset<Op, Held> + Held::offset(I))...>,
            int{sizeof...(Args)},
            leader,
            detail::is_extruded<space_type>};
  }

  // The table relies on these being the only members, in this order.
  Op m_op;
  detail::Arguments<Args...> m_args;
};

///@{
/// Whether an expression on a rectilinear grid holds a difference, a derivative or a function of
/// indices. Past a wall its values then follow from no condition.
template <class X>
constexpr bool takes_differences = false;
template <class Op, class... Args>
inline constexpr bool takes_differences<Expr<Op, Args...>> =
    ((detail::role_of<Op> == detail::Role::rate) || ... || takes_differences<Args>);
///@}

template <class Op, class... Args>
const detail::ExpressionTable* const Expr<Op, Args...>::argument_tables[] = {&Args::table...,
                                                                             nullptr};
template <class Op, class... Args>
const detail::ExpressionTable Expr<Op, Args...>::table =
    table_for(std::index_sequence_for<Args...>{});

namespace detail {

template <class X>
constexpr bool is_expr = false;
template <class Op, class... Args>
inline constexpr bool is_expr<Expr<Op, Args...>> = true;

/// A field, a list of them, or an expression.
template <class X>
constexpr bool is_spatial = is_stored<X> || is_expr<X>;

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

/// An expression that is not a constant.
template <class X>
constexpr bool is_placed = !std::is_void_v<typename X::space_type>;

}  // namespace detail
}  // namespace gnomon
