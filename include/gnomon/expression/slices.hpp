// Levels and columns of fields and expressions with levels.
#pragma once

#include <gnomon/expression/pointwise.hpp>

namespace gnomon {
namespace detail {

template <class V, class Space>
struct TakeLevel {
  using value_type = V;
  using space_type = LevelSpace<Space>;
  static constexpr bool reads_other_levels = true;
  static constexpr const char* label = "level";
  space_type owner;

  const space_type& space() const { return owner; }
  std::string name() const { return concatenate("level ", owner.level(), " of "); }

  template <class Argument>
  AtLevel<Space, EvaluatorOf<Argument>> evaluator(const Argument& argument) const {
    static_assert(!needs_whole_element<EvaluatorOf<Argument>>,
                  "A level cannot be taken of a horizontal derivative, a resampling or a shared "
                  "value, not even for a boundary value. Store that with materialize, and use the "
                  "field.");
    return {{},
            argument.evaluator(),
            geometry_of(owner.extruded()),
            owner.level(),
            owner.extruded().staggering() == Staggering::faces};
  }
};

template <class T, class L, class Arg>
struct CellsOfLevel : Unstaged {
  static constexpr Needs needs =
      Arg::needs.with(&Needs::has_levels, false).with(&Needs::has_stages, false);
  CellReader<T, L, Arg> argument;
  int level;

  template <class Cell, class At>
  GNOMON_INLINE auto at(const Cell&, At at, int) const {
    const auto value = argument(GridIndex<int>{at.i, at.j, level});
    if constexpr (At::lanes == 1) {
      return value;
    } else {
      return spread_over<Lanes<T, At::lanes>>(value);
    }
  }
};

/// The operation of `level` on a rectilinear grid, from values at `L`.
template <class V, class T, class L>
struct TakeCellLevel {
  using value_type = V;
  using space_type = RectilinearGrid<T, Reduced<L, dir::z>>;
  static constexpr bool reads_other_levels = true;
  static constexpr const char* label = "level";
  space_type owner;
  int level;

  const space_type& space() const { return owner; }
  std::string name() const { return concatenate("level ", level, " of "); }

  void widen(Reach& reach) const {
    // The top face has an index that no centre has.
    reach.below[dir::z] = 0;
    reach.above[dir::z] = int{level == owner.axis(dir::z).cell_count()};
    reach.is_nested = true;
    reach.stages = nullptr;
  }

  template <class Argument>
  CellsOfLevel<T, L, EvaluatorOf<Argument>> evaluator(const Argument& argument) const {
    const UnderStencil further(0);
    return {{}, {argument.evaluator()}, level};
  }
};

template <class X>
auto level_of_cells(const X& x, int k) {
  using Real = typename X::space_type::Real;
  static_assert(has_columns<typename X::space_type>, "These values are reduced along z already.");
  if (k < 0 || k >= x.space().level_count())
    fail("level: \"", x.name(), "\" has levels 0 to ", x.space().level_count() - 1, ", not ", k,
         ".");
  const auto values = as_expr<Real>(x);
  using Op = TakeCellLevel<typename X::value_type, Real, LocationOf<X>>;
  return Expr<Op, Plain<decltype(values)>>({x.space().template reduced<dir::z>(), k}, values);
}

/// 0, or false, in the columns that a mask leaves out.
template <class Arg>
struct ZeroWhereMasked {
  static constexpr Needs needs = Arg::needs;
  Arg argument;
  const std::uint8_t* active;

  template <class Element>
  GNOMON_INLINE void stage(const Element& element, int slot) const {
    argument.stage(element, slot);
  }

  template <class Element, class At>
  GNOMON_INLINE auto at(const Element& element, At at, int slot) const {
    using Value = Plain<decltype(argument.at(element, at, slot))>;
    Value value = argument.at(element, at, slot);
    if (active == nullptr) return value;
    const auto kept = by_column(element, at, [&](int node) GNOMON_DETAIL_INLINED {
      return active[element.index * element.shape.nodes() + node] != 0;
    });
    if constexpr (is_truth<Value>) {
      return kept && value;
    } else {
      return math::select(kept, value, Value{});
    }
  }
};

template <class V, class Space>
struct MoveToHorizontal {
  using value_type = V;
  using space_type = Space;
  Space owner;

  const Space& space() const { return owner; }
  const char* name() const { return "on_horizontal"; }

  template <class Argument>
  ZeroWhereMasked<EvaluatorOf<Argument>> evaluator(const Argument& argument) const {
    return {argument.evaluator(), geometry_of(argument.space()).active};
  }
};

}  // namespace detail

/// Level `k` of centres or faces, counted from 0 at the bottom. Of a field it is a field that
/// shares the memory; of an expression it is lazy. With values that have levels of the same
/// staggering, it spreads up each column. On a rectilinear grid it is always lazy, and reduced
/// along z.
template <class X, detail::Requires<detail::any_lazy<X>> = 0>
auto level(const X& x, int k) {
  if constexpr (detail::is_bundle<X>) {
    return detail::over_bundles([&](const auto& one) { return level(one, k); }, x);
  } else if constexpr (detail::is_field_list<X>) {
    return level(detail::as_number(x), k);
  } else if constexpr (detail::is_rectilinear<typename X::space_type>) {
    return detail::level_of_cells(x, k);
  } else if constexpr (!detail::check_has_levels<X>()) {
    return detail::refused(x);
  } else {
    using Space = typename X::space_type;
    const LevelSpace<Space> space(x.space(), k);
    if constexpr (detail::is_field<X>) {
      return detail::FieldInternals::level(x, space);
    } else {
      x.outline().check_defined("level", k);
      return Expr<detail::TakeLevel<typename X::value_type, Space>, X>({space}, x);
    }
  }
}

/// The lowest level of centres or faces: `level(x, 0)`.
template <class X, detail::Requires<detail::any_lazy<X>> = 0>
auto bottom_level(const X& x) {
  return level(x, 0);
}

/// The highest level of centres or faces, as `level` gives it.
template <class X, detail::Requires<detail::any_lazy<X>> = 0>
auto top_level(const X& x) {
  return detail::over_bundles(
      [](const auto& one) { return level(one, one.space().site().level_count() - 1); }, x);
}

/// A level as an expression on the horizontal space, where it combines with any staggering, and
/// with other spaces that are extruded from that one. It keeps its mask, and reads as 0 in
/// masked columns.
template <class X, detail::Requires<detail::any_lazy<X>> = 0>
auto on_horizontal(const X& x) {
  return detail::over_bundles(
      [](const auto& one) {
        using Space = typename detail::Plain<decltype(one)>::space_type;
        static_assert(detail::is_level<Space>,
                      "on_horizontal takes one level, as in on_horizontal(level(x, 0)).");
        const auto values = detail::as_expr<typename Space::Real>(one);
        using Values = detail::Plain<decltype(values)>;
        static_assert(
            !detail::depends_on_metric<typename Values::value_type>,
            "Covariant and contravariant components mean something else on the horizontal "
            "space. Convert the level with to_local first.");
        using Move =
            detail::MoveToHorizontal<typename Values::value_type, typename Space::Horizontal>;
        return Expr<Move, Values>({one.space().horizontal()}, values);
      },
      x);
}

/// The column on one node, as a field on a ColumnSpace that shares the memory. Its levels are at
/// that column's own heights.
template <class X, detail::Requires<detail::is_spatial<X>> = 0>
auto column(const X& field, int i, int j, Index element) {
  using Space = typename X::space_type;
  static_assert(detail::is_field<X> && detail::is_extruded<Space>,
                "column takes a field on an extruded space. Store an expression with materialize.");
  using Real = typename Space::Real;
  const Space& space = field.space();
  detail::check_node("column", space.site(), 0, i, j, element);
  const Index number = element * space.nodes_per_element() + j * space.ni() + i;
  const ColumnSpace<Real> alone(point_space<Real>(), space.layers().recipe.of_column(number));
  return detail::FieldInternals::column(
      field, alone.on(space.staggering()),
      detail::FieldInternals::storage(field).column(i, j, element));
}

}  // namespace gnomon
