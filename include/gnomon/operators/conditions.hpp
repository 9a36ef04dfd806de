// Boundary conditions, for the sides of a horizontal mesh, the ends of a column and walls.
#pragma once

#include <gnomon/core/device_view.hpp>
#include <gnomon/space/location.hpp>
#include <string>

namespace gnomon {
namespace detail {

enum class Rule {
  none,
  value,
  flux,
  gradient,
  divergence,
  curl,
  extrapolate,
  first_order,
  third_order,
};

template <Rule R, class X = int>
struct Condition {
  static_assert(DeviceSafe<X>::value);
  static constexpr Rule rule = R;
  X value = {};
};

template <class C, class = void>
constexpr bool has_rule = false;
template <class C>
inline constexpr bool has_rule<C, std::void_t<decltype(C::rule)>> = true;

}  // namespace detail

// NOLINTBEGIN(performance-unnecessary-value-param): a plain function must decay, to be refused

/// SetValue is the Dirichlet condition: it gives the operand's value on a boundary. It holds a
/// number, a constant value, a field or an expression, or at a column's end or a wall a function of
/// the point.
template <class X>
struct SetValue : detail::Condition<detail::Rule::value, X> {
  /// Makes the condition that the value on the boundary is `x`.
  explicit SetValue(X x) : detail::Condition<detail::Rule::value, X>{std::move(x)} {}
};

/// SetFlux gives the flux through a side or a wall: its outward component, or the whole flux, whose
/// outward component is then taken. It holds what a SetValue may.
template <class X>
struct SetFlux : detail::Condition<detail::Rule::flux, X> {
  /// Makes the condition that the outward flux is `x`.
  explicit SetFlux(X x) : detail::Condition<detail::Rule::flux, X>{std::move(x)} {}
};

/// SetGradient is the Neumann condition. At a column's end it gives the derivative with height, or
/// a vector whose upward component is that; at a wall, the derivative along the axis. It holds what
/// a SetValue may.
template <class X>
struct SetGradient : detail::Condition<detail::Rule::gradient, X> {
  /// Makes the condition that the derivative on the boundary is `x`.
  explicit SetGradient(X x) : detail::Condition<detail::Rule::gradient, X>{std::move(x)} {}
};

/// SetDivergence gives the result of a vertical divergence on the end level of a column. It holds
/// what a SetValue may.
template <class X>
struct SetDivergence : detail::Condition<detail::Rule::divergence, X> {
  /// Makes the condition that the divergence on the end level is `x`.
  explicit SetDivergence(X x) : detail::Condition<detail::Rule::divergence, X>{std::move(x)} {}
};

/// SetCurl gives the result of a vertical curl on the end level of a column. It holds what a
/// SetValue may.
template <class X>
struct SetCurl : detail::Condition<detail::Rule::curl, X> {
  /// Makes the condition that the curl on the end level is `x`.
  explicit SetCurl(X x) : detail::Condition<detail::Rule::curl, X>{std::move(x)} {}
};
// NOLINTEND(performance-unnecessary-value-param)

/// Extrapolate makes a vertical operator's result at a column's end from the levels inside alone.
/// Each operator says how.
struct Extrapolate : detail::Condition<detail::Rule::extrapolate> {};

/// FirstOrderOneSided closes a wide stencil beside a column's end: where the stencil would reach
/// past the end, it takes the first-order upwind value.
struct FirstOrderOneSided : detail::Condition<detail::Rule::first_order> {};
/// ThirdOrderOneSided closes a wide stencil beside a column's end with the third-order value from
/// the three nearest levels, whatever the flow.
struct ThirdOrderOneSided : detail::Condition<detail::Rule::third_order> {};

namespace detail {

template <class Condition>
struct Side {
  std::string name;
  Condition condition;
};

}  // namespace detail

/// Puts a condition on the side of a horizontal mesh that has this name, as in `side("west",
/// SetValue(0))`.
template <class Condition>
detail::Side<Condition> side(std::string name, Condition condition) {
  return {std::move(name), std::move(condition)};
}

/// An OnWall is a condition on one wall. `Upper` is 0 for the wall at the start of the direction
/// `D`, and 1 for that at its end. The ends of a column are the walls along z.
template <int D, int Upper, class Condition>
struct OnWall {
  static_assert(detail::has_rule<Condition>,
                "A wall or a column's end takes a condition, as in bottom(SetValue(0)).");
  /// This condition, such as a SetValue, holds on the wall.
  Condition condition;
};

/// Puts a condition on the lower end of a column, or on the bottom of a rectilinear grid.
template <class Condition>
OnWall<dir::z, 0, Condition> bottom(Condition condition) {
  return {std::move(condition)};
}

/// Puts a condition on the upper end of a column, or on the top of a rectilinear grid.
template <class Condition>
OnWall<dir::z, 1, Condition> top(Condition condition) {
  return {std::move(condition)};
}

}  // namespace gnomon
