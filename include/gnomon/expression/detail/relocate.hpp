// Moving expressions between the locations of a rectilinear grid.
#pragma once

#include <gnomon/expression/detail/apply.hpp>

namespace gnomon::detail {

enum class Step {
  difference,
  derivative,
  mean,
  /// A mean that only brings the operands of a function together, and that `at` may take back.
  meeting,
};

template <Step S, int D, class T, class From, class Arg>
struct Stepped {
  static constexpr Needs needs =
      Arg::needs.with(&Needs::reads,
                      CellReader<T, From, Arg>::is_large ? 2 : 2 * Arg::needs.reads) +
      Needs{}
          .with(&Needs::has_levels, D == dir::z)
          .with(&Needs::is_costly, CellReader<T, From, Arg>::is_costly_on_tile);
  CellReader<T, From, Arg> argument;
  std::conditional_t<S == Step::derivative, AxisTable<T>, Zero> table;

  template <class Tile>
  GNOMON_INLINE void stage(const Tile& tile, int slot) const {
    argument.evaluator.stage(tile, slot);
  }

  template <class Cell, class At>
  GNOMON_INLINE auto at(const Cell& cell, At at, int) const {
    if constexpr (S == Step::difference) {
      return difference_at<D>(argument.on(cell), index_of(at));
    } else if constexpr (S == Step::derivative) {
      return derivative_at<D>(argument.on(cell), index_of(at), *this);
    } else {
      return mean_at<D>(argument.on(cell), index_of(at));
    }
  }

  /// All that `derivative_at` asks of a grid.
  template <class K>
  GNOMON_INLINE auto inverse_spacing(Along<D>, Place place, GridIndex<K> p) const {
    return table.template read<D>(AxisRow::inverse_spacing, place, p);
  }
};

/// Whether a stencil does better to stage an expression than to compute it at each point.
template <class X>
constexpr bool is_worth_staging =
    can_stage<LocationOf<X>> && EvaluatorOf<X>::needs.reads > most_repeated_reads;

template <Step S, int D, class V, class T, class From>
struct StepAcross {
  using value_type = V;
  using space_type = RectilinearGrid<T, Across<From, D>>;
  static constexpr Role role =
      S == Step::difference || S == Step::derivative ? Role::rate : Role::other;
  space_type owner;
  /// The serial number of its argument's stage, or 0.
  Index serial;

  static const char* label() {
    constexpr const char* names[][3] = {{"difference<x>", "difference<y>", "difference<z>"},
                                        {"ddx", "ddy", "ddz"},
                                        {"interp<x>", "interp<y>", "interp<z>"}};
    return names[std::min(static_cast<int>(S), 2)][D];
  }

  const space_type& space() const { return owner; }
  const char* name() const { return label(); }

  void widen(Reach& reach) const {
    reach.across = label();
    reach.leaves_column = reach.is_nested = true;
    if (role == Role::rate) reach.is_coefficient = false;
    ++(place_of<From, D> == Place::centre ? reach.below : reach.above)[D];
    if (serial != 0) StagePlan::add(serial, component_count<V>, reach);
  }

  template <class Argument>
  auto evaluator(const Argument& argument) const {
    const UnderStencil further(1);
    if constexpr (is_worth_staging<Argument>) {
      return stepped(staged_evaluator(argument, serial));
    } else {
      return stepped(argument.evaluator());
    }
  }

  template <class Arg>
  Stepped<S, D, T, From, Arg> stepped(const Arg& argument) const {
    if constexpr (S == Step::derivative) {
      return {{argument}, owner.grid().cells.template table<T>(D)};
    } else {
      return {{argument}, {}};
    }
  }
};

/// The difference, derivative or mean of an expression along `D`.
template <Step S, int D, class X>
auto step_across(const X& x) {
  using Op = StepAcross<S, D, typename X::value_type, typename X::space_type::Real, LocationOf<X>>;
  return Expr<Op, X>(
      {x.space().at(Across<LocationOf<X>, D>{}), is_worth_staging<X> ? next_serial() : 0}, x);
}

/// The same values all along the directions that are reduced.
template <class V, class Space>
struct Spread {
  using value_type = V;
  using space_type = Space;
  Space owner;

  const Space& space() const { return owner; }
  const char* name() const { return "spread"; }

  template <class Argument>
  EvaluatorOf<Argument> evaluator(const Argument& argument) const {
    return argument.evaluator();
  }
};

/// An expression moved to `L` by a mean along x, then y, then z, wherever the places differ.
template <class L, Step S, class X>
auto interpolated(const X& x) {
  using From = FilledFrom<LocationOf<X>, L>;
  static_assert(std::is_same_v<FilledFrom<L, From>, L>,
                "Values cannot be moved into a reduced direction. Use average or integral.");
  if constexpr (std::is_same_v<LocationOf<X>, L>) {
    return x;
  } else if constexpr (std::is_same_v<From, L>) {
    using Op = Spread<typename X::value_type, typename X::space_type::template At<L>>;
    return Expr<Op, X>({x.space().at(L{})}, x);
  } else {
    constexpr int d = From::x != L::x ? dir::x : (From::y != L::y ? dir::y : dir::z);
    return interpolated<L, S>(step_across<S, d>(x));
  }
}

template <class X>
constexpr bool is_meeting = false;
template <int D, class V, class T, class From, class X>
inline constexpr bool is_meeting<Expr<StepAcross<Step::meeting, D, V, T, From>, X>> = true;
template <class V, class Space, class X>
inline constexpr bool is_meeting<Expr<Spread<V, Space>, X>> = is_meeting<X>;

/// Whether it is a function whose operands, or theirs, had to be moved to meet.
template <class X>
constexpr bool is_mixed = false;
template <class F, class Result, class... Args>
inline constexpr bool is_mixed<Expr<Apply<F, Result>, Args...>> =
    std::max({false, is_meeting<Args>..., is_mixed<Args>...});

template <class X>
constexpr bool is_comparison = false;
template <class F, class... Args>
inline constexpr bool is_comparison<Expr<Apply<F, bool>, Args...>> = true;

/// A constant has no place, and operands that have met need not meet again.
template <class L, Step S, class Space>
constexpr bool stays = true;
template <class L, Step S, class T, class From>
inline constexpr bool stays<L, S, RectilinearGrid<T, From>> =
    std::is_same_v<From, L> && S == Step::meeting;

/// An expression at `L`. What lies at one place is computed there and then interpolated; a function
/// of values at several, or one that gives truths, is computed at `L`.
template <class L, Step S, class X>
auto relocated(const X& x) {
  if constexpr (stays<L, S, typename X::space_type>) {
    return x;
  } else if constexpr (is_meeting<X>) {
    return relocated<L, S>(x.arguments().template item<0>());
  } else if constexpr (is_mixed<X> || is_comparison<X>) {
    return unpack(
        [&](const auto&... args) {
          return apply_in_place<typename X::space_type::Real>(x.op().label, x.op().function,
                                                              relocated<L, S>(args)...);
        },
        x.arguments());
  } else {
    return interpolated<L, S>(x);
  }
}

/// In each direction, the place of the first that is not reduced there.
template <class... Args>
struct MeetingPlace {
  using type = Location<Place::reduced, Place::reduced, Place::reduced>;
};
template <class First, class... Rest>
struct MeetingPlace<First, Rest...> {
  static auto find() {
    using Later = typename MeetingPlace<Rest...>::type;
    if constexpr (is_rectilinear<typename First::space_type>) {
      return FilledFrom<LocationOf<First>, Later>{};
    } else {
      return Later{};
    }
  }
  using type = decltype(find());
};

template <class Real, class F, class... Args>
auto apply_on_cells(const char* name, const F& function, const Args&... args) {
  using L = typename MeetingPlace<Args...>::type;
  return apply_in_place<Real>(name, function, relocated<L, Step::meeting>(args)...);
}

}  // namespace gnomon::detail
