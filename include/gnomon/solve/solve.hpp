// Direct solves of a band system in every column.
#pragma once

#include <gnomon/solve/detail/band_solver.hpp>
#include <gnomon/solve/failure.hpp>
#include <gnomon/solve/jacobian.hpp>

namespace gnomon {
namespace detail {

/// A row with a main diagonal, and then its right-hand side.
struct AugmentRow : Rearranges {
  template <class Row, class V>
  GNOMON_INLINE auto operator()(const Row& row, const V& side) const {
    if constexpr (lowest_offset<Row> > 0 || highest_offset<Row> < 0) {
      return tuple_of(row + Diagonal<ScalarOf<Row>>{}, side);
    } else {
      return tuple_of(row, side);
    }
  }
};

template <class Row>
constexpr bool is_square() {
  if constexpr (is_band<Row>) return Row::rows == Row::columns;
  return true;
}

/// Throws unless `operand` is on the space of `x`, or spreads over it.
template <class X, class Operand>
auto operand_for(const X& x, const Operand& operand) {
  if constexpr (is_rectilinear<typename Operand::space_type>) {
    return placed_on("solve", operand_of(x), x.space(), operand).arguments().template item<0>();
  } else {
    check_operand("solve", x, operand);
    return operand;
  }
}

template <class Policy>
auto adapted_for_launch(const Policy& policy) {
  const Adapting adapting;
  return gnomon::device_view(policy);
}

/// Whether a slab of a CPU's scratch has room for so many values.
template <class Space, class Body>
bool slab_holds([[maybe_unused]] const Space& space, [[maybe_unused]] const Body& body,
                [[maybe_unused]] Index values) {
  if constexpr (has_cpu_schedule && !Body::needs.resamples) {
    const ElementWork<Space, Body> work{body, geometry_of(space), space.grid().ni,
                                        levels_of(space.site())};
    return schedule() == Schedule::cpu &&
           values <= work.template slab_size<pack_width<typename Space::Real>>();
  } else {
    return false;
  }
}

template <class X, class Matrix, class Rhs, class Policy>
void solve_columns(const X& x, const Matrix& matrix, const Rhs& rhs, const Policy& policy) {
  using Result = typename X::value_type;
  using Space = typename X::space_type;
  static_assert(has_columns<Space>,
                "solve takes a field on an extruded space or a rectilinear grid.");
  static_assert(DeviceSafe<Policy>::value);
  using Real = typename Space::Real;
  using Row = RowOf<Matrix>;
  check_rows("solve", matrix);
  static_assert(is_square<Row>(), "This matrix is not square: it goes between centres and faces.");
  using Verdict = std::invoke_result_t<DeviceView<Policy>, Solution<Real>, int, int, int, Index>;
  static_assert(is_scalar<Verdict> || std::is_same_v<Result, Verdict>,
                "With failure::WithStatus, solve writes to a field of Solutions.");
  using V = std::conditional_t<is_scalar<Verdict>, Result, Real>;

  const auto& space = walked(x.space());
  constexpr int nodes = static_nodes<Plain<decltype(space)>>;
  if constexpr (is_band<Row>) check_bounded("solve", space.site().vertical->levels);
  const auto source = evaluated_on(
      "solve", x.space(),
      apply_in_place<Real>("solve", AugmentRow{}, operand_for(x, as_expr<Real>(matrix)),
                           operand_for(x, as_values_of<V>(rhs))));
  const auto part = FieldInternals::part(x);
  check_outputs("solve", inputs_of(source), &part, 1);

  using Steps = Elimination<std::max(0, -lowest_offset<Row>), std::max(0, highest_offset<Row>),
                            component_count<V>>;
  constexpr int lanes = columns_in_pack(pack_width<Real>, nodes);
  const Index points =
      Index{(space.nodes_per_element() + lanes - 1) / lanes * lanes} * space.level_count();
  const Real tolerance = static_cast<Real>(space.level_count()) * math::epsilon<Real>();
  const KernelEpilogue epilogue;
  BandSolveBody<Steps, V, KernelEvaluatorOf<Plain<decltype(source)>>, DeviceView<Policy>, Verdict,
                decltype(stored(x)), nodes>
      body{kernel_evaluator(source), adapted_for_launch(policy), stored(x), tolerance};
  body.fits = slab_holds(space, body, points);
  body.spill = space.grid()
                   .template device_workspace<Real>(points * body.spilled() * space.element_count())
                   .data();
  const Label label{"solve", part.storage.name().c_str()};
  sweep(label, source, body, levels_of(&part, 1), {&part, 1});
  after_write(label, part);
  epilogue.run(label);
}

/// The scalar of a value with a number that is chosen at run time.
struct PickScalar : Rearranges {
  int number;

  template <class V>
  GNOMON_INLINE ScalarOf<V> operator()(const V& value) const {
    ScalarOf<V> picked = scalar_at<0>(value);
    static_for<component_count<V>>([&](auto k) GNOMON_DETAIL_INLINED {
      if (k.value == number) picked = scalar_at(value, k);
    });
    return picked;
  }
};

/// The row of the values of dual entries, or of one of their derivatives.
struct PickRow : PickScalar {
  template <class Row>
  GNOMON_INLINE auto operator()(const Row& row) const {
    const PickScalar& pick = *this;
    return make_row<typename RowWith<Row, ScalarOf<Row>>::type>(
        [&](auto k) GNOMON_DETAIL_INLINED { return pick(entry_at<decltype(k)::value>(row)); });
  }
};

/// With primes for a derivative, A x = b gives A x' = b' - A' x.
template <class X, class Matrix, class Rhs, class Policy>
void solve_with_derivatives(const X& x, const Matrix& matrix, const Rhs& rhs,
                            const Policy& policy) {
  using V = typename X::value_type;
  using Real = ScalarOf<V>;
  using Entry = NumberOf<RowOf<Matrix>>;
  static_assert(
      is_field<X> && std::is_same_v<NumberOf<V>, Entry> && !is_dual<decltype(Entry::value)>,
      "A matrix of dual numbers is solved for one field of the same dual numbers, which "
      "are not nested.");
  const auto rows = as_expr<Real>(matrix);
  const auto sides = as_values_of<V>(rhs);
  // Its components are written in turn.
  inputs_of(rows).check_apart("solve", "a matrix of dual numbers", FieldInternals::part(x));
  if constexpr (is_expr<Rhs>) {
    inputs_of(rhs).check_apart("solve", "an expression on the right of a matrix of dual numbers",
                               FieldInternals::part(x));
  }
  const auto row = [&](int k) { return detail::apply("solve", PickRow{{{}, k}}, rows); };
  const auto side = [&](int k) { return apply_to_exprs<Real>("solve", PickScalar{{}, k}, sides); };
  for (int first = 0; first < component_count<V>; first += component_count<Entry>) {
    const auto value = x.component(first);
    solve_columns(value, row(0), side(first), policy);
    for (int k = 1; k < component_count<Entry>; ++k) {
      solve_columns(x.component(first + k), row(0),
                    side(first + k) - gnomon::multiply(row(k), value), failure::Ignore{});
    }
  }
}

}  // namespace detail

/// Sets `x` to the solution of `matrix` x = `rhs`, in one kernel that also evaluates those two. The
/// values may be of any type, and `x` may be `rhs`. A column that needs pivoting gets it, by
/// slower code than the diagonally dominant systems of implicit steps meet. A matrix of dual
/// numbers takes one more kernel for each derivative.
///
/// A column that is singular to rounding, or not finite, goes to the failure policy. With
/// failure::WithStatus, `x` holds Solutions, whose `iterations` count the rows that were sound.
template <class X, class Matrix, class Rhs, class Policy = failure::Mark,
          detail::Requires<detail::is_stored<X>> = 0>
void solve(const X& x, const Matrix& matrix, const Rhs& rhs, const Policy& policy = {}) {
  if constexpr (detail::is_dual<detail::NumberOf<detail::RowOf<Matrix>>>) {
    detail::solve_with_derivatives(x, matrix, rhs, policy);
  } else {
    detail::solve_columns(x, matrix, rhs, policy);
  }
}

}  // namespace gnomon
