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

}  // namespace detail

/// Sets `x` to the solution of `matrix` x = `rhs`, in one kernel that also evaluates those two. The
/// values may be of any type, and `x` may be `rhs`. A column that needs pivoting gets it, by
/// slower code than the diagonally dominant systems of implicit steps meet.
///
/// A column that is singular to rounding, or not finite, goes to the failure policy. With
/// failure::WithStatus, `x` holds Solutions, whose `iterations` count the rows that were sound.
template <class X, class Matrix, class Rhs, class Policy = failure::Mark,
          detail::Requires<detail::is_stored<X>> = 0>
void solve(const X& x, const Matrix& matrix, const Rhs& rhs, const Policy& policy = {}) {
  using Result = typename X::value_type;
  using Space = typename X::space_type;
  static_assert(detail::has_columns<Space>,
                "solve takes a field on an extruded space or a rectilinear grid.");
  static_assert(detail::DeviceSafe<Policy>::value);
  using Real = typename Space::Real;
  using Row = detail::RowOf<Matrix>;
  detail::check_rows("solve", matrix);
  static_assert(detail::is_square<Row>(),
                "This matrix is not square: it goes between centres and faces.");
  using Verdict = std::invoke_result_t<DeviceView<Policy>, Solution<Real>, int, int, int, Index>;
  static_assert(detail::is_scalar<Verdict> || std::is_same_v<Result, Verdict>,
                "With failure::WithStatus, solve writes to a field of Solutions.");
  using V = std::conditional_t<detail::is_scalar<Verdict>, Result, Real>;

  const auto& space = detail::walked(x.space());
  constexpr int nodes = detail::static_nodes<detail::Plain<decltype(space)>>;
  if constexpr (detail::is_band<Row>) detail::check_bounded("solve", space.site().vertical->levels);
  const auto source = detail::evaluated_on(
      "solve", x.space(),
      detail::apply_in_place<Real>("solve", detail::AugmentRow{},
                                   detail::operand_for(x, detail::as_expr<Real>(matrix)),
                                   detail::operand_for(x, detail::as_values_of<V>(rhs))));
  const auto part = detail::FieldInternals::part(x);
  detail::check_outputs("solve", detail::inputs_of(source), &part, 1);

  using Steps =
      detail::Elimination<std::max(0, -detail::lowest_offset<Row>),
                          std::max(0, detail::highest_offset<Row>), detail::component_count<V>>;
  constexpr int lanes = detail::columns_in_pack(pack_width<Real>, nodes);
  const Index points =
      Index{(space.nodes_per_element() + lanes - 1) / lanes * lanes} * space.level_count();
  const Real tolerance = static_cast<Real>(space.level_count()) * detail::rounding_unit<Real>;
  const detail::KernelEpilogue epilogue;
  detail::BandSolveBody<Steps, V, detail::KernelEvaluatorOf<detail::Plain<decltype(source)>>,
                        DeviceView<Policy>, Verdict, decltype(detail::stored(x)), nodes>
      body{detail::kernel_evaluator(source), detail::adapted_for_launch(policy), detail::stored(x),
           tolerance};
  body.fits = detail::slab_holds(space, body, points);
  body.spill = space.grid()
                   .template device_workspace<Real>(points * body.spilled() * space.element_count())
                   .data();
  const Label label{"solve", part.storage.name().c_str()};
  detail::sweep(label, source, body, detail::levels_of(&part, 1), {&part, 1});
  detail::after_write(label, part);
  epilogue.run(label);
}

}  // namespace gnomon
