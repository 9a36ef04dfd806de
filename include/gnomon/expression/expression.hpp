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

/// The evaluator of memory on any space but a rectilinear grid.
template <class V, class Space>
auto stored_in(const Runs<ScalarOf<V>>& runs) {
  const auto element_stride = static_cast<int>(runs.element_stride);
  if constexpr (is_horizontal<Space>) {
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

template <class V, class Space>
struct ReadField {
  using value_type = V;
  using space_type = Space;
  Field<V, Space> field;

  const Space& space() const { return field.space(); }
  std::string name() const { return field.name(); }
  auto evaluator() const {
    const auto runs = runs_of(field);
    if constexpr (is_rectilinear<Space>) {
      return StoredCells<V, typename Space::location_type>{
          {}, accessor_of<V>(space(), runs, true).values};
    } else {
      return stored_in<V, Space>(runs);
    }
  }
};

/// `first` is the evaluator of the list's first field.
template <class Item, class V, class Space>
StoredItems<Item> for_each_item(const Item& first, const FieldList<V, Space>& list) {
  const FieldPart<typename Space::Real> part = FieldInternals::part(list);
  const auto item = part.storage.layout_of(part.first, component_count<V>);
  return {{}, first, static_cast<int>(item.columns * item.column_stride)};
}
template <class Item, class V, class Space>
Item for_each_item(const Item& only, const Field<V, Space>&) {
  return only;
}

template <class V, class Space>
struct ReadList {
  using value_type = V;
  using space_type = Space;
  FieldList<V, Space> field;

  const Space& space() const { return field.space(); }
  std::string name() const { return field.name(); }
  auto evaluator() const { return for_each_item(stored_in<V, Space>(runs_of(field)), field); }
};

template <class V, class Space>
inline constexpr bool reads_a_list<ReadList<V, Space>> = true;

/// A failed static_assert does not stop a compiler, which would go on to report all that follows
/// from it. So an operation that refuses its operands returns this stand-in. What holds one fails
/// no later check, and one mistake gives one error. No program that compiles has one.
template <class Space>
struct Refused : ReadField<typename Space::Real, Space> {};

template <class X>
constexpr bool is_refused = false;
template <class Op, class... Args>
inline constexpr bool is_refused<Expr<Op, Args...>> = (0 + ... + int{is_refused<Args>}) > 0;
template <class Space>
inline constexpr bool is_refused<Expr<Refused<Space>>> = true;

template <class... Xs>
Expr<Refused<SpaceOf<Xs...>>> refused(const Xs&...);

template <class X>
struct Constant {
  using value_type = DeviceView<X>;
  using space_type = void;
  X object;

  auto name() const {
    if constexpr (std::is_arithmetic_v<X>) {
      return concatenate(object);
    } else {
      return "constant";
    }
  }
  Uniform<value_type> evaluator() const { return {{}, gnomon::device_view(object)}; }
};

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

/// An operand as an expression. Reals, and values built on them, take the precision `Real`.
template <class Real, class X>
auto as_expr(const X& x) {
  if constexpr (is_expr<X>) {
    return x;
  } else if constexpr (is_field<X>) {
    using Read = ReadField<typename X::value_type, typename X::space_type>;
    return Expr<Read>(Read{x});
  } else if constexpr (is_field_list<X>) {
    using Read = ReadList<typename X::value_type, typename X::space_type>;
    return Expr<Read>(Read{x});
  } else if constexpr (is_real_value<X>) {
    return Expr<Constant<Rebind<X, Real>>>({with_scalar<Real>(x)});
  } else {
    return Expr<Constant<std::decay_t<const X>>>({x});
  }
}

/// The same, but with no copy of what is already an expression.
template <class Real, class X>
decltype(auto) borrow_as_expr(const X& x) {
  if constexpr (is_expr<X>) {
    return (x);
  } else {
    return as_expr<Real>(x);
  }
}

/// An expression that is not a constant.
template <class X>
constexpr bool is_placed = !std::is_void_v<typename X::space_type>;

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

}  // namespace detail
}  // namespace gnomon
