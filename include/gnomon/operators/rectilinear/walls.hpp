// Conditions on the walls of a rectilinear grid, which a field is given when it is made.
#pragma once

#include <gnomon/evaluation/host.hpp>
#include <gnomon/operators/conditions.hpp>
#include <gnomon/operators/rectilinear/derivatives.hpp>

namespace gnomon {

/// Puts a condition on the wall at the start of x, on a rectilinear grid.
template <class Condition>
OnWall<dir::x, 0, Condition> west(Condition condition) {
  return {std::move(condition)};
}

/// Puts a condition on the wall at the end of x, on a rectilinear grid.
template <class Condition>
OnWall<dir::x, 1, Condition> east(Condition condition) {
  return {std::move(condition)};
}

/// Puts a condition on the wall at the start of y, on a rectilinear grid.
template <class Condition>
OnWall<dir::y, 0, Condition> south(Condition condition) {
  return {std::move(condition)};
}

/// Puts a condition on the wall at the end of y, on a rectilinear grid.
template <class Condition>
OnWall<dir::y, 1, Condition> north(Condition condition) {
  return {std::move(condition)};
}

namespace detail {

template <Rule R>
constexpr WallRule wall_rule() {
  static_assert(R == Rule::value || R == Rule::gradient || R == Rule::flux,
                "A wall of a rectilinear grid takes SetValue, SetGradient or SetFlux.");
  return R == Rule::value ? WallRule::value
                          : (R == Rule::gradient ? WallRule::gradient : WallRule::flux);
}

template <class V, class T, class L, int D, int Upper, class Condition>
void add_wall(const Field<V, RectilinearGrid<T, L>>& field,
              const OnWall<D, Upper, Condition>& wall) {
  using Given = decltype(wall.condition.value);
  using Surface = Field<V, RectilinearGrid<T, Reduced<L, D>>>;
  const Given& given = wall.condition.value;
  const Surface surface(field.space().template reduced<D>(),
                        concatenate(field.name(), " at the ", wall_name(D, Upper)));
  WallSurface<T> values{FieldInternals::storage(surface)};
  if constexpr (is_spatial<Given>) {
    static_assert(is_reduced<LocationOf<Given>, D>,
                  "A condition is reduced in its wall's direction. For the top, make a field on "
                  "grid.reduced<dir::z>(), or use average or column_kernel.");
    values.update = [surface, source = at(Reduced<L, D>{}, given)] {
      const Adapting apart;
      assign(surface, source);
    };
    values.update();
  } else if constexpr (is_value<Given>) {
    assign(surface, given);
    if constexpr (std::is_arithmetic_v<Given>) values.is_zero = given == 0;
  } else {
    const Levels& cells = field.space().axis(D).cells();
    gnomon::fill(surface, [&](XYZPoint<double> point) {
      member_of<D>(point) = Upper == 1 ? cells.top() : cells.bottom();
      return given(point);
    });
  }
  set_wall<T>(FieldInternals::part(field), D, Upper, wall_rule<Condition::rule>(), values);
}

}  // namespace detail

/// Makes a field with conditions on its walls, as in `make_field(grid, 0, "T", top(SetFlux(q)))`. A
/// condition holds a constant; a function of the point, which is called now, on the host; or a
/// field or an expression, which is read whenever the condition is needed.
template <class T, class L, class Source, class First, class... Rest>
auto make_field(const RectilinearGrid<T, L>& grid, const Source& source, std::string_view name,
                const First& first, const Rest&... rest) {
  auto field = make_field(grid, source, name);
  (detail::add_wall(field, first), ..., detail::add_wall(field, rest));
  detail::outdate_halo(detail::FieldInternals::part(field));
  return field;
}

}  // namespace gnomon
