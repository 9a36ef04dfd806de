// Dual numbers, and the matrices that they give.
#include "support/columns.hpp"

namespace gnomon::test {
namespace {

Column stretched(int levels = 19) {
  return column_space<double>(Levels(0, 10, levels, Stretching::exponential(4)), 2);
}

// The matrix, stored, must act as the operator does.
template <class F, class Space>
void check_matrix(const F& linear, const Space& space, int width) {
  const auto matrix = evaluate(operator_matrix(linear, space));
  EXPECT_EQ(matrix.component_count, width);
  const auto x = noise<double>(space, 1);
  const auto result = materialize(linear(x));
  const auto offset = materialize(linear(make_field(space, 0)));
  EXPECT_LE(relative_error(materialize(multiply(matrix, x) + offset.component(0)), result), 1e-14);
}

TEST(Duals, CarryTheDerivativeOfEachFunction) {
  const auto check = [](const auto& f, double x) {
    const double h = 1e-5, slope = (f(x + h) - f(x - h)) / (2 * h);
    const Dual<double> found = f(Dual<double>(x, 1));
    EXPECT_DOUBLE_EQ(found.value, f(x));
    EXPECT_NEAR(found.derivatives[0], slope, 1e-8 * (1 + std::abs(slope)));
    // A nested number has the second derivative too.
    const auto slope_at = [&](double at) { return f(Dual<double>(at, 1)).derivatives[0]; };
    const double curvature = (slope_at(x + h) - slope_at(x - h)) / (2 * h);
    const Dual<Dual<double>> nested = f(Dual<Dual<double>>({x, 1}, 1));
    EXPECT_DOUBLE_EQ(nested.value.value, f(x));
    EXPECT_NEAR(nested.value.derivatives[0], slope, 1e-8 * (1 + std::abs(slope)));
    EXPECT_NEAR(nested.derivatives[0].value, slope, 1e-8 * (1 + std::abs(slope)));
    EXPECT_NEAR(nested.derivatives[0].derivatives[0], curvature, 1e-8 * (1 + std::abs(curvature)));
  };

  check([](auto x) { return (3 - x) * x / (1 + x * x) - 2 / x; }, 0.7);
  check(
      [](auto x) {
        return math::sqrt(x) + math::cbrt(x) + math::square(x) + math::whole_power(x, -3);
      },
      0.7);
  check([](auto x) { return math::exp(x) + math::exp2(x) + math::expm1(x); }, 0.7);
  check([](auto x) { return math::log(x) + math::log2(x) + math::log10(x) + math::log1p(x); }, 0.7);
  check([](auto x) { return math::sin(x) + 2 * math::cos(x) + math::tan(x); }, 0.7);
  check([](auto x) { return math::asin(x) + 2 * math::acos(x) + math::atan(x); }, 0.7);
  check([](auto x) { return math::sinh(x) + 2 * math::cosh(x) + math::tanh(x); }, 0.7);
  check([](auto x) { return math::asinh(x) + math::acosh(x + 1) + math::atanh(x); }, 0.7);
  check(
      [](auto x) { return math::erf(x) + 2 * math::erfc(x) + math::degrees(x) + math::radians(x); },
      0.7);
  check([](auto x) { return math::pow(x, x) + math::pow(x, 2.5) + math::pow(2.5, x); }, 0.7);
  check([](auto x) { return math::atan2(x, 2 - x) + math::hypot(x, 3.0); }, 0.7);
  check(
      [](auto x) {
        return math::abs(x) + math::min(x, 2.0) + 3 * math::max(x, 2.0) + math::floor(x);
      },
      -0.7);
}

// The mixed derivatives are by x and then by p.
TEST(Duals, TakeAnInnerOneAsAParameter) {
  const Dual<double> p(3, 1), zero(0, 1);
  const Dual<Dual<double>> x(2, 1);
  const auto mixed = [](const Dual<Dual<double>>& f) { return f.derivatives[0].derivatives[0]; };
  EXPECT_EQ(mixed(p * x + p - x * p * x), 1 - 4);
  EXPECT_DOUBLE_EQ(mixed(x / p + p / x), -1.0 / 9 - 1.0 / 4);
  EXPECT_DOUBLE_EQ(mixed(math::pow(x, p)), 4 + 12 * std::log(2.0));
  EXPECT_DOUBLE_EQ(mixed(math::pow(p, x)), 3 + 6 * std::log(3.0));
  EXPECT_EQ(mixed(math::max(x, p) * x), 1);
  // A parameter of 0 still has its derivative.
  EXPECT_EQ(mixed(math::exp(zero * x)), 1);
  EXPECT_EQ(mixed(math::pow(x, zero)), 0.5);
}

TEST(Duals, TakeAnInnerOneInVectorsAndChoices) {
  const Dual<double> p(3, 1);
  const Dual<Dual<double>> x(Dual<double>(2, 1), 1);
  const auto w = p * WVector<Dual<Dual<double>>>{{x}} + WVector<Dual<double>>{{p}};
  EXPECT_EQ(w[0].value.derivatives[0], 2 + 3 + 1);
  EXPECT_EQ(w[0].derivatives[0].derivatives[0], 1);
  const auto field = make_field(point_space<double>(), x);
  EXPECT_VALUES(scalars(materialize(where(field > 2, field, p))), {3, 1, 0, 0});
}

TEST(Duals, AreFieldValuesUnderHorizontalAndVerticalOperators) {
  const Box box(periodic_plane(1, 1, 2, 1), Levels(0, 1, 11));
  const auto x = noise<Dual<double>>(box, 1);
  const auto value = x.component(0), change = x.component(1);
  const auto spread = [](const auto& f) {
    return laplacian(f) + div_f2c(grad_c2f(f), closed_bottom, closed_top);
  };
  const auto found = evaluate(spread(x * x));
  EXPECT_LE(relative_error(copy(found.component(1)),
                           materialize(spread(materialize(2 * value * change)))),
            1e-14);
}

TEST(OperatorMatrix, OfDiffusionIsTheTextbookOne) {
  const Column column = column_space<double>(Levels(0, 3, 3));
  const auto matrix = materialize(operator_matrix(
      [](const auto& s) { return div_f2c(grad_c2f(s, bottom(SetValue(5)), top(SetGradient(1)))); },
      column));
  EXPECT_VALUES(scalars(matrix), {0, 1, 1, -3, -2, -1, 1, 1, 0});
}

TEST(OperatorMatrix, ActsAsItsOperatorWithItsConditions) {
  const Column column = stretched();
  const auto w = noise<WVector<double>>(column.faces(), 2);
  check_matrix(
      [](const auto& s) { return interp_c2f(s, extrapolated_bottom, top(SetGradient(2))); }, column,
      2);
  check_matrix(
      [](const auto& s) { return div_f2c(upward(s), extrapolated_bottom, top(SetValue(3))); },
      column.faces(), 4);
  check_matrix(
      [&](const auto& s) {
        return div_f2c(upwind3(w, s, one_sided_bottom, top(ThirdOrderOneSided{})), closed_bottom,
                       closed_top);
      },
      column, 5);
  // Drag: the flux at the ground follows the lowest value.
  check_matrix(
      [](const auto& s) { return div_f2c(grad_c2f(s), bottom(SetValue(0.3 * s)), closed_top); },
      column, 3);
}

TEST(ColumnJacobian, IsTheDerivativeOfANonlinearTendency) {
  for (const int levels : {2, 19, 70}) {
    const Column column = stretched(levels);
    const auto y = materialize(noise<double>(column, 1) + 2), v = noise<double>(column, 2);
    const auto matrix = evaluate(column_jacobian(
        [](const auto& s) {
          return div_f2c(interp_c2f(s * s) * grad_c2f(s), closed_bottom, closed_top) - exp(s);
        },
        y));
    const auto by_hand =
        div_f2c(interp_c2f(2 * y * v) * grad_c2f(y) + interp_c2f(y * y) * grad_c2f(v),
                closed_bottom, closed_top) -
        exp(y) * v;
    EXPECT_LE(relative_error(materialize(multiply(matrix, v)), materialize(by_hand)), 1e-14);
  }
}

// A diagonal matrix has one direction, as this parameter has.
TEST(ColumnJacobian, KeepsAParameterApartFromAPlainVariable) {
  const Dual<double> p(3, 1);
  const auto matrix = materialize(
      column_jacobian([&](const auto& s) { return p * s * s; }, make_field(stretched(2), 5)));
  EXPECT_VALUES(scalars(matrix), {30, 30, 10, 10, 30, 30, 10, 10});
}

TEST(ColumnJacobian, RefusesALevelThatActsFarAway) {
  const auto y = make_field(stretched(), 1);
  EXPECT_ERROR(column_jacobian([](const auto& s) { return s * level(s, 3); }, y), "level 3",
               "not a band");
}

}  // namespace
}  // namespace gnomon::test
