// The linear stencils of a column, and interpolation to other levels: values, conditions, sizes and
// refusals.
#include <gnomon/operators/vertical/advective_form.hpp>
#include <gnomon/operators/vertical/regrid.hpp>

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

TEST(InterpVertical, TakesTheLowestCrossingOrTheNearerEnd) {
  const Column column = column_space<double>(Levels(0, 5, 5), 2);
  const auto x = profile(column, {10, 20, 40, 80, 160}, "x");
  // It falls, but for one inversion.
  const auto p = profile(column, {9, 7, 8, 4, 2});
  const Column wanted = column_space<double>(Levels(0, 1, 7), 2);
  const Values expected = {160, 160, 120, 70, 17.5, 10, 10};
  const auto found = evaluate(interp_vertical(x, p, profile(wanted, {1, 2, 3, 5, 7.5, 9, 12})));
  EXPECT_LE(relative_error(found, profile(wanted, expected)), 1e-15);

  const auto target = make_field(column.horizontal(), [](auto at) { return at.x > 0 ? NAN : 8.5; });
  const Values by_column = scalars(materialize(interp_vertical(x, p, target)));
  EXPECT_EQ(by_column[0], 12.5);
  EXPECT_TRUE(std::isnan(by_column[1]));

  EXPECT_ERROR(interp_vertical(x, make_field(column.faces(), 1, "p"), found), "interp_vertical",
               "staggering differs");
  EXPECT_ERROR(interp_vertical(x, p, make_field(stretched(4, 3), 1, "other")), "interp_vertical",
               "\"other\"", "different spaces");
  EXPECT_ERROR(assign(x, interp_vertical(x, p, p)), "\"x\"", "is also read");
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

using Scalars = Field<double, Column>;
using Velocity = Field<WVector<double>, Column>;

// Each of these operators is compiled once, with conditions that differ between the ends where they
// can.

Scalars from_below(const Scalars& c, double low, double high) {
  return evaluate(bottom_biased3_c2f(c, bottom(SetValue(low)), top(SetValue(high))));
}

Scalars from_above(const Scalars& c, double low) {
  return evaluate(set_boundary(top_biased3_c2f(c, bottom(SetValue(low)), top(ThirdOrderOneSided{})),
                               closed_top));
}

Scalars advected_centres(const Velocity& w, const Scalars& c, double high) {
  return evaluate(advection_c2c(w, c, extrapolated_bottom, top(SetValue(high))));
}

Scalars advected_faces(const Velocity& w, const Scalars& f) {
  return evaluate(advection_f2f(w, f, extrapolated_bottom, extrapolated_top));
}

Scalars corrected_centres(const Velocity& w, const Scalars& c) {
  return evaluate(flux_correction_c2c(w, c, extrapolated_bottom, extrapolated_top));
}

Scalars upwind_slope(const Velocity& w, const Scalars& f) {
  return evaluate(upwind_grad_f2f(w, f)).component(0);
}

// `formula(k)` on every level of one column.
template <class F>
void expect_formula(const Scalars& found, const F& formula) {
  Values expected(static_cast<std::size_t>(found.space().level_count()));
  for (std::size_t k = 0; k < expected.size(); ++k) expected[k] = formula(k);
  EXPECT_LE(relative_error(scalars(found), expected), 1e-14) << found.name();
}

// The thickness of each level, and the levels that `w` crosses in a unit of time.
Values thicknesses(const Scalars& x) { return scalars(materialize(thickness(x.space()))); }

Values contravariant(const Velocity& w) {
  Values rates = scalars(w);
  const Values sizes = thicknesses(w.component(0));
  for (std::size_t k = 0; k < rates.size(); ++k) rates[k] /= sizes[k];
  return rates;
}

// The larger counts take several packs, and several chunks on either schedule.
constexpr int cell_counts[] = {3, 4, 17, 64, 65, 300};

TEST(BiasedInterpolation, FollowsItsFormulas) {
  for (const int cells : cell_counts) {
    SCOPED_TRACE(cells);
    const auto n = static_cast<std::size_t>(cells);
    const Scalars centres = noise<double>(stretched(cells), 1),
                  faces = noise<double>(stretched(cells).faces(), 2);
    const Values c = scalars(centres), f = scalars(faces);
    const auto biased = [](double far, double near, double other) {
      return (-2 * far + 10 * near + 4 * other) / 12;
    };
    expect_formula(from_below(centres, 0.7, -0.4), [&](std::size_t k) {
      if (k == 0 || k == n) return k == 0 ? 0.7 : -0.4;
      return k == 1 ? (-2 * 0.7 + 5 * c[0] + c[1]) / 4 : biased(c[k - 2], c[k - 1], c[k]);
    });
    expect_formula(from_above(centres, 0.7), [&](std::size_t k) {
      if (k == 0 || k == n) return k == 0 ? 0.7 : 0;
      return k == n - 1 ? biased(c[k - 2], c[k - 1], c[k]) : biased(c[k + 1], c[k], c[k - 1]);
    });
    expect_formula(evaluate(bottom_biased3_f2c(faces, one_sided_bottom)),
                   [&](std::size_t k) { return k == 0 ? f[0] : biased(f[k - 1], f[k], f[k + 1]); });
    expect_formula(evaluate(top_biased3_f2c(faces, top(SetValue(-0.4)))), [&](std::size_t k) {
      return k == n - 1 ? -0.4 : biased(f[k + 2], f[k + 1], f[k]);
    });
  }
}

// From the cells' means of exp(z), on every face, so with the conditions too.
TEST(BiasedInterpolation, IsOfThirdOrderUpToTheEnds) {
  for (const bool is_from_below : {true, false}) {
    const double order = order_from(64, [&](int cells) {
      const Column column = column_space<double>(Levels(0, 1, cells));
      const double half = 0.5 / cells;
      const Scalars means =
          make_field(column, [&](auto p) { return std::exp(p.z) * std::sinh(half) / half; });
      Values found =
          scalars(is_from_below ? from_below(means, 1, std::exp(1)) : from_above(means, 1));
      found.pop_back();
      Values exact(found.size());
      for (std::size_t k = 0; k < exact.size(); ++k) exact[k] = std::exp(double(k) / cells);
      return relative_error(found, exact);
    });
    EXPECT_NEAR(order, 3, 0.05);
  }
}

TEST(AdvectiveForm, FollowsItsFormulas) {
  for (const int cells : cell_counts) {
    SCOPED_TRACE(cells);
    const auto n = static_cast<std::size_t>(cells);
    const Column column = stretched(cells);
    const Scalars centres = noise<double>(column, 1), faces = noise<double>(column.faces(), 2);
    const Velocity on_centres = noise<WVector<double>>(column, 3),
                   on_faces = noise<WVector<double>>(column.faces(), 4);
    const Values c = scalars(centres), f = scalars(faces), wc = contravariant(on_centres),
                 wf = contravariant(on_faces), dz = thicknesses(faces);

    expect_formula(advected_centres(on_faces, centres, 0.7), [&](std::size_t k) {
      const double above = k + 1 == n ? 2 * (0.7 - c[k]) : c[k + 1] - c[k];
      return k == 0 ? wf[1] * above : (wf[k + 1] * above + wf[k] * (c[k] - c[k - 1])) / 2;
    });
    expect_formula(advected_faces(on_faces, faces), [&](std::size_t k) {
      if (k == 0 || k == n) return wf[k] * (k == 0 ? f[1] - f[0] : f[n] - f[n - 1]);
      return wf[k] * (f[k + 1] - f[k - 1]) / 2;
    });
    expect_formula(corrected_centres(on_faces, centres), [&](std::size_t k) {
      return (k + 1 == n ? 0 : std::abs(wf[k + 1]) * (c[k + 1] - c[k])) -
             (k == 0 ? 0 : std::abs(wf[k]) * (c[k] - c[k - 1]));
    });
    expect_formula(
        evaluate(flux_correction_f2f(on_centres, faces, extrapolated_bottom, extrapolated_top)),
        [&](std::size_t k) {
          return (k == n ? 0 : std::abs(wc[k]) * (f[k + 1] - f[k])) -
                 (k == 0 ? 0 : std::abs(wc[k - 1]) * (f[k] - f[k - 1]));
        });
    expect_formula(upwind_slope(on_faces, faces), [&](std::size_t k) {
      return (k == n || (k > 0 && wf[k] > 0) ? f[k] - f[k - 1] : f[k + 1] - f[k]) / dz[k];
    });
  }
}

// Away from the ends of stretched levels, against w dx/dz, and d/dz (|w| dz dx/dz) on even ones.
TEST(AdvectiveForm, HasItsDesignOrders) {
  const auto wave = [](auto p) { return std::sin(2 * p.z); };
  const auto order = [&](const auto& found_in, const auto& exact) {
    return order_from(1024, [&](int cells) {
      const Scalars found = found_in(cells);
      const Values all = scalars(found), expected = scalars(make_field(found.space(), exact));
      return relative_error(Values(all.begin() + 1, all.end() - 1),
                            Values(expected.begin() + 1, expected.end() - 1));
    });
  };
  const auto rising = [](const Column& column, double scale = 1) {
    return make_field(column.faces(), [&](auto p) { return WVector<double>{{scale * p.z}}; });
  };
  const auto slope = [](auto p) { return 2 * std::cos(2 * p.z); };
  const auto advection = [&](auto p) { return p.z * slope(p); };
  const auto on_centres = [&](int n) {
    return advected_centres(rising(stretched(n)), make_field(stretched(n), wave), 0);
  };
  const auto on_faces = [&](int n) {
    return advected_faces(rising(stretched(n)), make_field(stretched(n).faces(), wave));
  };
  EXPECT_NEAR(order(on_centres, advection), 2, 0.1);
  EXPECT_NEAR(order(on_faces, advection), 2, 0.1);
  for (const double way : {1, 0, -1}) {
    const auto upwind = [&](int n) {
      return upwind_slope(rising(stretched(n), way), make_field(stretched(n).faces(), wave));
    };
    EXPECT_NEAR(order(upwind, slope), way == 0 ? 2 : 1, 0.1) << way;
  }
  const auto diffusion = [&](int n) {
    const Column even = column_space<double>(Levels(1, 3, n));
    return corrected_centres(rising(even, -n / 2.0), make_field(even, wave));
  };
  EXPECT_NEAR(order(diffusion, [&](auto p) { return slope(p) - 4 * p.z * wave(p); }), 2, 0.1);
}

// The inner results are staged. Each step multiplies a wave by a factor, whatever the count.
TEST(AdvectiveForm, NestsAndWrapsRoundAPeriodicColumn) {
  for (const int cells : {1, 2, 5, 70}) {
    const Column ring = column_space<double>(Levels(0, cells, cells).periodic());
    const double k = 2 * math::pi / cells;
    const Scalars c = make_field(ring, [&](auto p) { return std::cos(k * p.z); });
    const Velocity w = make_field(ring, WVector<double>{{2}});
    const Values found = values_of(upwind_grad_c2c(w, top_biased3_f2c(bottom_biased3_c2f(c))));
    // The two biases are conjugate, so together they only scale.
    const double gain = (math::square(7 * std::cos(k / 2) - std::cos(1.5 * k)) +
                         math::square(3 * std::sin(k / 2) - std::sin(1.5 * k))) /
                        36;
    for (std::size_t level = 0; level < found.size(); ++level) {
      const double z = double(level) + 0.5;
      EXPECT_NEAR(found[level], gain * (std::cos(k * z) - std::cos(k * (z - 1))), 1e-14) << cells;
    }
  }
}

// With its horizontal part, the advection of height is w, and that of twice the height twice that.
TEST(AdvectiveForm, TakesTheFlowThroughSlopingLevels) {
  const SpectralSpace<float, 4, Interval> line(Interval::periodic(0, 8, 3));
  const auto hill = make_field(line, [](auto p) { return std::sin(math::pi * p.x / 4); });
  const ExtrudedSpace slice(line, Levels(0, 5, 9, Stretching::tanh(0.3)), linear_terrain(hill));
  const auto u = make_field(slice.faces(), UWVector<float>{{3, -0.5F}});
  const auto heights = make_field(slice.faces(), [](auto p) {
    return Array<float, 2>{{float(p.z), float(2 * p.z)}};
  });
  const auto whole = advection_f2f(u, heights, extrapolated_bottom, extrapolated_top) +
                     dot(u, grad(heights.component(0))) * Array<float, 2>{{1, 2}};
  EXPECT_LE(error_against(evaluate(whole), Array<float, 2>{{-0.5F, -1}}), 200 * epsilon<float>);
}

// Centred advection less half the correction takes only the differences that are upwind.
TEST(AdvectiveForm, HasTridiagonalMatrices) {
  const Column column = stretched(19);
  const Velocity w = noise<WVector<double>>(column.faces(), 1);
  const auto upwind = [&](const auto& x) {
    return advection_c2c(w, x, closed_bottom, extrapolated_top) -
           0.5 * flux_correction_c2c(w, x, extrapolated_bottom, extrapolated_top);
  };
  const auto matrix = evaluate(operator_matrix(upwind, column));
  ASSERT_EQ(matrix.component_count, 3);
  const Values rates = contravariant(w), below = scalars(matrix.component(0)),
               middle = scalars(matrix.component(1)), above = scalars(matrix.component(2));
  for (std::size_t k = 0; k + 1 < middle.size(); ++k) {
    const double in_below = k == 0 ? rates[0] : std::max(rates[k], 0.0),
                 in_above = std::max(-rates[k + 1], 0.0);
    EXPECT_NEAR(middle[k], in_below + in_above, 1e-13);
    EXPECT_NEAR(above[k], -in_above, 1e-13);
    EXPECT_NEAR(below[k], k == 0 ? 0 : -in_below, 1e-13);
  }
}

TEST(AdvectiveForm, RefusesWhatLacksACondition) {
  const Column column = stretched(5);
  const Scalars c = make_field(column, 1, "c"), f = make_field(column.faces(), 1, "f");
  const Velocity w = make_field(column.faces(), WVector<double>{}, "w");
  // Taking a level makes the check, and compiles no kernel.
  EXPECT_ERROR(bottom_level(advection_c2c(w, c)),
               "advection_c2c(w, c) needs a boundary condition at the bottom", "centre 0");
  EXPECT_ERROR(top_level(advection_f2f(w, f)), "advection_f2f(w, f) needs", "top", "face 5");
  EXPECT_ERROR(top_level(flux_correction_c2c(w, c)), "flux_correction_c2c(w, c) needs", "centre 4");
  EXPECT_ERROR(level(bottom_biased3_c2f(c), 1), "bottom_biased3_c2f(c) needs", "bottom", "face 1");
  EXPECT_ERROR(top_level(bottom_biased3_c2f(c)), "at the top", "face 5");
  EXPECT_ERROR(bottom_level(bottom_biased3_c2f(c, one_sided_bottom)), "has no value on face 0");
  EXPECT_ERROR(flux_correction_f2f(w, f), "wrong staggering", "operand 1 must be on centres");

  const Scalars one = make_field(stretched(1), 1, "one");
  EXPECT_ERROR(from_below(one, 0, 0), "wider than a column of 1 cell");
  EXPECT_ERROR(advected_centres(make_field(stretched(1).faces(), WVector<double>{}), one, 0),
               "wider than a column of 1 cell");
}

}  // namespace
}  // namespace gnomon::test
