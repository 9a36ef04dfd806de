// Spaces with levels for tests, and fields from lists of numbers.
#pragma once

#include "fields.hpp"

namespace gnomon::test {

using Column = ColumnSpace<double>;
using Air = ExtrudedSpace<Sphere>;
using Box = ExtrudedSpace<Plane>;
using HillyBox = ExtrudedSpace<Plane, Sloped>;

inline const auto extrapolated_bottom = bottom(Extrapolate{});
inline const auto extrapolated_top = top(Extrapolate{});
inline const auto closed_bottom = bottom(SetValue(0));
inline const auto closed_top = top(SetValue(0));
inline const auto one_sided_bottom = bottom(FirstOrderOneSided{});
inline const auto one_sided_top = top(FirstOrderOneSided{});

/// The same values in every column.
template <class Space>
Field<typename Space::Real, Space> profile(const Space& space, const Values& values,
                                           const std::string& name = "profile") {
  using Real = typename Space::Real;
  EXPECT_EQ(values.size(), space.level_count());
  const HostMirror<Real, Space> mirror(space);
  for (std::size_t k = 0; k < mirror.view().size(); ++k) {
    mirror.view().data()[k] = static_cast<Real>(values[k % values.size()]);
  }
  Field<Real, Space> field(space, name);
  mirror.copy_to(field);
  return field;
}

/// The scalars of an expression, after comparing the schedules.
template <class X>
Values values_of(const X& x) {
  return scalars(evaluate(x));
}

/// A scalar as a vertical vector.
template <class X>
auto upward(const X& w) {
  return as_vector<basis::W>(w);
}

inline Plane periodic_plane(double width, double depth, int across, int down, int nq = 4) {
  return {Rectangle(Interval::periodic(0, width, across), Interval::periodic(0, depth, down)),
          Quadrature::gauss_lobatto(nq)};
}

/// The order at which `error_with(n)` falls from n to 2 n.
template <class F>
double order_from(int n, const F& error_with) {
  return std::log2(error_with(n) / error_with(2 * n));
}

}  // namespace gnomon::test

/// Expects a list of numbers to equal the braced list that follows, to rounding.
#define EXPECT_VALUES(found, ...) \
  EXPECT_LE(::gnomon::test::relative_error(found, ::gnomon::test::Values __VA_ARGS__), 1e-14)
