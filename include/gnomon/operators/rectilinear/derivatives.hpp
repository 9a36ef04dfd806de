// Lazy differences, derivatives and interpolation on a rectilinear grid. Each takes a field, an
// expression or a bundle, and gives its result across the direction: faces for centres, and centres
// for faces.
#pragma once

#include <gnomon/expression/pointwise.hpp>

namespace gnomon {
namespace detail {

template <class X>
constexpr bool check_on_cells() {
  constexpr bool fits = is_rectilinear<typename SpaceOfOperand<X>::type>;
  static_assert(fits || is_refused<X>,
                "This operator takes a field or an expression on a RectilinearGrid.");
  return fits;
}

template <Step S, int D, class X>
auto step_each(Along<D>, const X& x) {
  return over_bundles(
      [](const auto& one) {
        if constexpr (check_on_cells<Plain<decltype(one)>>()) {
          return step_across<S, D>(as_number(one));
        } else {
          return detail::refused(one);
        }
      },
      x);
}

}  // namespace detail

/// The upper neighbour less the lower.
template <int D, class X>
auto difference(const X& x) {
  return detail::step_each<detail::Step::difference>(Along<D>{}, x);
}

/// The difference over the distance between the neighbours.
template <int D, class X>
auto derivative(const X& x) {
  return detail::step_each<detail::Step::derivative>(Along<D>{}, x);
}

template <class X>
auto ddx(const X& x) {
  return derivative<dir::x>(x);
}

template <class X>
auto ddy(const X& x) {
  return derivative<dir::y>(x);
}

template <class X>
auto ddz(const X& x) {
  return derivative<dir::z>(x);
}

/// The plain mean of the neighbours, which keeps integrals on a stretched grid too.
template <int D, class X>
auto interp(const X& x) {
  return detail::step_each<detail::Step::mean>(Along<D>{}, x);
}

/// `x` at a location. What lies at one place is computed there and then interpolated; a function of
/// values at several places is computed at the location, from their interpolated values.
template <Place X, Place Y, Place Z, class Values>
auto at(Location<X, Y, Z>, const Values& x) {
  return detail::over_bundles(
      [](const auto& one) {
        using One = detail::Plain<decltype(one)>;
        if constexpr (detail::check_on_cells<One>()) {
          return detail::relocated<Location<X, Y, Z>, detail::Step::mean>(
              detail::as_expr<typename One::space_type::Real>(one));
        } else {
          return detail::refused(one);
        }
      },
      x);
}

}  // namespace gnomon
