// A user's function of indices as an operation, and its evaluators.
#pragma once

#include <gnomon/evaluation/assign.hpp>
#include <gnomon/evaluation/detail/guarded_arguments.hpp>

namespace gnomon::detail {

/// An argument that needs whole elements. It is stored just before each kernel that reads it.
template <class X>
struct StoredFirst {
  X values;
  Field<typename X::value_type, typename X::space_type> field;

  auto device_view() const {
    const Adapting* const listener = Adapting::listener();
    if (listener != nullptr && listener->reach().prepares) {
      const Adapting apart;
      assign(field, values);
    }
    return field.device_view();
  }
};

/// Reals take the kernel's precision, however deep in tuples.
template <class Real, class X>
auto as_argument(const X& x) {
  if constexpr (is_tuple<X>) {
    return unpack([](const auto&... items) { return tuple_of(as_argument<Real>(items)...); }, x);
  } else if constexpr (is_bundle<X>) {
    return as_argument<Real>(x.members);
  } else if constexpr (is_real_value<X>) {
    return with_scalar<Real>(x);
  } else if constexpr (is_expr<X>) {
    if constexpr (needs_whole_element<EvaluatorOf<X>> && !X::has_items) {
      const auto values = as_number(x);
      return StoredFirst<Plain<decltype(values)>>{values, similar(values, x.name())};
    } else {
      return x;
    }
  } else {
    static_assert(DeviceSafe<X>::value);
    return x;
  }
}

template <class F, class = void>
constexpr int declared_reach = Adapting::any_distance;
template <class F>
inline constexpr int declared_reach<F, std::void_t<decltype(F::reach)>> = F::reach;

template <class F, class = void>
constexpr bool keeps_within_reach = false;
template <class F>
inline constexpr bool keeps_within_reach<F, std::enable_if_t<F::keeps_within_reach>> = true;

/// The reads that a function's guards accept without a check, in cells from its point.
template <class F>
constexpr int unchecked_radius =
    declared_reach<F> == Adapting::any_distance ? 1 : declared_reach<F>;

template <class F, class Indices, class... Views>
struct BoundFunction;

/// A function with all its arguments but the indices.
template <class F, std::size_t... I, class... Views>
struct BoundFunction<F, std::index_sequence<I...>, Views...> {
  using Function = F;
  F function;
  Arguments<Views...> views;

  template <class... Indices>
  GNOMON_INLINE auto operator()(Indices... indices) const {
    static_assert(std::is_invocable_v<const F&, Indices..., const Views&...>,
                  "A kernel's function takes the indices, then the grid, then the device_view of "
                  "each argument. docs/guide/kernels.md lists the indices on each space.");
    return function(indices..., views.template item<I>()...);
  }

  /// The same, where all within `Radius` of `centre` is known to be up to date.
  template <int Radius, class Cell, class... Indices>
  GNOMON_INLINE auto about(const Cell& cell, [[maybe_unused]] GridIndex<int> centre,
                           Indices... indices) const {
    if constexpr (!std::is_invocable_v<const F&, Indices..., const Views&...>) {
      return (*this)(indices...);
    } else if constexpr (keeps_within_reach<F>) {
      return function(indices..., detail::on_tile(cell, views.template item<I>())...);
    } else {
      return function(indices..., detail::centred<Radius>(
                                      detail::on_tile(cell, views.template item<I>()), centre)...);
    }
  }

  template <class T>
  static constexpr bool has_stages = (holds_stages<T, Views> || ...);

  template <class Tile>
  GNOMON_INLINE void stage(const Tile& tile) const {
    (detail::stage_operands(tile, views.template item<I>()), ...);
  }
};

/// What a function's result is as a value of a space whose scalars are `S`.
template <class S, class Result>
GNOMON_INLINE auto as_result(const Result& result) {
  if constexpr (is_zero<Result>) {
    return S(0);
  } else if constexpr (is_truth<Result>) {
    return result;
  } else {
    static_assert(is_value<Result>,
                  "A kernel's function must return a bool, a number, a Vector, Tensor or Array, or "
                  "a struct with GNOMON_MEMBERS.");
    return with_scalar<S>(result);
  }
}

/// The level to compute in a lane. A lane that is repeated may have been overwritten, and a
/// function could report a failure on it.
template <class At>
GNOMON_INLINE int level_in(At at, int lane) {
  return at.level + math::min(math::max(lane, at.repeats), at.count - 1);
}

/// The evaluator of a user's function on a rectilinear grid. With `ByColumn`, that takes no k.
template <class T, class L, bool ByColumn, class Bound>
struct CellKernel {
  using F = typename Bound::Function;
  static constexpr bool cheap = is_cheap<F>;
  /// Only where it is known how far the function reads the arguments that have no guards.
  static constexpr bool has_stages =
      can_stage<L> && Bound::template has_stages<T> &&
      !(keeps_within_reach<F> && declared_reach<F> == Adapting::any_distance);
  static constexpr Needs needs =
      needs_at<L>.with(&Needs::is_costly, !cheap).with(&Needs::reads, cheap ? 4 : 100).with(&Needs::has_stages, has_stages);
  static constexpr int radius = unchecked_radius<F>;
  Bound call;
  /// Whether some argument cannot be read that far from every point.
  bool is_careful;

  template <int Radius = radius, class K, class Cell = AnyCell<T>>
  GNOMON_INLINE auto value(int i, int j, K k, const Cell& cell = {}) const {
    const GridIndex<int> centre{i, j, first_level(k)};
    if constexpr (ByColumn) {
      return as_result<T>(call.template about<Radius>(cell, centre, i, j));
    } else {
      return as_result<Lanes<T, lanes_of<K>>>(call.template about<Radius>(cell, centre, i, j, k));
    }
  }

  template <class Tile>
  GNOMON_INLINE void stage([[maybe_unused]] const Tile& tile, int) const {
    if constexpr (has_stages) call.stage(tile);
  }

  template <class Cell, class At>
  GNOMON_INLINE auto at([[maybe_unused]] const Cell& cell, At at, int) const {
    if constexpr (!keeps_within_reach<F>) {
      if (is_careful) return values<true>(AnyCell<T>{}, at);
    }
    if constexpr (has_stages) {
      return values<false>(cell, at);
    } else {
      return values<false>(AnyCell<T>{}, at);
    }
  }

 private:
  GNOMON_DETAIL_CALLED auto careful_value(int i, int j, int k) const {
    return value<own_margin>(i, j, k);
  }

  template <bool IsCareful, class Cell>
  GNOMON_INLINE auto one_value([[maybe_unused]] const Cell& cell, int i, int j, int k) const {
    if constexpr (IsCareful) {
      return careful_value(i, j, k);
    } else {
      return value(i, j, k, cell);
    }
  }

  template <bool IsCareful, class Cell, class At>
  GNOMON_INLINE auto values(const Cell& cell, At at) const {
    using S = Lanes<T, At::lanes>;
    const int i = is_reduced<L, dir::x> ? 0 : at.i, j = is_reduced<L, dir::y> ? 0 : at.j;
    if constexpr (At::lanes == 1) {
      return one_value<IsCareful>(cell, i, j, is_reduced<L, dir::z> ? 0 : at.level);
    } else if constexpr (is_reduced<L, dir::z>) {
      return spread_over<S>(one_value<IsCareful>(cell, i, j, 0));
    } else if constexpr (accepts_packs<F> && !IsCareful) {
      return value(i, j, LevelPack<At::lanes>{at.level}, cell);
    } else {
      return from_lanes<S>([&](int lane) GNOMON_DETAIL_INLINED {
        return one_value<IsCareful>(cell, i, j, level_in(at, lane));
      });
    }
  }
};

/// The evaluator of a user's function on a spectral or extruded space.
template <class T, bool HasLevels, class Bound>
struct NodeFunction : Unstaged {
  static constexpr Needs needs =
      Needs{}.with(&Needs::is_costly, true).with(&Needs::has_levels, HasLevels);
  Bound call;
  int ni, nodes, levels;
  const std::uint8_t* active;

  /// A stencil may ask for a level round the end of a periodic column.
  GNOMON_INLINE auto value([[maybe_unused]] int level, int node, Index element) const {
    if constexpr (HasLevels) {
      if (level < 0 || level >= levels) level = (level % levels + levels) % levels;
    }
    const auto compute = [&]() GNOMON_DETAIL_INLINED {
      if constexpr (HasLevels) {
        return as_result<T>(call(level, node % ni, node / ni, element));
      } else {
        return as_result<T>(call(node % ni, node / ni, element));
      }
    };
    const bool is_masked = active != nullptr && active[element * nodes + node] == 0;
    return is_masked ? decltype(compute()){} : compute();
  }

  template <class Element, class At>
  GNOMON_INLINE auto at(const Element& element, At at, int) const {
    using S = ScalarAt<Element, At>;
    if constexpr (!HasLevels) {
      return by_column(element, at, [&](int node) GNOMON_DETAIL_INLINED {
        return value(0, node, element.index);
      });
    } else if constexpr (is_pack<S>) {
      return from_lanes<S>([&](int lane) GNOMON_DETAIL_INLINED {
        return value(level_in(at, lane), element.shape.node(at), element.index);
      });
    } else {
      return value(at.level, element.shape.node(at), element.index);
    }
  }
};

/// The operation of `kernel`, whose result is on `Space`. `Grid` is what the function gets after
/// its indices.
template <class Space, bool ByColumn, class F, class Grid, class... Xs>
struct UserKernel {
  using Real = typename Space::Real;
  using space_type = Space;
  static constexpr Role role = Role::rate;
  static constexpr bool has_guards = is_rectilinear<Space> && !keeps_within_reach<DeviceView<F>>;
  template <class X>
  using View = std::conditional_t<has_guards, DeviceView<X>,
                                  decltype(unguarded(std::declval<DeviceView<X>>()))>;
  using Bound =
      BoundFunction<DeviceView<F>, std::index_sequence_for<Grid, Xs...>, View<Grid>, View<Xs>...>;

  static auto* evaluator_type() {
    if constexpr (is_rectilinear<Space>) {
      return static_cast<CellKernel<Real, typename Space::location_type, ByColumn, Bound>*>(
          nullptr);
    } else {
      return static_cast<NodeFunction<Real, is_extruded<Space>, Bound>*>(nullptr);
    }
  }
  using Evaluator = std::remove_pointer_t<decltype(evaluator_type())>;
  using value_type = decltype(std::declval<Evaluator>().value(0, 0, 0));

  Space owner;
  const char* label;
  F function;
  Arguments<Grid, Xs...> arguments;
  /// The mask, which `Grid` keeps alive, or null.
  const std::uint8_t* active;

  const Space& space() const { return owner; }
  const char* name() const { return label; }

  void for_each_input(const InputVisitor<Real>& visit, Reach reach) const {
    if constexpr (ByColumn) reach.across = label;
    if constexpr (is_rectilinear<Space>) {
      check_within_tables(label, owner.grid(), reach);
      if constexpr (!Evaluator::has_stages) reach.stages = nullptr;
    }
    const Adapting listener(visit, reach, reading());
    int margin = 0;
    bound(margin);
  }

  Evaluator evaluator() const {
    // Inside another kernel's arguments, its listener has had these inputs already.
    const Adapting quiet(reading());
    const UnderStencil further(reading().cells);
    int margin = unchecked_radius<DeviceView<F>>;
    const Bound call = bound(margin);
    if constexpr (is_rectilinear<Space>) {
      if (has_guards && Adapting::is_for_launch())
        check_reads_after_this_kernel(owner.grid().cells);
      return {call, margin < Evaluator::radius};
    } else {
      return {{}, call, owner.ni(), owner.nodes_per_element(), owner.site().level_count(), active};
    }
  }

 private:
  Adapting::Reading reading() const {
    return {declared_reach<DeviceView<F>>, has_guards, owner.site().block};
  }

  template <class X>
  static View<X> view_of(const X& x, [[maybe_unused]] int& margin) {
    if constexpr (has_guards) {
      return narrowed(gnomon::device_view(x), margin);
    } else if constexpr (is_guarded<DeviceView<X>>) {
      return unguarded(gnomon::device_view(x));
    } else {
      return gnomon::device_view(x);
    }
  }

  Bound bound(int& margin) const {
    return unpack(
        [&](const auto&... xs) {
          return Bound{gnomon::device_view(function), detail::arguments_of(view_of(xs, margin)...)};
        },
        arguments);
  }
};

template <bool ByColumn, class Space, class F, class Grid, class... Xs>
auto user_kernel(const char* name, const Space& space, const Site& domain,
                 const std::uint8_t* active, const F& function, const Grid& grid,
                 const Xs&... arguments) {
  using Op = UserKernel<Space, ByColumn, F, Grid, Xs...>;
  Expr<Op> result(Op{space, name, function, detail::arguments_of(grid, arguments...), active});
  inputs_of(result).check_arguments(domain);
  return result;
}

}  // namespace gnomon::detail
