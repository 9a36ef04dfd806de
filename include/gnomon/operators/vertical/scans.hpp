// Integrals, reductions and scans along columns. Each is one kernel, which also evaluates its
// expression. They leave masked columns as they are.
#pragma once

#include <gnomon/evaluation/device_number.hpp>
#include <gnomon/operators/detail/column_walk.hpp>

namespace gnomon {

/// A ScanDirection is the order in which a scan takes a column's levels.
enum class ScanDirection {
  up,    ///< The scan starts at the bottom.
  down,  ///< The scan starts at the top.
};

namespace detail {

template <class F>
struct Accumulate {
  static constexpr int passes = 1;
  static constexpr bool accepts_packs = detail::accepts_packs<F>;
  F function;
  bool down;

  GNOMON_INLINE bool goes_down(int) const { return down; }

  template <class State, class V>
  GNOMON_INLINE State operator()(int, State& state, const V& value) const {
    return state = with_scalar<ScalarOf<State>>(function(state, value));
  }
};

template <class Output, class F, class Start, class X>
void accumulate(const char* name, const Output& output, const F& function, const Start& start,
                const X& x, ScanDirection direction) {
  const Accumulate<DeviceView<F>> step{gnomon::device_view(function),
                                       direction == ScanDirection::down};
  if constexpr (!is_refused<X>)
    walk_columns<typename Output::value_type>(name, output, step, x, start);
}

/// Each point's volume, for each unit of the horizontal space's area.
template <class Space>
auto level_weights(const Space& space, const char* name) {
  if constexpr (is_rectilinear<Space>) {
    return read_axis<dir::z, AxisRow::weight>(space, name);
  } else {
    return read_layer<OfLayer::weight>(space, name);
  }
}

template <class X>
auto times_volume(const X& x) {
  if constexpr (has_columns<typename X::space_type>) {
    return x * level_weights(x.space(), "thickness");
  } else {
    check_has_levels<X>();
    return detail::refused(x);
  }
}

/// The space with one value for each column.
template <class Space>
auto under_columns(const Space& space) {
  if constexpr (is_rectilinear<Space>) {
    return space.template reduced<dir::z>();
  } else {
    return space.horizontal();
  }
}

template <class Real>
struct GivenNumber {
  Real number;
  GNOMON_INLINE Real value() const { return number; }
};

/// Tops up each cell that is below the floor from the next one along, first going down and then up.
/// What a column still owes after that is taken evenly from all of it.
template <class Floor>
struct Borrow {
  static constexpr int passes = 3;
  static constexpr bool accepts_packs = true;
  Floor least;

  GNOMON_INLINE bool goes_down(int pass) const { return pass == 0; }

  template <class V, class S>
  GNOMON_INLINE bool has_work(const Tuple<V, S>& cell) const {
    const auto floor = least.value();
    return any_component(get<0>(cell), [&](S q) GNOMON_DETAIL_INLINED { return !(q >= floor); });
  }

  /// The state is each tracer's debt, and the mass of air.
  template <class V, class S>
  GNOMON_INLINE bool needs_pass(const Tuple<V, S>& state) const {
    return any_component(get<0>(state), [](S debt) GNOMON_DETAIL_INLINED { return debt != 0; });
  }

  /// The next cell waits only for the debt, which takes no division.
  template <class V, class S>
  GNOMON_INLINE V operator()(int pass, Tuple<V, S>& state, const Tuple<V, S>& cell) const {
    const S air = get<1>(cell);
    const auto floor = least.value();
    if (pass == 0) get<1>(state) += air;
    return generate<V>([&](auto k) GNOMON_DETAIL_INLINED {
      S& debt = scalar_at(get<0>(state), k);
      const S q = scalar_at(get<0>(cell), k);
      const S left = q - debt / math::select(debt == 0, S(1), pass == 2 ? get<1>(state) : air);
      if (pass == 2) return left;
      const S owed = debt + (floor - q) * air;
      debt = math::select(owed < 0, S(0), owed);
      return math::max(left, floor);
    });
  }

 private:
  template <class V, class F>
  static GNOMON_INLINE bool any_component(const V& value, const F& holds) {
    bool found = false;
    static_for<component_count<V>>([&](auto k) GNOMON_DETAIL_INLINED {
      found = found || math::any_lane(holds(scalar_at(value, k)));
    });
    return found;
  }
};

template <class Output, class Density, class Floor>
void borrow(const Output& q, const Density& density, const Floor& floor) {
  static_assert(has_columns<typename Output::space_type>, "borrow_mass takes a field with levels.");
  const auto air = density * level_weights(q.space(), "cells");
  const auto cells = detail::apply("borrow_mass", MakeTuple{}, q, air);
  // Each pass evaluates the density again, after the pass before has changed q.
  inputs_of(air).check_apart("borrow_mass", "the density", FieldInternals::part(q));
  walk_columns<Tuple<typename Output::value_type, typename Output::Real>>(
      "borrow_mass", q, Borrow<Floor>{floor}, cells, 0);
}

}  // namespace detail

/// Reduces each column by `state = function(state, x)` on one level after another, from `start`.
/// `output` has no levels, and gets the last state. `start` is given as a boundary value is.
template <class Output, class F, class Start, class X>
void column_reduce(const Output& output, const F& function, const Start& start, const X& x,
                   ScanDirection direction = ScanDirection::up) {
  static_assert(detail::DeviceSafe<F>::value && detail::DeviceSafe<Start>::value);
  static_assert(!detail::has_columns<typename Output::space_type>,
                "column_reduce writes to a field without levels.");
  detail::accumulate("column_reduce", output, function, start, x, direction);
}

/// Scans each column by `state = function(state, x)` on one level after another, from `start`, and
/// writes every state. On the levels of `x`, each gets the state after its own value. With `x` on
/// centres and `output` on faces, the first face gets `start`.
template <class Output, class F, class Start, class X>
void column_scan(const Output& output, const F& function, const Start& start, const X& x,
                 ScanDirection direction = ScanDirection::up) {
  static_assert(detail::DeviceSafe<F>::value && detail::DeviceSafe<Start>::value);
  static_assert(detail::has_columns<typename Output::space_type>,
                "column_scan writes to a field with levels.");
  detail::accumulate("column_scan", output, function, start, x, direction);
}

/// Writes the integral over height of centres or of faces into a field without levels. On a deep
/// shell each level counts by its area over the output's, so that `sum(output)` is `sum(x)`.
template <class Output, class X>
void column_integral(const Output& output, const X& x) {
  static_assert(!detail::has_columns<typename Output::space_type>,
                "column_integral writes to a field without levels. For one with levels, use "
                "indefinite_integral.");
  const auto cells = detail::times_volume(x);
  const auto add_up = [&](const auto& terms) {
    detail::accumulate("column_integral", output, detail::lazy::Add{}, 0, terms, ScanDirection::up);
  };
  if constexpr (detail::is_level<typename Output::space_type>) {
    const auto areas = detail::read_layer<detail::OfLayer::area>(output.space().extruded(), "area");
    add_up(cells / on_horizontal(level(areas, output.space().level())));
  } else {
    add_up(cells);
  }
}

/// Gives the integral over height of centres or of faces as a new field: on the horizontal space,
/// with the same mask, or on a rectilinear grid with z reduced.
template <class X, detail::Requires<detail::is_spatial<X>> = 0>
auto column_integral(const X& x) {
  using Values = decltype(detail::as_number(x));
  static_assert(!Values::has_items, "For a FieldList, give column_integral a list to write to.");
  auto result = make_field(detail::under_columns(x.space()), typename Values::value_type{},
                           "column integral");
  column_integral(result, x);
  return result;
}

/// Writes on each face `start` plus the integral of the centres between that face and the end that
/// the direction starts from. On a deep shell each level counts by its `relative_area`.
template <class Output, class X, class Start = int>
void indefinite_integral(const Output& output, const X& x, const Start& start = 0,
                         ScanDirection direction = ScanDirection::up) {
  static_assert(detail::has_columns<typename Output::space_type>,
                "indefinite_integral writes to a field with levels.");
  const auto cells = detail::times_volume(x);
  detail::check_staggering("indefinite_integral", detail::operand_of(x), 0, Staggering::centres);
  if (output.space().site().staggering != Staggering::faces) {
    fail("indefinite_integral: wrong staggering. The output \"", output.name(),
         "\" is on centres. Make it on the space's faces().");
  }
  detail::accumulate("indefinite_integral", output, detail::lazy::Add{}, start, cells, direction);
}

/// Raises the mixing ratios in `q` to `floor` with mass from the same column, and keeps each
/// column's integral of `density * q`. A column that has too little ends up uniform, below `floor`.
template <class Output, class Density>
void borrow_mass(const Output& q, const Density& density, double floor = 0) {
  using Real = typename Output::Real;
  detail::borrow(q, density, detail::GivenNumber<Real>{static_cast<Real>(floor)});
}

/// Raises the mixing ratios in `q` to a floor that an earlier kernel has found, with mass from the
/// same column, and keeps each column's integral of `density * q`.
template <class Output, class Density>
void borrow_mass(const Output& q, const Density& density,
                 const DeviceNumber<typename Output::Real>& floor) {
  detail::borrow(q, density, floor.device_view());
}

}  // namespace gnomon
