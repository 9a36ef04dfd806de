// Sums, norms, extrema and watches, on both schedules.
#include "support/columns.hpp"

namespace gnomon::test {
namespace {

class Reduce : public testing::TestWithParam<Schedule> {
 protected:
  const ScheduleScope m_scope{GetParam()};
  const Plane m_plane{Rectangle(Interval(0, 2, 5), Interval(0, 3, 7)),
                      Quadrature::gauss_lobatto(3)};
  const Field<double, Plane> m_xy = make_field(m_plane, [](auto p) { return p.x * p.y; });
};
INSTANTIATE_TEST_SUITE_P(, Reduce, testing::Values(Schedule::cpu, Schedule::gpu),
                         [](auto test) { return test.param == Schedule::cpu ? "cpu" : "gpu"; });

TEST_P(Reduce, SumsMeansAndNormsAreIntegrals) {
  EXPECT_NEAR(sum(m_xy), 9, 1e-14);
  EXPECT_NEAR(mean(m_xy), 1.5, 1e-15);
  EXPECT_NEAR(norm_l1(-m_xy), 9, 1e-14);
  EXPECT_NEAR(norm_l2(m_xy), std::sqrt(24.0), 1e-14);
  EXPECT_NEAR(sum(m_xy >= 0), 6, 1e-14);
  const UVVector<double> slope = mean(grad(m_xy));
  EXPECT_NEAR(slope[0], 1.5, 1e-14);
  EXPECT_NEAR(slope[1], 1, 1e-14);
  EXPECT_NEAR(norm_linf(grad(m_xy)), std::sqrt(13.0), 1e-13);
}

TEST_P(Reduce, ExtremaComeWithTheirPlace) {
  const auto highest = locate_max(m_xy);
  EXPECT_EQ(highest.value, 6);
  EXPECT_EQ(highest.point.x, 2);
  EXPECT_EQ(highest.point.y, 3);
  const auto mirror = host_mirror(m_xy);
  mirror.set(1, 2, 20, -4);
  mirror.set(2, 2, 20, -4);
  mirror.set(0, 0, 30, -4);
  mirror.copy_to(m_xy);
  const auto lowest = locate_min(m_xy);
  EXPECT_EQ(std::tuple(lowest.value, lowest.i, lowest.j, lowest.element),
            std::tuple(-4.0, 1, 2, Index{20}));
  EXPECT_TRUE(any(m_xy < -3));
  EXPECT_FALSE(all(m_xy < 6));
}

TEST_P(Reduce, ANaNIsNeverHidden) {
  const auto mirror = host_mirror(m_xy);
  mirror.set(1, 1, 17, std::nan(""));
  mirror.copy_to(m_xy);
  EXPECT_TRUE(std::isnan(sum(m_xy)));
  EXPECT_TRUE(std::isnan(min(m_xy)));
  EXPECT_EQ(locate_max(m_xy).element, 17);
}

// Few distinct values, so that threads, chunks of levels and elements all have ties to settle.
TEST_P(Reduce, TheFirstExtremumAndTheSumAreRightForAnyShapeAndMask) {
  std::mt19937 random(3);
  const std::tuple<int, int, int> shapes[] = {{2, 1, 1100}, {2, 5, 40}, {3, 33, 3},
                                              {4, 63, 2},   {5, 70, 2}, {9, 3, 2}};
  for (const auto& [nq, levels, across] : shapes) {
    const Plane plane = periodic_plane(across, 1, across, 1, nq);
    const auto x = make_field(plane, [](auto p) { return p.x; });
    const Box box(plane, Levels(0, levels, levels), column_mask(x > 1.1));
    const HostMirror<double, Box> mirror(box);
    const auto weights = Quadrature::gauss_lobatto(nq).weights();
    double greatest = -1, integral = 0;
    std::tuple<Index, int, int, int> first;
    for (Index element = 0; element < across; ++element) {
      for (int point = 0; point < nq * nq * levels; ++point) {
        const int level = point % levels, i = point / levels % nq, j = point / levels / nq;
        const bool is_active = plane.point(i, j, element).x > 1.1;
        const double value = is_active ? static_cast<double>(random() % 20) : 99;
        mirror.set(level, i, j, element, value);
        if (!is_active) continue;
        integral += value * weights[i] * weights[j] / 4;
        if (value <= greatest) continue;
        greatest = value;
        first = {element, j, i, level};
      }
    }
    const Field<double, Box> f(box);
    mirror.copy_to(f);
    const auto found = locate_max(f);
    EXPECT_EQ(found.value, greatest) << nq;
    EXPECT_EQ(std::tuple(found.element, found.j, found.i, found.level), first) << nq;
    EXPECT_NEAR(sum(f) / integral, 1, 1e-13) << nq;
  }
}

TEST_P(Reduce, ARunningSumTotalsWeightedIntegrals) {
  const RunningSum<double, Plane> total(m_plane);
  EXPECT_EQ(total.value(), 0);
  total.add(2, m_xy);
  EXPECT_NEAR(total.value(), 18, 1e-13);
  total.add(-0.5, make_field(m_plane, 1));
  EXPECT_NEAR(total.value(), 15, 1e-13);
  EXPECT_ERROR(total.add(1, make_field(periodic_plane(1, 1, 2, 2), 1, "other")), "RunningSum",
               "other");
  EXPECT_NEAR(total.value(), 15, 1e-13);
}

TEST_P(Reduce, AWatchNamesTheFirstStepAndItsFirstNode) {
  const Watch watch(m_plane);
  watch.look(0, m_xy > 7);
  EXPECT_FALSE(watch.first());
  // Past 2^24, and at the last node alone. Later sightings, at earlier nodes, do not replace it.
  watch.look(16777217, m_xy > 5.99);
  watch.look(16777218, m_xy > -1);
  const Sighting<Plane> seen = watch.first().value_or(Sighting<Plane>{});
  EXPECT_EQ(std::tuple(seen.step, seen.node.point.x, seen.node.point.y),
            std::tuple(Index{16777217}, 2.0, 3.0));
  EXPECT_ERROR(watch.look(-1, m_xy > 7), "no step -1");
  EXPECT_ERROR(watch.look(1, make_field(periodic_plane(1, 1, 2, 2), 1) > 7), "Watch");
}

TEST_P(Reduce, AWatchOnLevelsNamesTheLowestPointThatTheMaskLeaves) {
  const auto east = column_mask(make_field(m_plane, [](auto p) { return p.x; }) > 1.9);
  const ExtrudedSpace air(m_plane.with_mask(east), Levels(0, 70, 70));
  const auto z = make_field(air.faces(), [](auto p) { return p.z; });
  const Watch watch(z.space());
  watch.look(3, z > 70.5);
  EXPECT_FALSE(watch.first());
  watch.look(4, z > 67.5);
  watch.look(5, z > 0.5);
  const auto seen = watch.first();
  ASSERT_TRUE(seen);
  EXPECT_EQ(std::tuple(seen->step, seen->node.level), std::tuple(Index{4}, 68));
  EXPECT_GT(seen->node.point.x, 1.9);
  watch.clear();
  EXPECT_FALSE(watch.first());
}

TEST_P(Reduce, AnExtremumCanStayOnTheDevice) {
  const DeviceNumber<double> number;
  EXPECT_EQ(number.value(), 0);
  assign_max(number, m_xy);
  EXPECT_EQ(number.value(), 6);
  assign_min(number, 1 - m_xy);
  EXPECT_EQ(number.value(), -5);
  assign_min(number, sqrt(5.99 - m_xy));
  EXPECT_TRUE(std::isnan(number.value()));
}

TEST_P(Reduce, ElementsAreCombinedExactly) {
  const SpectralSpace<float, 1, Interval> line(Interval(0, 4, 4), Quadrature::gauss(1));
  const auto f = make_field(line, [](auto p) {
    return std::array{1e30, 1.0, -1e30, 2.0}[int(p.x)];
  });
  EXPECT_EQ(sum(f), 3);
  EXPECT_NEAR(norm_l2(f), std::sqrt(2.0) * 1e30, 1e23);  // its square is beyond float
}

TEST_P(Reduce, CoversMoreElementsThanAGridAxisHolds) {
  const auto ones = make_field(SpectralSpace<float, 2>(CubedSphere(1, 129)), 1);
  EXPECT_EQ(min(ones), 1);
  EXPECT_EQ(mean(ones), 1);
}

}  // namespace
}  // namespace gnomon::test
