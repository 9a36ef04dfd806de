// The leaves of an expression: fields, lists, constants, and the stand-in for a refused operand.
#pragma once

#include <gnomon/expression/expression.hpp>

namespace gnomon::detail {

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

/// The evaluator that runs through a list's fields, given that of the `first`.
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

}  // namespace gnomon::detail
