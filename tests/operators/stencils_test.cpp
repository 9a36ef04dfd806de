// Vertical interpolation and derivatives in columns: values, conditions, sizes and refusals.
#include "support/columns.hpp"

namespace gnomon::test {
namespace {

Column stretched(int cells, Index columns = 1) {
  return column_space<double>(Levels(1, 3, cells, Stretching::exponential(1.5)), columns);
}

// On uniform levels every one of these is exact for a linear profile, at the ends too.
TEST(Stencils, AreRightOnAnyNumberOfLevels) {
  for (const int cells : {1, 2, 3, 63, 64, 65, 257, 5000}) {
    SCOPED_TRACE(cells);
    const Column centres = column_space<double>(Levels(1, 1 + cells, cells), 3);
    const auto c = materialize(height(centres)), f = materialize(height(centres.faces()));
    const auto low = bottom(SetValue(1));
    const auto high = top(SetValue(1 + cells));
    const auto exact = [](const auto& found, const auto& expected) {
      EXPECT_LE(relative_error(values_of(found), scalars(materialize(expected))), 1e-15);
    };
    exact(interp_f2c(interp_c2f(c, bottom(SetGradient(1)), high)), c);
    exact(weighted_interp_c2f(2, c, low, top(SetGradient(1))), f);
    exact(weighted_interp_f2c(f, f), c + 0.25 / c);
    exact(top_biased_f2c(bottom_biased_c2f(c)) + bottom_biased_f2c(top_biased_c2f(c)), 2 * c);
    exact(grad_c2f(c, low, high) + curl_c2f(as_vector<basis::U>(c), low, high),
          as_vector<Basis<Frame::local, 0b110>>(1, 1 + 0 * f));
    exact(grad_f2c(f * f) + 0 * grad_f2c(f, low, high), upward(2 * c));
    exact(div_f2c(upward(f), bottom(SetValue(1)), high) +
              member<0>(curl_f2c(as_vector<basis::V>(f * f))),
          1 - 2 * c);
    exact(div_c2f(upward(c), low, top(SetDivergence(1))), 1 + 0 * f);

    const auto extrapolated = div_f2c(upward(f), extrapolated_bottom, extrapolated_top);
    if (cells > 1) {
      exact(extrapolated, 1 + 0 * c);
    } else {
      EXPECT_ERROR(materialize(extrapolated), "div_f2c(field)", "wider than a column of 1 cell");
    }
  }
}

TEST(Stencils, AreSecondOrderOnStretchedLevels) {
  const auto wave = [](auto p) { return std::sin(2 * p.z); };
  const auto inner_error = [](const auto& found, const auto& exact) {
    const auto z = height(found.space());
    return norm_linf((evaluate(found) - exact) * (z > 1.2 && z < 2.5));
  };
  const auto orders = [&](const auto& error_of) {
    return order_from(128, [&](int cells) {
      const Column centres = stretched(cells);
      return error_of(make_field(centres, wave), make_field(centres.faces(), wave));
    });
  };
  const auto slope = [](const auto& x) { return 2 * cos(2 * height(x.space())); };
  EXPECT_NEAR(orders([&](auto c, auto f) { return inner_error(interp_f2c(f), c); }), 2, 0.1);
  EXPECT_NEAR(orders([&](auto c, auto f) {
                return inner_error(interp_c2f(c, closed_bottom, closed_top), f);
              }),
              2, 0.1);
  EXPECT_NEAR(orders([&](auto c, auto f) { return inner_error(div_f2c(upward(f)), slope(c)); }), 2,
              0.1);
  EXPECT_NEAR(orders([&](auto c, auto) {
                return inner_error(div_f2c(grad_c2f(c), closed_bottom, closed_top), -4 * c);
              }),
              2, 0.1);
}

TEST(Stencils, SumByParts) {
  const Column centres = stretched(37, 2);
  const auto c = noise<double>(centres, 1);
  const auto flux = noise<WVector<double>>(centres.faces(), 2);
  const double ends = sum(-3 * member<0>(top_level(flux)) - 2 * member<0>(bottom_level(flux)));
  EXPECT_NEAR(
      sum(c * div_f2c(flux)) + sum(dot(flux, grad_c2f(c, bottom(SetValue(2)), top(SetValue(-3))))),
      ends, 1e-13);
}

TEST(Stencils, WrapRoundAPeriodicColumn) {
  for (const int cells : {1, 2, 5, 70}) {
    const Column ring = column_space<double>(Levels(0, cells, cells).periodic(), 2);
    const double k = 2 * math::pi / cells;
    const auto c = make_field(ring, [&](auto p) { return 2 + std::sin(k * p.z); });
    const auto twice = div_f2c(grad_c2f(interp_f2c(interp_c2f(c))));
    const double factor = -std::pow(std::sin(k), 2);
    EXPECT_LE(norm_linf(evaluate(twice + 1) - 1 - factor * (c - 2)), 1e-14) << cells;
    EXPECT_ERROR(grad_c2f(c, closed_top), "grad_c2f: periodic columns have no top");
  }
}

struct TenTimesXPlusZ {
  KOKKOS_FUNCTION double operator()(const XZPoint<double>& p) const { return 10 * p.x + p.z; }
};

TEST(Stencils, ABoundaryValueIsANumberAFunctionAFieldOrAnExpression) {
  const Column centres = column_space<double>(Levels(1, 3, 2), 2);
  const auto c = profile(centres, {4, 6});
  const auto x = make_field(centres.horizontal(), [](auto p) { return p.x; });
  const auto with = [&](const auto& low, const auto& high) {
    return values_of(interp_c2f(c, bottom(SetValue(low)), top(SetValue(high))));
  };
  EXPECT_VALUES(with(7, TenTimesXPlusZ{}), {7, 5, 3, 7, 5, 13});
  EXPECT_VALUES(with(x, 2 * x + level(c, 0)), {0, 5, 4, 1, 5, 6});
  EXPECT_VALUES(with(c, c * c), {4, 5, 36, 4, 5, 36});
  EXPECT_ERROR(with(make_field(point_space<double>(3), 0, "other"), c * c), "\"other\"",
               "set of 3 points");
}

TEST(Stencils, CovariantBoundaryValuesAreThoseOfTheEndFace) {
  const Column centres = column_space<double>(Levels::from_faces({0, 10, 30}));
  const Vector<double, basis::Covariant3> given = {{100}};
  const auto slope = grad_c2f(make_field(centres, 0), bottom(SetGradient(given)),
                              top(SetGradient(make_field(centres.horizontal(), given))));
  EXPECT_VALUES(values_of(slope), {10, 0, 5});
  EXPECT_ERROR(to_local(make_field(centres, Vector<double, basis::Covariant12>{}, "u")), "\"u\"",
               "no horizontal tangents");
}

TEST(Stencils, TakeArraysVectorsAndBundles) {
  const Column centres = column_space<double>(Levels(0, 12, 12));
  const auto z = height(centres);
  const auto u = materialize(as_vector<basis::UV>(z * z, 3 * z));
  const auto q = make_field(centres, [](auto p) { return Array<double, 2>{{p.z * p.z, 3 * p.z}}; });
  const auto both =
      materialize(div_f2c(grad_c2f(tie(u, q)), extrapolated_bottom, extrapolated_top));
  EXPECT_LE(error_against(get<0>(both), UVVector<double>{{2, 0}}), 1e-15);
  EXPECT_LE(error_against(get<1>(both), Array<double, 2>{{2, 0}}), 1e-15);

  // The dissipation of u = 3 z with a viscosity of 0.5.
  const auto shear =
      grad_c2f(member<1>(u), bottom(SetGradient(3)), top(SetGradient(WVector<double>{{3}})));
  EXPECT_LE(error_against(evaluate(interp_f2c(0.5 * norm_sqr(shear))), 4.5), 1e-15);
}

TEST(Stencils, RefuseWhatCannotBeRightByName) {
  const Column centres = stretched(5);
  const auto c = make_field(centres, 1, "c"), f = make_field(centres.faces(), 1, "f");
  const auto w = make_field(centres.faces(), WVector<double>{}, "w");
  EXPECT_ERROR(grad_c2f(f), "grad_c2f: wrong staggering", "must be on centres",
               "\"f\" is on faces");
  EXPECT_ERROR(upwind1(w, 2 * f), "upwind1: wrong staggering", "operand 2", "\"f\"");
  EXPECT_ERROR(c * interp_c2f(c), "*: \"c\" and \"interp_c2f(c)\"", "staggering differs",
               "interp_f2c");
  EXPECT_ERROR(assign(c, f), "assign: \"c\" and \"f\"");
  EXPECT_ERROR(weighted_interp_f2c(f, make_field(stretched(6).faces(), 1, "g")), "\"f\" and \"g\"",
               "6 cells");

  for (const Schedule chosen : {Schedule::cpu, Schedule::gpu}) {
    const ScheduleScope scope(chosen);
    EXPECT_ERROR(assign(w, grad_c2f(c)),
                 "assign: grad_c2f(c) needs a boundary condition at the bottom");
    EXPECT_ERROR(assign(c, div_f2c(f * grad_c2f(c), closed_bottom)), "grad_c2f(c)", "at the top",
                 "face 5");
    EXPECT_ERROR(sum(interp_c2f(c)), "sum: interp_c2f(c) needs");
    EXPECT_ERROR(level(interp_c2f(c), 0), "level: interp_c2f(c) needs");
    EXPECT_ERROR(assign(c, interp_f2c(interp_c2f(c, closed_bottom, closed_top))),
                 "the output \"c\" is also read on other levels", "\"c\" in interp_c2f");
  }
  assign(f, set_boundary(f, closed_bottom));
  EXPECT_VALUES(scalars(f), {0, 1, 1, 1, 1, 1});

  const auto spike = profile(centres, {0, 0, 4, 0, 0});
  EXPECT_VALUES(values_of(interp_f2c(interp_c2f(spike, closed_bottom, closed_top))),
                {0, 1, 2, 1, 0});
}

}  // namespace
}  // namespace gnomon::test
