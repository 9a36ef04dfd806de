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

template <class X>
constexpr bool check_has_three_components() {
  static_assert(
      bundle_size<X> == 3 || is_refused<X>,
      "On a RectilinearGrid, a vector is the bundle of its three components: tie(u, v, w).");
  return bundle_size<X> == 3;
}

}  // namespace detail

/// The difference along the direction `D` is the upper neighbour less the lower. It lies on faces
/// for centres, and on centres for faces.
template <int D, class X>
auto difference(const X& x) {
  return detail::step_each<detail::Step::difference>(Along<D>{}, x);
}

/// The derivative along the direction `D` is the difference of the two neighbours over their
/// distance. It lies on faces for centres, and on centres for faces.
template <int D, class X>
auto derivative(const X& x) {
  return detail::step_each<detail::Step::derivative>(Along<D>{}, x);
}

/// The derivative along x is the difference of the two neighbours in x over their distance. It lies
/// on faces for centres, and on centres for faces.
template <class X>
auto ddx(const X& x) {
  return derivative<dir::x>(x);
}

/// The derivative along y is the difference of the two neighbours in y over their distance. It lies
/// on faces for centres, and on centres for faces.
template <class X>
auto ddy(const X& x) {
  return derivative<dir::y>(x);
}

/// The derivative along z is the difference of the two neighbours in z over their distance. It lies
/// on faces for centres, and on centres for faces.
template <class X>
auto ddz(const X& x) {
  return derivative<dir::z>(x);
}

/// The gradient on a rectilinear grid is the bundle of ddx(x), ddy(x) and ddz(x).
template <class X, detail::Requires<detail::lies_on_cells<X>> = 0>
auto grad(const X& x) {
  static_assert(!detail::is_bundle<X>, "On a RectilinearGrid, grad takes one field or expression.");
  return tie(ddx(x), ddy(x), ddz(x));
}

/// The divergence of the bundle (u, v, w) on a rectilinear grid is ddx(u) + ddy(v) + ddz(w): the
/// flux out of a cell over its volume.
template <class X, detail::Requires<detail::lies_on_cells<X>> = 0>
auto div(const X& vector) {
  if constexpr (detail::check_has_three_components<X>()) {
    return ddx(get<0>(vector)) + ddy(get<1>(vector)) + ddz(get<2>(vector));
  } else {
    return detail::refused(get<0>(detail::as_bundle(vector)));
  }
}

/// The curl of the bundle (u, v, w) on a rectilinear grid is the bundle of ddy(w) - ddz(v),
/// ddz(u) - ddx(w) and ddx(v) - ddy(u).
template <class X, detail::Requires<detail::lies_on_cells<X>> = 0>
auto curl(const X& vector) {
  if constexpr (detail::check_has_three_components<X>()) {
    const auto& [u, v, w] = vector;
    return tie(ddy(w) - ddz(v), ddz(u) - ddx(w), ddx(v) - ddy(u));
  } else {
    return detail::refused(get<0>(detail::as_bundle(vector)));
  }
}

/// The Laplacian on a rectilinear grid is div(grad(x)), at the location of `x`.
template <class X, detail::Requires<detail::lies_on_cells<X>> = 0>
auto laplacian(const X& x) {
  return ddx(ddx(x)) + ddy(ddy(x)) + ddz(ddz(x));
}

/// Interpolates along the direction `D`, from centres to faces or back, by the plain mean of the
/// two neighbours. That keeps integrals on a stretched grid too.
template <int D, class X>
auto interp(const X& x) {
  return detail::step_each<detail::Step::mean>(Along<D>{}, x);
}

/// Interpolates `x` to a location of a rectilinear grid. What lies at one place is computed there
/// and then interpolated; a function of values at several places is computed at the location, from
/// their interpolated values.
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
