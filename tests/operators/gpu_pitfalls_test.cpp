// Expressions that have failed on GPUs in ClimaCore, in both precisions and on both schedules. The
// suites Case1 and Case3 have the CTest labels case1 and case3.
#include "support/columns.hpp"
#include "support/tools.hpp"

namespace gnomon::test {
namespace {

template <class T>
void level_inside_a_stencil() {
  const SpectralSpace<T, 4, Rectangle> plane(
      Rectangle(Interval::periodic(0, 1, 10), Interval::periodic(0, 1, 10)));
  const ExtrudedSpace centres(plane, Levels(0, 1, 10));
  const auto a = make_field(
      centres.faces(), [](auto p) { return p.x + p.z; }, "a");
  const auto b = make_field(
      centres.faces(), [](auto p) { return p.y * p.z * p.z; }, "b");
  const auto c = make_field(
      centres, [](auto p) { return p.z; }, "c");
  const auto slope = [](auto p) { return WVector<double>{{2 * p.y * p.z}}; };
  const auto gradient = evaluate(grad_f2c(level(a, 3) + b));
  EXPECT_LE(error_against(gradient, slope), 20 * epsilon<T>);
  EXPECT_EQ(activity_of([&] { assign(gradient, grad_f2c(level(a, 3) + b)); }).kernels.size(), 1);
  // A product shows which level was read.
  EXPECT_LE(error_against(evaluate(grad_f2c(level(a, 3) * b)),
                          [&](auto p) { return slope(p) * (p.x + 0.3); }),
            20 * epsilon<T>);

  EXPECT_ERROR(level(c, 3) + b, "\"b\" and \"c[level 3]\" are on different spaces",
               "level 3 of the centres", "on_horizontal");
  EXPECT_LE(error_against(evaluate(grad_f2c(on_horizontal(level(c, 3)) * b)),
                          [&](auto p) { return slope(p) * 0.35; }),
            20 * epsilon<T>);
}

TEST(Case1, ALevelInsideAStencil) {
  level_inside_a_stencil<float>();
  level_inside_a_stencil<double>();
}

template <class T>
void field_as_a_boundary_value() {
  const SpectralSpace<T, 4> sphere(CubedSphere(6.37122e6, 1));
  const ExtrudedSpace air(sphere, Levels(0, 300, 3));
  const auto rho = make_field(air, 1), p = profile(air, {95000, 85000, 65000}),
             s = profile(air, {0, 1, 3});
  const auto u = make_field(air, [](auto at) { return UVVector<double>{{6, 8}} * (at.z / 50); });
  const auto surface_flux = make_field(sphere, 0.05);

  const auto depth =
      on_horizontal(level(height(air), 0)) - on_horizontal(level(height(air.faces()), 0));
  const auto above = max(85000 - interp_c2f(p), 0) / 10000;
  const auto k = 0.0044 * norm(on_horizontal(level(u, 0))) * depth * exp(-above * above);
  const auto flux = -interp_c2f(rho) * k * grad_c2f(s);
  const auto rate_with = [&](const auto& given) {
    return -div_f2c(flux, bottom(SetValue(given)), top(SetValue(0))) / rho;
  };
  static_assert(std::is_same_v<typename decltype(60.0 * rate_with(0.05))::value_type, T>);

  // K is 2.2 on the first inner face, and 2.2 / e on the second.
  const double upper = 2.2 * std::exp(-1.0) * 2e-4;
  const auto expected = profile(air, {7.2e-4, upper - 2.2e-4, -upper});
  EXPECT_NEAR(upper, 1.61867e-4, 1e-9);
  EXPECT_LE(relative_error(evaluate(rate_with(surface_flux)), expected), 10 * epsilon<T>);
  EXPECT_LE(relative_error(evaluate(rate_with(upward(0.005 * norm(level(u, 0)) * level(rho, 0)))),
                           expected),
            10 * epsilon<T>);
}

TEST(Case3, AFieldAsABoundaryValue) {
  field_as_a_boundary_value<float>();
  field_as_a_boundary_value<double>();
}

TEST(ManyColumns, EachPointIsReachedOnceOnMoreElementsThanAGridAxisHolds) {
  const auto columns = column_space<float>(Levels(0, 1, 3), 70000);
  const auto ones = make_field(columns.faces(), 1);
  const auto counted = on_both_schedules([&] {
    auto f = make_field(columns, 0);
    f += 1;
    f += interp_f2c(sqrt(ones));
    return f;
  });
  EXPECT_EQ(error_against(counted, 2), 0);
  const ExtrudedSpace land(SpectralSpace<float, 1>(CubedSphere(1, 129), Quadrature::gauss(1)),
                           Levels(-1, 0, 2));
  EXPECT_EQ(min(make_field(land, 1)), 1);
}

struct Hungry {
  KOKKOS_FUNCTION double operator()(double x) const {
    double powers[48];
    powers[0] = x;
    for (int k = 1; k < 48; ++k) powers[k] = powers[k - 1] * x;
    double total = 0;
    for (int k = 0; k < 48; ++k) total += powers[k] * powers[47 - k];
    return total;
  }
};

TEST(ManyColumns, ASumOverARegisterHungryExpressionLaunches) {
  const auto ones = make_field(Box(periodic_plane(1, 1, 1, 1, 16), Levels(0, 1, 40)).faces(), 1);
  for (const Schedule chosen : {Schedule::cpu, Schedule::gpu}) {
    const ScheduleScope scope(chosen);
    EXPECT_NEAR(sum(interp_f2c(pointwise(Hungry{}, ones))), 48, 1e-12);
  }
}

}  // namespace
}  // namespace gnomon::test
