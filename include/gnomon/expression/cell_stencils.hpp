// Differences and means inside a kernel on a rectilinear grid. The lazy operators are made of
// these.
//
// Each takes something located: a field or an expression as a kernel gets it, or what `located`
// returns. The point `p` is one of the result, which lies across the direction `D` from that.
#pragma once

#include <gnomon/expression/detail/evaluators.hpp>

namespace gnomon {

/// A result that is known to vanish. Arithmetic on it costs nothing.
using Zero = detail::Zero;

namespace detail {

template <class L, bool IsCostly, class F>
struct Located {
  using location_type = L;
  static constexpr bool is_costly = IsCostly;
  F function;

  template <class K>
  GNOMON_INLINE auto operator()(GridIndex<K> p) const {
    return function(p);
  }
};

}  // namespace detail

/// Gives a function of a GridIndex its location. A costly one is called in a loop, not written out
/// at each point of a stencil, which keeps nested stencils small.
template <class L, bool IsCostly = false, class F>
GNOMON_INLINE detail::Located<L, IsCostly, F> located(const F& function) {
  return {function};
}

///@{
/// Whether a type says, by a member of that name, that it `is_costly`.
template <class X, class = void>
constexpr bool declares_costly = false;
template <class X>
inline constexpr bool declares_costly<X, std::enable_if_t<X::is_costly>> = true;
///@}

namespace detail {

template <class X, class = void>
constexpr bool is_located = false;
template <class X>
inline constexpr bool is_located<X, std::void_t<typename X::location_type>> = true;

/// The value above `p`, plus `Sign` times that below.
template <int D, int Sign, class F, class K>
GNOMON_INLINE auto across(const F& f, GridIndex<K> p) {
  constexpr int below = place_of<typename F::location_type, D> == Place::centre ? -1 : 0;
  using V = Plain<decltype(f(p))>;
  if constexpr (is_zero<V>) {
    return Zero{};
  } else if constexpr (declares_costly<F>) {
    V lower{}, upper{};
    GNOMON_DETAIL_ROLLED
    for (int step = below; step <= below + 1; ++step) {
      lower = upper;
      upper = f(moved<D>(p, step));
    }
    return Sign > 0 ? upper + lower : upper - lower;
  } else {
    const V lower = f(moved<D>(p, below)), upper = f(moved<D>(p, below + 1));
    return Sign > 0 ? upper + lower : upper - lower;
  }
}

}  // namespace detail

/// The difference of `f` along `D` at the point `p`: its value on the upper side less that on the
/// lower. `f` is a located operand, which lies half a cell from `p` along `D`.
template <int D, class F, class K>
GNOMON_INLINE auto difference_at(const F& f, GridIndex<K> p) {
  return detail::across<D, -1>(f, p);
}

/// The derivative of `f` along `D` at the point `p`: `difference_at` over the grid's spacing there.
template <int D, class F, class K, class Grid>
GNOMON_INLINE auto derivative_at(const F& f, GridIndex<K> p, const Grid& grid) {
  constexpr Place place = place_of<Across<typename F::location_type, D>, D>;
  return difference_at<D>(f, p) * grid.inverse_spacing(Along<D>{}, place, p);
}

/// The plain mean of the two values of `f` that lie half a cell from the point `p` along `D`.
template <int D, class F, class K>
GNOMON_INLINE auto mean_at(const F& f, GridIndex<K> p) {
  const auto total = detail::across<D, 1>(f, p);
  using V = detail::Plain<decltype(total)>;
  if constexpr (detail::is_zero<V>) {
    return total;
  } else {
    return total * detail::ScalarOf<V>(0.5);
  }
}

/// The value of `x` at a point of the location `L`. It may be located, and is then moved there by
/// means; or a number; or a function of the XYZPoint.
template <class L, class X, class K, class Grid>
GNOMON_INLINE auto value_at(const X& x, [[maybe_unused]] GridIndex<K> p,
                            [[maybe_unused]] const Grid& grid) {
  using S = typename Grid::template Scalar<K>;
  if constexpr (detail::is_located<X>) {
    using From = detail::FilledFrom<typename X::location_type, L>;
    if constexpr (std::is_same_v<From, L>) {
      return x(p);
    } else {
      constexpr int d = From::x != L::x ? dir::x : (From::y != L::y ? dir::y : dir::z);
      const auto nearer = located<Across<From, d>, declares_costly<X>>(
          [&](GridIndex<K> q) GNOMON_DETAIL_INLINED { return mean_at<d>(x, q); });
      return value_at<L>(nearer, p, grid);
    }
  } else if constexpr (std::is_arithmetic_v<X>) {
    return S(static_cast<typename Grid::Real>(x));
  } else if constexpr (detail::is_pack<S> && !detail::accepts_packs<X>) {
    return detail::lane_by_lane<S>(x, grid.point(p.i, p.j, p.k, L{}));
  } else {
    return detail::with_scalar<S>(x(grid.point(p.i, p.j, p.k, L{})));
  }
}

}  // namespace gnomon
