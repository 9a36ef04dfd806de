// Interpolation within each column to other levels, such as pressures or depths.
#pragma once

#include <gnomon/evaluation/kernel.hpp>
#include <gnomon/operators/detail/stencil.hpp>

namespace gnomon {
namespace detail {

struct InterpolateInColumn {
  template <class X, class From, class To>
  GNOMON_INLINE auto operator()(int level, int i, int j, Index element, int count, const X& x,
                                const From& from, const To& to) const {
    return value_where(to(level, i, j, element), i, j, element, count, x, from);
  }

  template <class X, class From, class To>
  GNOMON_INLINE auto operator()(int i, int j, Index element, int count, const X& x,
                                const From& from, const To& to) const {
    if constexpr (is_scalar<To>) {
      return value_where(to, i, j, element, count, x, from);
    } else {
      return value_where(to(i, j, element), i, j, element, count, x, from);
    }
  }

 private:
  template <class Real, class X, class From>
  static GNOMON_INLINE auto value_where(Real wanted, int i, int j, Index element, int count,
                                        const X& x, const From& from) {
    using V = Plain<decltype(x(0, i, j, element))>;
    const Real lowest = from(0, i, j, element);
    Real below = lowest;
    for (int k = 1; k < count; ++k) {
      const Real above = from(k, i, j, element);
      // A NaN passes this test, and so shows in the result.
      if (!(below < wanted && above < wanted) && !(below > wanted && above > wanted)) {
        const Real share = wanted == below ? Real(0) : (wanted - below) / (above - below);
        const V start = x(k - 1, i, j, element);
        return V(start + (x(k, i, j, element) - start) * share);
      }
      below = above;
    }
    return V(
        x(math::abs(wanted - lowest) <= math::abs(wanted - below) ? 0 : count - 1, i, j, element));
  }
};

template <class X, class From, class To>
auto interpolate_in_columns(const X& x, const From& from, const To& to) {
  using Real = typename X::space_type::Real;
  static_assert(
      is_extruded<typename X::space_type> && is_extruded<typename From::space_type> &&
          std::is_same_v<typename From::value_type, Real>,
      "interp_vertical takes values on an extruded space, and then a scalar coordinate on "
      "the same levels.");
  constexpr const char* name = "interp_vertical";
  check_combine(name, operand_of(x), operand_of(from));
  const auto columns = x.space().horizontal();
  const auto onto = [&](const auto& space, const auto& target) {
    return user_kernel<!is_extruded<Plain<decltype(space)>>>(
        name, space, columns.site(), mask_of(space), InterpolateInColumn{}, x.space().level_count(),
        as_argument<Real>(local_if_vectors(x)), as_argument<Real>(from), as_argument<Real>(target));
  };
  if constexpr (is_spatial<To>) {
    static_assert(std::is_same_v<typename To::space_type::Horizontal, Plain<decltype(columns)>> &&
                      std::is_same_v<typename To::value_type, Real>,
                  "interp_vertical's target is a number, or scalars on the same kind of horizontal "
                  "space as its values, with levels or without.");
    check_combine(name, operand_of(to), named_operand(columns.site(), "the values"));
    check_same_mask(name, operand_of(x), operand_of(to));
    return onto(to.space(), to);
  } else {
    return onto(columns, static_cast<Real>(to));
  }
}

}  // namespace detail

/// Interpolates `x` linearly within each column, to the lowest place where the coordinate `from`,
/// such as pressure or height, has the value `to`. Where there is none it takes the end level whose
/// coordinate is nearer. The lazy result is on the space of `to`, which has the same columns and
/// any levels or none; for a number, it is on the horizontal space.
template <class X, class From, class To>
auto interp_vertical(const X& x, const From& from, const To& to) {
  return detail::over_bundles(
      [&](const auto& one) {
        return detail::interpolate_in_columns(detail::as_number(one), detail::as_number(from), to);
      },
      x);
}

}  // namespace gnomon
