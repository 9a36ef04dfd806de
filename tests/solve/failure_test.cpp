// The four policies for an iteration that fails. The suite Case4 has the CTest label case4.
#include "support/cells.hpp"

namespace gnomon::test {
namespace {

struct LambertOfRatio {
  template <class Grid, class Policy, class T>
  GNOMON_INLINE auto operator()(int i, int j, int k, const Grid& grid, const Policy& policy,
                                T shift, int iterations) const {
    return policy(lambert_w0(math::square(grid.y(j) / grid.x(i)) - shift, iterations), i, j, k);
  }
};

template <class T>
void check_policies() {
  const auto grid = cube<T>();
  std::vector<failure::Report> reports;
  const failure::Warn warn(grid, "W",
                           [&](const failure::Report& report) { reports.push_back(report); });
  const auto with = [&](const auto& policy, double shift = 0, int iterations = 8) {
    return kernel(grid, LambertOfRatio{}, policy, shift, iterations);
  };
  const auto w = evaluate(with(warn));
  EXPECT_NEAR(max(w), 2.84593, 5e-6);
  EXPECT_NEAR(min(w), 0.020004, 5e-7);
  EXPECT_NEAR(mean(w), 0.833143, 5e-7);
  EXPECT_TRUE(reports.empty());
  EXPECT_LE(relative_error(evaluate(with(failure::Ignore{})), w), 2 * epsilon<T>);
  EXPECT_LE(relative_error(evaluate(with(failure::Mark{})), w), 2 * epsilon<T>);

  // Less 0.5, the ratios 1/9, 1/25 and 1/49 are below -1/e: three columns, of which (1, 0) is
  // first.
  for (const Schedule schedule : {Schedule::cpu, Schedule::gpu}) {
    const ScheduleScope scope(schedule);
    reports.clear();
    assign(w, with(warn, 0.5));
    ASSERT_EQ(reports.size(), 1U);
    EXPECT_EQ(reports[0].count, 12);
    EXPECT_EQ(reports[0].status, Status::out_of_domain);
    EXPECT_TRUE(mentions(reports[0].message,
                         {"W failed at 12 points", "outside its domain", "0.375", "0.125"}));
    EXPECT_EQ(64 * mean(isnan(with(failure::Mark{}, 0.5))), 12);

    const auto solutions = host_mirror(with(failure::WithStatus{}, 0.5));
    EXPECT_EQ(solutions(1, 0, 3).outcome(), Status::out_of_domain);
    EXPECT_EQ(solutions(0, 3, 0).outcome(), Status::converged);
    EXPECT_GE(solutions(0, 3, 0).iterations, 1);

    // With no iteration allowed, the guess is all that there is.
    EXPECT_EQ(mean(isnan(with(failure::Mark{}, 0, 0))), 1);
    EXPECT_NEAR(mean(with(failure::Ignore{}, 0, 0)), 0.833143, 0.02);
    EXPECT_NEAR(mean(with(warn, 0, 0)), 0.833143, 0.02);
    ASSERT_EQ(reports.size(), 2U);
    EXPECT_EQ(reports[1].count, 64);
    EXPECT_EQ(reports[1].status, Status::too_many_iterations);
  }
}

TEST(Case4, LambertWInAKernelUnderEachPolicy) {
  check_policies<float>();
  check_policies<double>();
}

TEST(Case4, AWarningIsOneLineOnTheErrorStream) {
  const auto x = make_field(cube(), -1);
  const failure::Warn warn(cube(), "W");
  testing::internal::CaptureStderr();
  assign(x, on_failure(warn, lambert_w0(x)));
  const std::string text = testing::internal::GetCapturedStderr();
  EXPECT_TRUE(mentions(text, {"Gnomon warning: W failed at 64 points"}));
  EXPECT_EQ(std::count(text.begin(), text.end(), '\n'), 1);
}

TEST(Failures, ABacklogReportsEachPointOnceWhenItIsAsked) {
  const auto x = make_field(cube(), -1), w = similar(x);
  std::vector<Index> counts;
  std::string message;
  const failure::Warn warn(cube(), "W", [&](const auto& report) {
    counts.push_back(report.count);
    message = report.message;
  });
  const auto fail_everywhere = [&] { assign(w, on_failure(warn, lambert_w0(x))); };
  failure::Backlog backlog;
  backlog.collect(fail_everywhere);
  backlog.collect(fail_everywhere);
  EXPECT_TRUE(counts.empty());
  backlog.report();
  backlog.report();
  EXPECT_EQ(counts, std::vector<Index>{64});
  EXPECT_TRUE(mentions(message, {"in the kernel"}));
  fail_everywhere();
  EXPECT_EQ(counts.size(), 2U);

  // Which of two kernels failed is not known.
  backlog.collect(fail_everywhere);
  const auto one = make_field(cube(), 1, "one");
  backlog.collect([&] { assign(one, on_failure(warn, lambert_w0(one))); });
  backlog.report();
  EXPECT_TRUE(mentions(message, {"W failed at 64 points. At"}));
}

TEST(Failures, APointCountsOnceHoweverOftenAStencilReadsIt) {
  const auto x = make_field(cube(), [](auto p) { return p.z < 0.25 ? -1 : 1; });
  Index count = 0;
  const failure::Warn warn(cube(), "W",
                           [&](const failure::Report& report) { count += report.count; });
  materialize(ddx(ddx(on_failure(warn, lambert_w0(x)))));
  EXPECT_EQ(count, 16);
}

// W(-0.3) is itself outside the domain, and 19 levels end in a pack that overlaps.
TEST(Failures, AreNotFoundInWhatTheKernelHasJustWritten) {
  const auto check = [](const auto& space) {
    const auto x = make_field(space, -0.3);
    const failure::Warn warn(
        space, "W", [](const failure::Report& report) { ADD_FAILURE() << report.message; });
    assign(x, on_failure(warn, lambert_w0(x)));
    EXPECT_LE(norm_linf(x * exp(x) + 0.3), 1e-15);
  };
  check(uneven(true));
  check(column_space<double>(Levels(0, 1, 19)));
}

TEST(Failures, AHandlerRunsWhenTheOperationIsWhole) {
  const Cells grid = line_along(dir::x);
  const auto x = make_field(grid, [](auto p) { return p.x < 1 ? -1 : 0; }), c = make_field(grid, 5);
  EXPECT_TRUE(holds(interp<dir::x>(c), {5, 5, 5, 5}));
  const auto zeros = [&](const failure::Handler& handler) {
    return where(isnan(on_failure(failure::Warn(grid, "W", handler), lambert_w0(x))), 1, 0);
  };
  EXPECT_ERROR(assign(c, zeros([](const failure::Report& report) { fail(report.message); })),
               "1 point");
  EXPECT_TRUE(holds(interp<dir::x>(c), {1, 0.5, 0, 0}));
  EXPECT_EQ(sum(zeros([&](const failure::Report&) { EXPECT_EQ(sum(x), -1); })), 1);
}

template <class Policy>
struct FailsAtTheBottom {
  Policy policy;

  GNOMON_INLINE void operator()(int i, int j, int k) const { policy(lambert_w0(k - 1.0), i, j, k); }
};

TEST(Failures, InOnesOwnLaunchWaitToBeAskedFor) {
  const failure::Warn warn(cube(), "W", [](const failure::Report&) {});
  const FailsAtTheBottom<DeviceView<decltype(warn)>> function{device_view(warn)};
  for (int round = 0; round < 2; ++round) {
    for_each_node("own", cube(), function);
    make_field(cube(), 0);
    EXPECT_EQ(warn.report().count, 16);
  }
}

struct SquareRoot {
  GNOMON_INLINE Solution<double> operator()(double a) const {
    return find_root([a](double x) { return ValueAndSlope<double>{x * x - a, 2 * x}; }, 0.0, 2.0);
  }
};

template <class Space>
void check_roots(const Space& space, Index failures) {
  const auto a = make_field(space, [](auto p) { return p.x < 1 ? 2 : 9; });
  const failure::Warn warn(space, "the root",
                           [](const failure::Report& report) { fail(report.message); });
  for (const Schedule schedule : {Schedule::cpu, Schedule::gpu}) {
    const ScheduleScope scope(schedule);
    const auto roots = on_failure(warn, pointwise(SquareRoot{}, a));
    assign(a, 2);
    EXPECT_NEAR(mean(roots), std::sqrt(2.0), 1e-15);
    fill(a, [](auto p) { return p.x < 1 ? 2 : 9; });
    EXPECT_ERROR(materialize(roots), concatenate("the root failed at ", failures, " points"),
                 "one sign");
  }
}

TEST(Failures, AreCountedOnSpectralAndExtrudedSpaces) {
  // The nodes at x = 1.425 and 1.9.
  const SpectralSpace<double, 3, Rectangle> plane(
      Rectangle(Interval(0, 1.9, 2), Interval(0, 1, 1)));
  check_roots(plane, 6);
  check_roots(ExtrudedSpace(plane, Levels(0, 1, 11)), 66);
}

}  // namespace
}  // namespace gnomon::test
