// `assign`: its outputs, its operands and its limits.
#include "support/fields.hpp"
#include "support/tools.hpp"

namespace gnomon::test {
namespace {

TEST(Assign, WritesSeveralOutputsInOneKernelFromTheOldValues) {
  for (const Schedule chosen : {Schedule::cpu, Schedule::gpu}) {
    const ScheduleScope scope(chosen);
    const Sphere sphere(CubedSphere(1, 2));
    const auto a = make_field(sphere, 1, "a"), b = make_field(sphere, 2, "b");
    EXPECT_EQ(activity_of([&] { assign(tie(a, b), b, a + 10); }).kernels,
              std::vector<std::string>{"gnomon::assign::a"});
    EXPECT_EQ(error_against(a, 2), 0);
    EXPECT_EQ(error_against(b, 11), 0);
  }
}

TEST(Assign, ADerivativeMayOverwriteItsArgument) {
  const auto f = make_field(Sphere(CubedSphere(1, 2)), smooth_scalar);
  const auto in_place = on_both_schedules([&] {
    auto g = copy(f);
    assign(g, laplacian(g));
    return g;
  });
  EXPECT_EQ(relative_error(in_place, materialize(laplacian(f))), 0);
}

TEST(Assign, AnExpressionIsLazyAndKeepsItsFieldsAlive) {
  const Sphere sphere(CubedSphere(1, 1));
  const auto a = make_field(sphere, 1);
  const auto total = [&] { return a + make_field(sphere, 10); }();
  a *= 5;
  EXPECT_EQ(error_against(evaluate(total), 15), 0);
}

TEST(Assign, AVectorGainsTheAxesThatItLacks) {
  const Sphere sphere(CubedSphere(1, 1));
  const auto u = make_field(sphere, UVWVector<double>{{1, 2, 3}});
  assign(u, 2 * project<basis::V>(u));
  EXPECT_EQ(error_against(u, UVWVector<double>{{0, 4, 0}}), 0);
}

TEST(Bundle, UpdatesAllItsMembersInOneKernel) {
  const Sphere sphere(CubedSphere(1, 1));
  const auto y = tie(make_field(sphere, 1, "h"), make_field(sphere, UVVector<double>{{2, 3}}, "u"));
  const auto rate = copy(y, "rate");
  EXPECT_EQ(activity_of([&] { y += 0.5 * rate; }).kernels.size(), 1);
  const auto& [h, u] = y;
  EXPECT_EQ(error_against(h, 1.5), 0);
  EXPECT_EQ(error_against(u, UVVector<double>{{3, 4.5}}), 0);
  EXPECT_EQ(get<1>(rate).name(), "rate.u");
  assign(y, 0);
  EXPECT_EQ(norm_linf(u), 0);
}

TEST(Assign, RefusesFieldsOnDifferentSpacesByName) {
  const auto coarse = make_field(Sphere(CubedSphere(1, 1)), 1, "coarse");
  const auto fine = make_field(Sphere(CubedSphere(1, 2)), 1, "fine");
  EXPECT_ERROR(2 * coarse + fine, "+: \"coarse\" and \"fine\"", "6 x 1 x 1", "6 x 2 x 2");
  EXPECT_ERROR(assign(coarse, fine), "assign: \"coarse\" and \"fine\"");
  EXPECT_ERROR(assign(tie(coarse, fine), 1, 2), "assign:", "\"coarse\"", "\"fine\"");
}

TEST(Assign, ReachesEachNodeOnceOnMoreElementsThanAGridAxisHolds) {
  const SpectralSpace<float, 2, Interval> line(Interval(0, 1, 70000));
  const auto counted = on_both_schedules([&] {
    auto f = make_field(line, 0);
    f += 1;
    f += 1 + 0 * member<0>(grad(f));
    return f;
  });
  EXPECT_EQ(error_against(counted, 2), 0);
}

template <std::size_t... I, class F>
auto sum_of(std::index_sequence<I...>, const std::vector<F>& fields) {
  return (... + fields[I]);
}

struct LargeTable {
  double values[1024];
  KOKKOS_FUNCTION double operator()(double x) const { return values[static_cast<int>(x)]; }
};

TEST(Assign, TakesAHundredFieldsOrAFunctorOfEightKilobytes) {
  const SpectralSpace<double, 2, Interval> line(Interval(0, 1, 3));
  std::vector<decltype(make_field(line, 0))> fields;
  for (int k = 1; k <= 100; ++k) fields.push_back(make_field(line, k));
  EXPECT_EQ(error_against(evaluate(sum_of(std::make_index_sequence<100>{}, fields)), 5050), 0);
  LargeTable table{};
  table.values[1000] = 42;
  EXPECT_EQ(error_against(evaluate(pointwise(table, 10 * fields.back())), 42), 0);
}

}  // namespace
}  // namespace gnomon::test
