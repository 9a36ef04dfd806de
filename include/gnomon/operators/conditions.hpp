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

// What these five hold is a number, a constant value, a field or an expression. At the end of a
// column it may also be a function of the point.
// NOLINTBEGIN(performance-unnecessary-value-param): a plain function must decay, to be refused

template <class X>
struct SetValue : detail::Condition<detail::Rule::value, X> {
  explicit SetValue(X x) : detail::Condition<detail::Rule::value, X>{std::move(x)} {}
};

/// The flux through a side: its outward component, or the whole flux, whose outward component is
/// then taken.
template <class X>
struct SetFlux : detail::Condition<detail::Rule::flux, X> {
  explicit SetFlux(X x) : detail::Condition<detail::Rule::flux, X>{std::move(x)} {}
};

/// The derivative with height, or a vector whose upward component is that.
template <class X>
struct SetGradient : detail::Condition<detail::Rule::gradient, X> {
  explicit SetGradient(X x) : detail::Condition<detail::Rule::gradient, X>{std::move(x)} {}
};

template <class X>
struct SetDivergence : detail::Condition<detail::Rule::divergence, X> {
  explicit SetDivergence(X x) : detail::Condition<detail::Rule::divergence, X>{std::move(x)} {}
};

template <class X>
struct SetCurl : detail::Condition<detail::Rule::curl, X> {
  explicit SetCurl(X x) : detail::Condition<detail::Rule::curl, X>{std::move(x)} {}
};
// NOLINTEND(performance-unnecessary-value-param)

/// Takes the end's result from the next one in.
struct Extrapolate : detail::Condition<detail::Rule::extrapolate> {};

/// For a wide stencil on the face next to an end: first-order upwind where the flow leaves the end.
struct FirstOrderOneSided : detail::Condition<detail::Rule::first_order> {};
/// The same face takes the third-order value from the three nearest cells, whatever the flow.
struct ThirdOrderOneSided : detail::Condition<detail::Rule::third_order> {};

namespace detail {

template <class Condition>
struct Side {
  std::string name;
  Condition condition;
};

}  // namespace detail

/// A condition on the side with this name, as in `side("west", SetValue(0))`.
template <class Condition>
detail::Side<Condition> side(std::string name, Condition condition) {
  return {std::move(name), std::move(condition)};
}

/// `Upper` is 0 for the wall at the start of the direction `D`, and 1 for that at its end. The ends
/// of a column are the walls along z.
template <int D, int Upper, class Condition>
struct OnWall {
  static_assert(detail::has_rule<Condition>,
                "A wall or a column's end takes a condition, as in bottom(SetValue(0)).");
  Condition condition;
};

template <class Condition>
OnWall<dir::z, 0, Condition> bottom(Condition condition) {
  return {std::move(condition)};
}

template <class Condition>
OnWall<dir::z, 1, Condition> top(Condition condition) {
  return {std::move(condition)};
}

}  // namespace gnomon
