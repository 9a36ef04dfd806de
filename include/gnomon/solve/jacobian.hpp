// The band matrix of a column tendency, by dual numbers. Levels that no row reads together share a
// direction of differentiation, so one evaluation gives every entry.
#pragma once

#include <gnomon/solve/detail/dependence.hpp>

namespace gnomon {
namespace detail {

/// The number of each level, modulo `Count`.
template <int Count>
struct Colour : Unstaged {
  static constexpr Needs needs = Needs{}.with(&Needs::has_levels, true);

  template <class Element, class At>
  GNOMON_INLINE auto at(const Element&, At at, int) const {
    using S = ScalarAt<Element, At>;
    using Real = typename Element::Real;
    // A stencil may shift a pack's first lane below level 0.
    S colour(static_cast<Real>((at.level % Count + Count) % Count));
    if constexpr (is_pack<S>) {
      colour += from_lanes<S>([](int lane) { return static_cast<Real>(lane % Count); });
      colour = math::select(colour >= Count, colour - Count, colour);
    }
    return colour;
  }
};

template <int Count, class Space>
struct ReadColour {
  using value_type = typename Space::Real;
  using space_type = Space;

  Space owner;

  const Space& space() const { return owner; }
  const char* name() const { return "levels"; }
  Colour<Count> evaluator() const { return {}; }
};

template <int Count, class Space>
Expr<ReadColour<Count, Space>> colours(const Space& space) {
  return Expr<ReadColour<Count, Space>>({space});
}

template <int Directions>
struct Seed : Rearranges {
  template <class V, class S>
  GNOMON_INLINE auto operator()(const V& value, const S& colour) const {
    using Number = NumberOf<V>;
    Dual<Number, Directions> dual(first_number(value));
    static_for<Directions>([&](auto k) GNOMON_DETAIL_INLINED {
      dual.derivatives[k.value] = Number(math::select(colour == S(k.value), S(1), S(0)));
    });
    if constexpr (is_vector<V>) {
      return Vector<Dual<Number, Directions>, typename V::basis_type>{{dual}};
    } else {
      return dual;
    }
  }
};

/// Puts a result's derivatives in the order of a `Row`.
template <class Row>
struct SortDerivatives : OnPacks {
  template <class V, class S>
  GNOMON_INLINE Rebind<Row, S> operator()(const V& result, const S& colour) const {
    constexpr int count = Members<Row>::count;
    const auto& dual = first_number(result);
    return make_row<Rebind<Row, S>>([&](auto offset) GNOMON_DETAIL_INLINED {
      constexpr int shift = (decltype(offset)::value % count + count) % count;
      auto entry = dual.derivatives[shift];
      static_for<count - 1>([&](auto c) GNOMON_DETAIL_INLINED {
        constexpr int own = decltype(c)::value + 1;
        entry = math::select(colour == S(own), dual.derivatives[(own + shift) % count], entry);
      });
      return entry;
    });
  }
};

/// `y` as the variable, nested round the `Number` that the function's parameters are. So its
/// directions are never taken for theirs.
template <int Directions, class Number, class X>
auto seeded(const X& y) {
  using V = typename X::value_type;
  const auto colour = colours<Directions>(y.space());
  if constexpr (std::is_same_v<NumberOf<V>, Number>) {
    return detail::apply("variable", Seed<Directions>{}, y, colour);
  } else {
    return detail::apply("variable", Seed<Directions>{}, Number(1) * y, colour);
  }
}

/// Throws for periodic levels, whose matrices have entries in their corners.
void check_bounded(const char* operation, const Levels& levels);

template <class F, class X>
auto differentiate_column(const char* name, const F& tendency, const X& y) {
  static_assert(is_extruded<typename X::space_type> && has_one_number<typename X::value_type>,
                "The variable is a scalar, or a vector with one axis, on an extruded space.");
  using Number = Outermost<NumberOf<typename X::value_type>,
                           NumberOf<typename Plain<decltype(tendency(as_number(y)))>::value_type>>;
  constexpr Dependence found = Depends<Plain<decltype(tendency(seeded<1, Number>(y)))>>::value;
  static_assert(found.exists, "The result does not depend on the function's argument.");
  constexpr int width = found.high - found.low + 1;
  using Row = std::conditional_t<found.knows_rows,
                                 Band<Number, found.rows, found.columns, found.low, found.high>,
                                 Diagonal<Number>>;
  check_bounded(name, y.space().levels());
  const auto result = tendency(seeded<width, Number>(y));
  static_assert(is_extruded<typename decltype(result)::space_type> &&
                    has_one_number<typename decltype(result)::value_type>,
                "The function must give a scalar, or a vector with one axis, on each level. Take "
                "one component with member or project.");
  check_banded(name, result);
  return detail::apply(name, SortDerivatives<Row>{}, result, colours<width>(result.space()));
}

}  // namespace detail

/// The lazy matrix of the derivatives of `tendency(y)` by `y`, exact to rounding. `tendency` is a
/// generic function that builds an expression from its argument, with pointwise functions and
/// vertical operators. The band is as wide as those operators need. If `y` or the function's
/// parameters are dual numbers, so are the entries.
template <class F, class X, detail::Requires<detail::is_spatial<X>> = 0>
auto column_jacobian(const F& tendency, const X& y) {
  return detail::differentiate_column("column_jacobian", tendency, y);
}

/// The lazy matrix of a linear function of scalars on `space`, its conditions included. What those
/// add, if they are not 0, is `linear` of zeros.
template <class F, class Space, detail::Requires<detail::is_space<Space>> = 0>
auto operator_matrix(const F& linear, const Space& space) {
  static_assert(detail::is_extruded<Space>, "operator_matrix takes an extruded space.");
  return detail::differentiate_column("operator_matrix", linear, detail::colours<1>(space));
}

}  // namespace gnomon
