// Masks, on spaces with levels and on their surfaces.
#include <gnomon/operators/vertical/scans.hpp>

#include "support/columns.hpp"

namespace gnomon::test {
namespace {

struct CountLevels {
  ExtrudedAccessor<double> out;
  KOKKOS_FUNCTION void operator()(int level, int i, int j, Index element) const {
    out.set(level, i, j, element, level + 1);
  }
};

TEST(Mask, MaskedColumnsAreNeitherWrittenNorCounted) {
  const Plane cells(Rectangle(Interval(0, 4, 4), Interval(0, 1, 1)), Quadrature::gauss(1));
  const auto x = member<0>(coordinates(cells));
  const Box land(cells, Levels(-10, 0, 10), column_mask(x > 1 && x < 3));
  const auto masked = make_field(Box(cells, land.levels()), 9);
  const Field<double, Box> f(land, masked.view(), "f");
  for (const Schedule chosen : {Schedule::cpu, Schedule::gpu}) {
    const ScheduleScope scope(chosen);
    fill(f, [](auto p) { return p.x; });
    assign_dss(f, 2 * interp_f2c(interp_c2f(copy(f), extrapolated_bottom, extrapolated_top)));
    EXPECT_EQ(sum(f), 80);
    EXPECT_EQ(mean(f), 4);
    EXPECT_EQ(min(f), 3);
    EXPECT_EQ(max(f), 5);
    EXPECT_EQ(max(level(f, 2)), 5);
    EXPECT_EQ(sum(column_integral(f)), 80);
    EXPECT_EQ(sum(on_horizontal(level(15 / (f * (f != 9)), 0))), 8);
    for_each_node("count", land, CountLevels{device_view(f)});
    column_scan(f, detail::lazy::Add{}, 0, f);
    EXPECT_EQ(max(f), 55);
    assign(level(f, 0), 0);
    EXPECT_EQ(sum(masked == 9), 20);
  }
  EXPECT_EQ(host_mirror(similar(f))(5, 0, 0, 0), 0);
  EXPECT_ERROR(grad(f), "grad: \"f\" is on a space with a mask");
  EXPECT_ERROR(f + masked, "2 of 4 columns masked");
}

// Four unit columns, at x = 0.5 to 3.5. The middle two are land, with 5 over a depth of 1.
class Coast : public testing::TestWithParam<Schedule> {
 protected:
  using Surface = Field<double, Plane>;

  Plane where_x(double from, double to) const {
    return m_cells.with_mask(column_mask(m_x > from && m_x < to));
  }

  const ScheduleScope m_scope{GetParam()};
  const Plane m_cells{Rectangle(Interval(0, 4, 4), Interval(0, 1, 1)), Quadrature::gauss(2)};
  const Surface m_x = make_field(
      m_cells, [](auto p) { return std::floor(p.x) + 0.5; }, "x");
  const Box m_land{m_cells, Levels(0, 1, 4), column_mask(m_x > 1 && m_x < 3)};
  const Field<double, Box> m_soil = make_field(m_land, 5, "soil");
  const Surface m_total = column_integral(m_soil);
};

INSTANTIATE_TEST_SUITE_P(Mask, Coast, testing::Values(Schedule::cpu, Schedule::gpu));

struct Lowest {
  template <class Grid, class F>
  GNOMON_INLINE double operator()(int i, int j, Index element, const Grid&, const F& f) const {
    return f(0, i, j, element);
  }
};

struct SetSeven {
  Accessor<double> out;
  GNOMON_INLINE void operator()(int i, int j, Index element) const { out.set(i, j, element, 7); }
};

TEST_P(Coast, EveryWayToTheSurfaceKeepsTheMask) {
  const auto expect_five = [](const Surface& surface) {
    EXPECT_DOUBLE_EQ(mean(surface), 5) << surface.name();
    EXPECT_DOUBLE_EQ(min(surface), 5) << surface.name();
    EXPECT_DOUBLE_EQ(sum(surface), 10) << surface.name();
  };
  expect_five(m_total);
  expect_five(copy(m_total));
  expect_five(materialize(on_horizontal(top_level(m_soil)), "top"));
  expect_five(materialize(column_kernel(m_land, Lowest{}, m_soil), "lowest"));
  expect_five(make_field(m_land.horizontal(), 5, "constant"));
  expect_five(make_field(
      m_land.horizontal(), [](auto) { return 5.0; }, "function"));
  expect_five(AnyField(m_total).as<Surface>());
  expect_five(space_cast<Plane>(space_cast<SpectralSpace<double, 2, NoMesh>>(m_total)));
  EXPECT_DOUBLE_EQ(mean(on_horizontal(bottom_level(m_soil))), 5);
  EXPECT_EQ(m_land.horizontal(), where_x(1, 3));
  EXPECT_NE(m_land.horizontal(), m_cells);
  EXPECT_EQ(m_land.without_mask(), Box(m_cells, m_land.levels()));
  EXPECT_EQ(m_land, Box(where_x(1, 3), m_land.levels()));
  EXPECT_EQ(where_x(0, 3).with_mask(column_mask(m_x > 1)), where_x(1, 3));
  EXPECT_EQ(where_x(0, 4), m_cells);
}

TEST_P(Coast, AnExpressionTakesTheMaskOfAnyOperand) {
  EXPECT_DOUBLE_EQ(mean(m_x + m_total), 7);
  EXPECT_DOUBLE_EQ(mean(m_total + m_x), 7);
  EXPECT_DOUBLE_EQ(max(m_x / m_total), 0.5);
  EXPECT_DOUBLE_EQ(min(materialize(m_x + m_total)), 6.5);
  EXPECT_TRUE(all(m_total > 1));
  EXPECT_ERROR(grad(m_x + m_total), "is on a space with a mask");
}

TEST_P(Coast, MaskedValuesFillEachOthersGaps) {
  const Surface sea = make_field(m_cells.with_mask(column_mask(m_x < 1 || m_x > 3)), 1, "sea");
  EXPECT_DOUBLE_EQ(mean(m_total + sea), 3);
  EXPECT_DOUBLE_EQ(mean(where(m_x > 1 && m_x < 3, m_total, sea)), 3);
  EXPECT_DOUBLE_EQ(mean(where(m_x > 1 && m_x < 3, m_total, m_x)), 3.5);

  const Surface west = make_field(where_x(0, 2), 1, "west");
  EXPECT_ERROR(mean(m_total + west), "have different masks");
  EXPECT_ERROR(materialize(m_total + west), "have different masks");
  const Surface everywhere(m_cells);
  assign(everywhere, m_total + west);
  EXPECT_DOUBLE_EQ(sum(everywhere), 12);

  const auto air = make_field(m_land.without_mask(), 6, "air");
  EXPECT_ERROR(mean(bottom_level(air) - m_total), "Move the level with on_horizontal");
  EXPECT_DOUBLE_EQ(mean(on_horizontal(bottom_level(air)) - m_total), 1);
}

TEST_P(Coast, AnExpressionJoinsAnotherMaskOnlyIfItsFieldWould) {
  const Surface sea = make_field(m_cells.with_mask(column_mask(m_x < 1 || m_x > 3)), 1, "sea");
  EXPECT_DOUBLE_EQ(sum(m_x * m_total / 5 + abs(-sea * (sea + 2))), 4 + 6);
  EXPECT_ERROR((m_x - m_total) + (m_x - sea), "may not be 0 outside", "materialize");
  EXPECT_ERROR(sea + exp(m_total), "may not be 0 outside");
  EXPECT_DOUBLE_EQ(sum(materialize(m_x - m_total) + materialize(m_x - sea)), 8 - 10 - 2);
}

TEST_P(Coast, AConstantNeitherFillsGapsNorKeepsThem) {
  EXPECT_ERROR(min(where(m_x > 2, m_total, 100)), "not clear which columns count");
  const Surface east = similar(m_total);
  assign(east, where(m_x > 2, m_total, 100));
  EXPECT_EQ(min(east), 5);
  EXPECT_EQ(min(where(m_total > 2, m_total, 100)), 5);
  EXPECT_EQ(min(m_total + where(m_x > 2, m_total, 100)), 10);
}

TEST_P(Coast, WhatWouldLoseAMaskOrFillItsGapsIsRefused) {
  const Surface whole = make_field(m_cells, 1, "whole");
  EXPECT_ERROR(column_integral(whole, m_soil), "\"whole\" (no mask)", "horizontal()");
  EXPECT_ERROR(change_precision(m_total, m_cells), "different masks");

  Equations<Surface> growth;
  growth.tendency = [](const Surface& rate, const Surface&) { assign(rate, 1); };
  EXPECT_ERROR(TimeStepper(Scheme::ssp33, growth, m_total).step(whole, 0, 1), "different masks");
  const auto same = [](const Surface& result, const Surface& v) { assign(result, v); };
  EXPECT_ERROR(Gmres(m_total).solve(whole, same, whole), "different masks");

  const Plane shared(m_cells.mesh(), Quadrature::gauss_lobatto(2));
  const Surface first = make_field(shared, 1);
  const Surface second =
      make_field(shared.with_mask(column_mask(member<0>(coordinates(shared)) > 1)), 1, "second");
  EXPECT_ERROR(dss(first, second), "\"second\" is on a space with a mask");
  EXPECT_ERROR(QuasiMonotoneLimiter(first).compute_bounds(second, first), "with a mask");
}

TEST_P(Coast, WritingASurfaceLeavesItsMaskedColumns) {
  const Surface whole = make_field(m_cells, 9), other = copy(whole);
  const Surface land(m_land.horizontal(), whole.view(), "land");
  const auto expect_on_land = [&](double value) {
    EXPECT_DOUBLE_EQ(sum(whole), 2 * 9 + 2 * value);
  };
  assign(tie(land, other), 10 / m_total, 1);
  expect_on_land(2);
  EXPECT_DOUBLE_EQ(sum(other), 4);
  fill(land, [](auto) { return 3.0; });
  expect_on_land(3);
  for_each_node("set", land.space(), SetSeven{device_view(land)}, land);
  expect_on_land(7);
  column_integral(land, make_field(m_land.without_mask(), 6));
  expect_on_land(6);
  column_integral(land, m_soil);
  expect_on_land(5);

  Equations<Surface> growth;
  growth.tendency = [](const Surface& rate, const Surface&, double) { assign(rate, 1); };
  TimeStepper(Scheme::ssp33, growth, land).advance(land, 0, 1, 0.5);
  EXPECT_NEAR(sum(whole), 2 * 9 + 2 * 6, 1e-13);
}

}  // namespace
}  // namespace gnomon::test
