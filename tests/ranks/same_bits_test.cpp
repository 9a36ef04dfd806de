// DSS, limiters and reductions give each rank the bits that one process alone gets.
#include "spread.hpp"

namespace gnomon::test {
namespace {

template <class Space>
void check_dss_and_reductions(const typename Space::Mesh& mesh, int nq,
                              const Communicator& comm = world()) {
  using T = typename Space::Real;
  const Quadrature nodes = Quadrature::gauss_lobatto(nq);
  const Space whole(mesh, nodes), space(mesh, nodes, comm);
  SCOPED_TRACE(concatenate(whole));
  for (const Schedule schedule : {Schedule::cpu, Schedule::gpu}) {
    if (schedule == Schedule::cpu && (backend() == "CUDA" || backend() == "HIP")) continue;
    const ScheduleScope scope(schedule);
    const auto expected = noise<Flow<T>>(whole, 1), found = spread_over(space, expected);
    const auto h = found.template member<0>(), all_h = expected.template member<0>();
    EXPECT_EQ(sum(h), sum(all_h));
    const auto over_time = [](const auto& f) {
      using F = std::decay_t<decltype(f)>;
      const RunningSum<typename F::value_type, typename F::space_type> total(f.space());
      for (const double dt : {0.1, 0.7}) total.add(dt, f);
      return total.value();
    };
    EXPECT_EQ(over_time(h), over_time(all_h));
    EXPECT_EQ(norm_l2(found), norm_l2(expected));
    EXPECT_EQ(min(h), min(all_h));
    const auto sighting = [](const auto& f) {
      const Watch watch(f.space());
      for (Index step = 0; step < 3; ++step)
        watch.look(step, f > 1.1 - 0.15 * static_cast<double>(step));
      const auto seen = watch.first().value_or(Sighting<Space>{-1, {}});
      return std::tuple(seen.step, seen.node.element, seen.node.i, seen.node.j);
    };
    EXPECT_EQ(sighting(h), sighting(all_h));
    dss(expected);
    dss(found);
    EXPECT_TRUE(same_bits(found, expected));
    // The copies of a point now tie, and may be on different ranks.
    const auto peak = locate_max(h), all_peak = locate_max(all_h);
    EXPECT_EQ(std::tuple(peak.value, peak.element, peak.i, peak.j),
              std::tuple(all_peak.value, all_peak.element, all_peak.i, all_peak.j));
  }
}

TEST(Ranks, DssAndReductionsOnEveryMesh) {
  for (const int nq : {2, 3, 5}) {
    for (const Index size : {1, 2, 9}) {
      check_dss_and_reductions<AnySphere>(CubedSphere(1, size), nq);
      check_dss_and_reductions<Plane>(
          Rectangle(Interval::periodic(0, 1, size), Interval::periodic(0, 1, 2)), nq);
      check_dss_and_reductions<Plane>(Rectangle(Interval(0, 1, 3), Interval::periodic(0, 1, size)),
                                      nq);
      check_dss_and_reductions<Line>(Interval::periodic(0, 1, size), nq);
    }
  }
}

TEST(Ranks, ASpaceTakesTheCallersCommunicator) {
  MPI_Comm half = MPI_COMM_NULL;
  MPI_Comm_split(MPI_COMM_WORLD, world().rank() % 2, -world().rank(), &half);
  // A receive of the caller's must not catch a message of the library's.
  MPI_Request request = MPI_REQUEST_NULL;
  int unused = 0, done = 0;
  MPI_Irecv(&unused, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, half, &request);
  check_dss_and_reductions<AnySphere>(CubedSphere(1, 3 + world().rank() % 2), 3, half);
  MPI_Test(&request, &done, MPI_STATUS_IGNORE);
  EXPECT_EQ(done, 0);
  MPI_Cancel(&request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);

  const AnySphere sphere(CubedSphere(1, 2), Quadrature::gauss_lobatto(3), half,
                         AreaCorrection::bubble);
  MPI_Comm_free(&half);
  EXPECT_NEAR(sum(make_field(sphere, 1)), 4 * math::pi, 1e-14);
}

TEST(Ranks, GmresTakesTheSamePath) {
  const auto solve_on = [](const Communicator& comm) {
    const AnySphere sphere(CubedSphere(1, 3), Quadrature::gauss_lobatto(3), comm);
    auto rhs = make_field(sphere, smooth_scalar), x = similar(rhs);
    const auto helmholtz = [](const auto& result, const auto& v) {
      assign_dss(result, v - 0.1 * laplacian(v));
    };
    dss(rhs);
    EXPECT_GT(Gmres(x).solve(x, helmholtz, rhs).iterations, 3);
    return x;
  };
  EXPECT_TRUE(same_bits(solve_on(world()), solve_on({})));
}

// Tracers carried over mountains: horizontal and vertical fluxes, a limiter, and DSS.
template <class T>
auto carry_tracers(const Communicator& comm) {
  using Air = ExtrudedSpace<SpectralSpace<T, 4>, Sloped>;
  using Point = typename Air::Point;
  const SpectralSpace<T, 4> sphere(CubedSphere(10, 3), comm);
  const Air air(sphere, Levels(0, 2, 5), Depth::deep,
                linear_terrain(make_field(sphere, smooth_scalar) * 0.1));
  const auto rho = make_field(
      air, [](Point p) { return std::exp(-p.z); }, "rho");
  const auto rho_q = make_field(
      air, [](Point p) { return std::exp(-p.z) * (p.lon + 40 * p.z > p.lat ? 1 : 0); }, "rho_q");
  const auto u = make_field(air, [](Point p) { return smooth_vector({p.lon, p.lat}); });
  const auto w = make_field(air.faces(), [](Point p) { return WVector<double>{{p.lat / 90}}; });
  const auto next = tie(similar(rho), similar(rho));
  QuasiMonotoneLimiter limiter(rho_q);
  const auto stepped = [&](const auto& x) {
    return x -
           0.01 * (weak_div(x * u) + div_f2c(upwind1(w, x), bottom(SetValue(0)), top(SetValue(0))));
  };
  double limited = 0;
  for (int step = 0; step < 3; ++step) {
    limiter.compute_bounds(rho_q, rho);
    assign(next, stepped(rho), stepped(rho_q));
    const auto before = copy(get<1>(next));
    limiter.apply(get<1>(next), get<0>(next));
    limited += norm_l1(get<1>(next) - before);
    assign_dss(tie(rho, rho_q), next);
  }
  // One message holds fields of different heights.
  dss(w, rho);
  return std::tuple(rho_q, w, sum(rho_q), limited);
}

template <class T>
void check_tracers() {
  const auto [expected, all_w, all_mass, all_limited] = carry_tracers<T>({});
  const auto [found, w, mass, limited] = carry_tracers<T>(world());
  EXPECT_GT(all_limited, 1e-3 * all_mass);
  EXPECT_TRUE(same_bits(found, expected));
  EXPECT_TRUE(same_bits(w, all_w));
  EXPECT_EQ(mass, all_mass);
  EXPECT_EQ(limited, all_limited);
}

TEST(Ranks, ATendencyWithALimiterInThreeDimensions) {
  check_tracers<float>();
  check_tracers<double>();
  const ScheduleScope scope(Schedule::gpu);
  check_tracers<float>();
  check_tracers<double>();
}

TEST(Ranks, AListOfTracersSharesItsMessages) {
  const auto carry = [](const Communicator& comm) {
    const SpectralSpace<float, 4> sphere(CubedSphere(10, 3), comm);
    const ExtrudedSpace air(sphere, Levels(0, 2, 5));
    const auto rho = make_field(air, 1);
    const FieldList<float, std::remove_const_t<decltype(air)>> q(air, 3);
    for (std::size_t k = 0; k < q.size(); ++k)
      fill(q[k], [k](auto p) { return p.lon + 40 * p.z > static_cast<double>(k) * p.lat ? 1 : 0; });
    QuasiMonotoneLimiter limiter(q);
    limiter.compute_bounds(q, rho);
    assign_dss(q, q + laplacian(q));
    limiter.apply(q, rho);
    return q;
  };
  const auto found = carry(world()), expected = carry({});
  for (std::size_t k = 0; k < found.size(); ++k) EXPECT_TRUE(same_bits(found[k], expected[k]));
}

TEST(Ranks, ALimiterWhereSomeRanksHaveNoElements) {
  const auto limited = [](const auto& tracer, const auto& bounds) {
    const auto rho = make_field(tracer.space(), 1);
    QuasiMonotoneLimiter limiter(tracer);
    limiter.compute_bounds(bounds, rho);
    limiter.apply(tracer, rho);
    return tracer;
  };
  const Rectangle mesh(Interval::periodic(0, 1, 4), Interval(0, 1, 1));
  const ExtrudedSpace whole(Plane(mesh, Quadrature::gauss_lobatto(3)), Levels(0, 1, 2));
  const ExtrudedSpace space(Plane(mesh, Quadrature::gauss_lobatto(3), world()), Levels(0, 1, 2));
  const auto tracer = noise<double>(whole, 1), bounds = materialize(noise<double>(whole, 2) / 2);
  const auto found = limited(spread_over(space, tracer), spread_over(space, bounds));
  EXPECT_TRUE(same_bits(found, limited(tracer, bounds)));
}

TEST(Ranks, ANonFiniteValueOnOneRankReachesEveryReduction) {
  const auto x =
      make_field(point_space<double>(7, world()), [](auto p) { return p.x == 6 ? NAN : p.x; });
  EXPECT_TRUE(std::isnan(sum(x)));
  EXPECT_TRUE(std::isnan(min(x)));
  EXPECT_EQ(locate_max(x).element, 6);
}

TEST(Ranks, ANumberOnTheDeviceGetsTheExtremumOfAllRanks) {
  const auto x = make_field(point_space<double>(4, world()), [](auto p) { return p.x + 1; });
  const DeviceNumber<double> number;
  assign_min(number, x);
  EXPECT_EQ(number.value(), 1);
  assign_max(number, x);
  EXPECT_EQ(number.value(), 4);
}

TEST(Ranks, ErrorsInSetUpAreThrownOnAllOfThem) {
  const Line line(Interval(0, 7, 7), Quadrature::gauss(1), world());
  const auto peak = make_field(line, [](auto p) { return p.x > 6 ? 2.0 : 0.0; });
  EXPECT_ERROR(ExtrudedSpace(line, Levels(0, 1, 2), linear_terrain(peak)), "inside out", "x 6.5");
  if (world().size() == 1) return;
  EXPECT_ERROR(peak + make_field(Line(line.mesh(), line.quadrature()), 0), "same communicator");
}

TEST(Ranks, DssSendsOneMessageToEachNeighbour) {
  const Line line(Interval(0, 1, 14), Quadrature::gauss_lobatto(3), world());
  const auto a = make_field(line, 1);
  const auto b = make_field(line, Flow<double>{});
  EXPECT_EQ(destinations_of([&] { dss(a, b); }), ranks_on_each_side());
}

}  // namespace
}  // namespace gnomon::test
