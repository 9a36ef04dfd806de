// The two limiters that keep mass: borrowing along a column, and clipping within an element.
#include "support/columns.hpp"

namespace gnomon::test {
namespace {

TEST(MassBorrowing, FillsFromBelowThenFromAboveAndKeepsTheMass) {
  const Column centres = column_space<double>(Levels::from_faces({0, 1, 2, 4, 5}));
  const auto rho = profile(centres, {2, 1, 1, 1});
  const auto borrowed = [&](const Values& q, double floor) {
    return scalars(on_both_schedules([&] {
      auto field = profile(centres, q);
      borrow_mass(field, rho, floor);
      return field;
    }));
  };
  EXPECT_VALUES(borrowed({1, 5, -1, 3}, 0), {1, 3, 0, 3});
  EXPECT_VALUES(borrowed({-1, 1, 2, 3}, 0), {0, 0, 1.5, 3});
  EXPECT_VALUES(borrowed({0, 2, 2, 3}, 1), {1, 1, 1.5, 3});
  EXPECT_VALUES(borrowed({-4, 1, 0, 1}, 0), {-1, -1, -1, -1});
  const DeviceNumber<double> one;
  assign_min(one, rho);
  EXPECT_VALUES(scalars(on_both_schedules([&] {
                  auto field = profile(centres, {0, 2, 2, 3});
                  borrow_mass(field, rho, one);
                  return field;
                })),
                {1, 1, 1.5, 3});

  const Air air(Sphere(CubedSphere(1, 1)), Levels(0, 1, 70, Stretching::tanh(0.004)), Depth::deep);
  const auto density = materialize(2 + noise<double>(air, 1));
  const auto start = materialize(noise<Array<double, 2>>(air, 2) + Array<double, 2>{{0.6, 0.7}});
  const auto q = on_both_schedules([&] {
    auto field = copy(start);
    borrow_mass(field, density);
    return field;
  });
  EXPECT_EQ(min(q.component(0)), 0);
  EXPECT_EQ(min(q.component(1)), 0);
  EXPECT_LE(norm_linf(column_integral((q - start) * density)), 1e-15);
}

TEST(QuasiMonotoneLimiter, SpreadsTheExcessOverTheNodesWithRoom) {
  const Line line(Interval(0, 2, 1), Quadrature::gauss_lobatto(3));
  const auto rho = make_field(line, 2), tracer = make_field(line, [](auto p) { return p.x; });
  QuasiMonotoneLimiter limiter(tracer);
  EXPECT_ERROR(limiter.apply(tracer, rho), "compute_bounds before");
  limiter.compute_bounds(tracer, rho);
  // The weights are 1/3, 4/3 and 1/3, and the bounds 0 and 2.
  fill(tracer, [](auto p) { return p.x == 2 ? 3 : p.x; });
  limiter.apply(tracer, rho);
  EXPECT_VALUES(scalars(tracer), {0.2, 1.2, 2});
  fill(tracer, [](auto p) { return 4 + p.x; });
  limiter.apply(tracer, rho);
  EXPECT_VALUES(scalars(tracer), {5, 5, 5});
}

TEST(QuasiMonotoneLimiter, LeavesElementsOfOneNodeAsTheyAre) {
  const AnySphere cells(CubedSphere(1, 2), Quadrature::gauss(1));
  const auto rho = make_field(cells, 1), tracer = make_field(cells, 1);
  QuasiMonotoneLimiter limiter(tracer);
  limiter.compute_bounds(tracer, rho);
  tracer *= 2;
  limiter.apply(tracer, rho);
  EXPECT_EQ(error_against(tracer, 2), 0);
}

// Only the elements that touch the spike's element may hold values as high as the spike.
TEST(QuasiMonotoneLimiter, TakesBoundsFromEveryElementThatSharesAVertex) {
  const Sphere sphere(CubedSphere(1, 3));
  const auto rho = make_field(sphere, 1), tracer = similar(rho);
  QuasiMonotoneLimiter limiter(tracer);
  for (Index spike = 0; spike < sphere.element_count(); ++spike) {
    const HostMirror<double, Sphere> host(sphere);
    for (int n = 0; n < 16; ++n) host.set(n % 4, n / 4, spike, 1);
    host.copy_to(tracer);
    limiter.compute_bounds(tracer, rho);
    dss(tracer);
    const auto touched = host_mirror(tracer);
    for (std::size_t k = 0; k < host.view().size(); ++k)
      host.view().data()[k] = k % 16 == 0 ? 0.9 : 0;
    host.copy_to(tracer);
    limiter.apply(tracer, rho);
    host.copy_from(tracer);
    for (Index e = 0; e < sphere.element_count(); ++e) {
      const bool touches =
          touched(0, 0, e) + touched(3, 0, e) + touched(0, 3, e) + touched(3, 3, e) > 0;
      ASSERT_EQ(host(0, 0, e) == 0.9, touches) << spike << " and " << e;
    }
  }
}

TEST(QuasiMonotoneLimiter, KeepsBoundsAndMassOnEachLevelOverTerrain) {
  const Plane plane = periodic_plane(1, 1, 4, 3);
  const HillyBox box(plane, Levels(0, 1, 5), linear_terrain(0.4 * noise<double>(plane, 1)));
  const auto rho = materialize(2 + noise<double>(box, 2));
  const auto tracers = materialize(rho * noise<Array<double, 2>>(box, 3));
  QuasiMonotoneLimiter limiter(tracers);
  limiter.compute_bounds(tracers, rho);
  tracers *= 1.8;
  const auto before = copy(tracers);
  limiter.apply(tracers, rho);
  EXPECT_LE(norm_linf(tracers.component(1) / rho), 1 + 1e-15);
  for (int k = 0; k < 5; ++k) {
    EXPECT_LE(norm(sum((tracers - before) * (abs(height(box) - level(height(box), k)) < 1e-9))),
              1e-16);
  }
}

TEST(QuasiMonotoneLimiter, TreatsEachOfAPacksLevelsAsItWouldAlone) {
  const Plane plane = periodic_plane(1, 1, 4, 3);
  for (const int cells : {6, 21}) {
    const Box box(plane, Levels(0, 1, cells));
    const auto rho = materialize(2 + noise<double>(box, 1)),
               start = materialize(rho * noise<double>(box, 2));
    // Some levels stay within their bounds.
    const auto after = materialize(start * (1 + sin(9 * height(box))));
    const auto limited = [](const auto& before, const auto& tracer, const auto& density) {
      QuasiMonotoneLimiter limiter(before);
      limiter.compute_bounds(before, density);
      auto result = copy(tracer);
      limiter.apply(result, density);
      return result;
    };
    const auto whole = on_both_schedules([&] { return limited(start, after, rho); });
    for (int k = 0; k < cells; ++k) {
      const auto alone = [&](const auto& x) { return materialize(on_horizontal(level(x, k))); };
      EXPECT_LE(relative_error(alone(whole), limited(alone(start), alone(after), alone(rho))),
                1e-14)
          << cells << ' ' << k;
    }
  }
}

}  // namespace
}  // namespace gnomon::test
