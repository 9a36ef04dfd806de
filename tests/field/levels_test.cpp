// Fields with levels: their views, how they combine, and reductions.
#include "support/columns.hpp"
#include "support/tools.hpp"

namespace gnomon::test {
namespace {

Box small_box(int cells = 11) { return {periodic_plane(2, 3, 2, 3, 3), Levels(0, cells, cells)}; }
double label(const XYZPoint<double>& p) { return p.x + 10 * p.y + 100 * p.z; }

TEST(ExtrudedField, IsAViewWithTheLevelFirstAndMayWrapAPaddedOne) {
  const Box box = small_box();
  const Kokkos::View<double*****, Kokkos::LayoutLeft, MemorySpace> padded("padded", 16, 3, 3, 2, 6);
  const auto all = Kokkos::ALL;
  const Field<UVVector<double>, Box> u(
      box, Kokkos::subview(padded, std::make_pair(2, 13), all, all, all, all));
  const auto f = make_field(box, label);
  EXPECT_EQ(f.view().stride(0), 1);
  EXPECT_EQ(f.view().extent(0), 11);
  assign(u, as_vector<basis::UV>(f, -f));
  const auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), padded);
  EXPECT_EQ(host(2 + 10, 1, 2, 1, 4), -label(box.point(10, 1, 2, 4)));
  EXPECT_EQ(host(1, 1, 2, 1, 4), 0);
  EXPECT_EQ(host(13, 1, 2, 1, 4), 0);
  EXPECT_EQ(relative_error(u.component(0), f), 0);
  EXPECT_ERROR((Field<UVVector<double>, Box>(box, padded)), "(16, 3, 3, 2, 6)",
               "(11, 3, 3, 2, 6): level");
}

TEST(ExtrudedField, LevelsColumnsAndComponentsShareItsMemory) {
  const Box box = small_box();
  const auto u = on_both_schedules([&] {
    auto field = make_field(box, UVVector<double>{{1, 2}}, "u");
    assign(level(field, 3).component(1), 7);
    assign(level(field, 4), 2 * level(field, 3));
    column(field, 1, 2, 5).component(1) += 100;
    assign(column(field, 0, 0, 0), column(field, 1, 2, 5));
    return field;
  });
  EXPECT_VALUES(scalars(column(u, 0, 0, 0).component(1)),
                {102, 102, 102, 107, 114, 102, 102, 102, 102, 102, 102});
  EXPECT_VALUES(scalars(column(u, 2, 2, 5).component(0)), {1, 1, 1, 1, 2, 1, 1, 1, 1, 1, 1});
  EXPECT_EQ(host_mirror(level(u, 4))(1, 1, 1)[1], 14);
  EXPECT_EQ(level(u, 3).view().data(), u.view().data() + 3);
  EXPECT_EQ(column(u, 1, 0, 0).view().data(), u.view().data() + 11);
  EXPECT_EQ(level(u, 3).component(1).name(), "u.v[level 3]");
  EXPECT_EQ(activity_of([&] { static_cast<void>(level(u, 1)); }).kernels.size(), 0);
  EXPECT_ERROR(level(u, 11), "no level 11", "centres are 0 to 10");
  EXPECT_ERROR(column(u, 3, 0, 0), "no node (3, 0)");
  EXPECT_ERROR(assign(u, u - level(u, 0)), "\"u\" shares memory", "\"u[level 0]\"");
  EXPECT_ERROR(assign(u, u - level(2 * u, 0)), "\"u\" is also read on other levels");
}

TEST(ExtrudedField, CombinesWithHorizontalValuesAndLevelsOfOtherSpaces) {
  const Box air = small_box(), soil(air.horizontal(), Levels(-3, 0, 2));
  const auto t = make_field(air, label), deep = make_field(soil, label);
  const auto x = make_field(air.horizontal(), [](auto p) { return p.x; });
  const auto contrast = on_horizontal(bottom_level(t)) - on_horizontal(top_level(deep + 0));
  EXPECT_LE(error_against(evaluate(contrast), 125), 1e-15);
  EXPECT_LE(
      error_against(evaluate(where(x > 0.7, exp(x), contrast) + t + member<0>(grad(x * x))),
                    [](auto p) { return (p.x > 0.7 ? std::exp(p.x) : 125) + label(p) + 2 * p.x; }),
      1e-15);
  assign(x, level(interp_f2c(interp_c2f(t)), 4));
  EXPECT_LE(error_against(x, [](auto p) { return label({p.x, p.y, 4.5}); }), 1e-15);
  assign(x, x + on_horizontal(level(t - x, 4)) + 1);
  EXPECT_LE(error_against(x, [](auto p) { return label({p.x, p.y, 4.5}) + 1; }), 1e-15);
  EXPECT_ERROR(t + deep, "different spaces", "11 cells", "2 cells");
}

TEST(Bundle, UpdatesCentresAndFacesInOneKernel) {
  for (const int cells : {1, 11, 64, 65}) {
    for (const Schedule chosen : {Schedule::cpu, Schedule::gpu}) {
      const ScheduleScope scope(chosen);
      const Box box = small_box(cells);
      const auto c = make_field(box, label), f = make_field(box.faces(), label);
      const auto y = copy(tie(c, f));
      const auto rate = tie(interp_f2c(exp(0 * f) * f), 2 * f);
      EXPECT_EQ(activity_of([&] { y += rate; }).kernels.size(), 1);
      EXPECT_LE(error_against(get<0>(y), [](auto p) { return 2 * label(p); }), 1e-15);
      EXPECT_LE(error_against(get<1>(y), [](auto p) { return 3 * label(p); }), 1e-15);
      // Each output's top level meets its own condition.
      assign(y, top_biased_f2c(f, top(SetValue(-1))), set_boundary(f, top(SetValue(-2))));
      EXPECT_EQ(max(top_level(get<0>(y))), -1);
      EXPECT_EQ(max(top_level(get<1>(y))), -2);
    }
  }
}

TEST(ExtrudedField, ReductionsCoverEveryChunkOfLevels) {
  const Box box = small_box(150);
  const auto f = make_field(box, label);
  for (const Schedule chosen : {Schedule::cpu, Schedule::gpu}) {
    const ScheduleScope scope(chosen);
    EXPECT_NEAR(mean(f), 1 + 15 + 7500, 1e-10);
    const auto lowest = locate_min(abs(f - 9951));
    EXPECT_EQ(lowest.value, 0);
    EXPECT_EQ(lowest.level, 99);
    EXPECT_EQ(label(lowest.point), 9951);
    // A tie goes to the first node, though its level comes in a later chunk.
    const auto tie = locate_max(f == 14950 || f == 50.5);
    EXPECT_EQ(label(tie.point), 14950);
  }
  EXPECT_TRUE(mentions(concatenate(f), {"ExtrudedSpace", "150 centres", "mean 7516"}));
}

TEST(FiniteCheck, NamesTheLevelAndTheHeight) {
  const Air air(Sphere(CubedSphere(1, 1)), Levels(0, 1000, 10));
  const Field<double, Air> f(air.faces(), "f");
  set_finite_check(true);
  EXPECT_ERROR(assign(f, 1 / (height(f.space()) - 700)), "wrote inf",
               "element 0, node (0, 0), level 7", "longitude -45, latitude -35.26", "height 700");
  set_finite_check(false);
}

// A GPU's thread takes several levels, and a column's last thread may have too few.
TEST(LevelsOnAGpu, AnUpdateInPlaceMeetsEachPointOnceOnCentresAndFaces) {
  const ScheduleScope scope(Schedule::gpu);
  for (const int levels : {1, 2, 3, 4, 5, 63, 64}) {
    const Box box(periodic_plane(1, 1, 1, 2, 3), Levels(0, 1, levels));
    const auto height = [](auto p) { return p.z; };
    const auto c = make_field(box, height), f = make_field(box.faces(), height);
    assign(tie(c, f), c + 1, f + 1);
    EXPECT_LE(error_against(c, [](auto p) { return p.z + 1; }), 1e-15) << levels;
    EXPECT_LE(error_against(f, [](auto p) { return p.z + 1; }), 1e-15) << levels;
  }
}

}  // namespace
}  // namespace gnomon::test
