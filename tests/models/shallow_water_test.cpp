// Shallow water's steps, on both schedules and against ClimaCore.
#include "models/shallow_water/model.hpp"
#include "models/shallow_water/test_cases.hpp"
#include "support/models.hpp"
#include "support/reference.hpp"
#include "support/tools.hpp"

namespace gnomon::shallow_water {
namespace {

using namespace test;

Setup upstream_setup(const Case& chosen, const std::string& method = "cg") {
  driver::RunOptions options = chosen.defaults;
  options.method = method;
  options.compat = true;
  return setup_of(chosen, valid_parameters(), options);
}

// The model's dynamics, compiled here so that it has both schedules.
struct Water {
  using Y = Dynamics<Sphere>::State;

  Water(const std::string& name, Index panel_size, const std::string& method = "cg")
      : setup(upstream_setup(case_named(name), method)),
        space(CubedSphere(setup.planet.radius, panel_size)) {}

  void step(double dt) const { dynamics.step(y, dt); }

  const Setup setup;
  const Sphere space;
  const Y y = initial_state(setup, space);
  const Dynamics<Sphere> dynamics = dynamics_of<Sphere>(setup, y);
};

TEST(ShallowWater, BothSchedulesTakeTheSameSteps) {
  for (const char* method : {"cg", "dg"}) {
    on_both_schedules([&] {
      const Water model("RossbyHaurwitz", 3, method);
      for (int step = 0; step < 3; ++step) model.step(600);
      return get<1>(model.y);
    });
  }
}

TEST(ShallowWater, AStepNeitherAllocatesNorCopies) {
  for (const Schedule chosen : {Schedule::cpu, Schedule::gpu}) {
    const ScheduleScope scope(chosen);
    const Water model("Mountain", 3);
    model.step(600);
    const Activity activity = activity_of([&] { model.step(600); });
    EXPECT_EQ(activity.allocations, std::vector<std::string>{});
    EXPECT_EQ(activity.copies, 0);
    // Two passes in each of three stages, and at most one more kernel for each DSS.
    EXPECT_GE(activity.kernels.size(), 6);
    EXPECT_LE(activity.kernels.size(), 12);
  }
}

TEST(ShallowWater, TheTimeStepIsThirdOrder) {
  const auto depth_after_an_hour = [](int steps) {
    const Water model("RossbyHaurwitz", 2);
    for (int step = 0; step < steps; ++step) model.step(3600.0 / steps);
    return scalars(get<0>(model.y));
  };
  const std::vector<double> middle = depth_after_an_hour(32);
  EXPECT_NEAR(std::log2(relative_error(depth_after_an_hour(16), middle) /
                        relative_error(depth_after_an_hour(64), middle)),
              3, 0.1);
}

using ReferenceShallowWater = ReferenceTest;

TEST_F(ReferenceShallowWater, InitialStatesAgreeWithClimaShallowWater) {
  const Sphere sphere(CubedSphere(6.37122e6, 5));
  const Reference reference("shallow_water_initial_states.csv", sphere);
  const std::vector<std::string> columns = {"steady", "compact", "mountain", "rossby",
                                            "barotropic"};
  for (std::size_t k = 0; k < columns.size(); ++k) {
    const shallow_water::Setup test = upstream_setup(cases()[k]);
    EXPECT_LT(reference.error(make_field(sphere, test.depth), columns[k] + "_h"), 1e-10)
        << columns[k];
    EXPECT_LT(reference.error(make_field(sphere, test.velocity), columns[k]), 1e-11) << columns[k];
  }
}

TEST_F(ReferenceShallowWater, TheMountainsTendencyAndStepsAgreeWithClimaCore) {
  const Water model("Mountain", 5);
  const Reference reference("shallow_water_mountain.csv", model.space);
  const auto expect = [&](const Water::Y& state, const std::string& h, const std::string& u) {
    const double h_error = reference.error(get<0>(state), h),
                 u_error = reference.error(get<1>(state), u);
    RecordProperty(h, concatenate(h_error));
    RecordProperty(u, concatenate(u_error));
    EXPECT_LT(h_error, 1e-10) << h;
    EXPECT_LT(u_error, 1e-10) << u;
  };
  EXPECT_NEAR(hyperdiffusion_of(model.setup, model.space) / 8.422593187017784e16, 1, 1e-14);
  expect(model.y, "h0", "u0");
  const auto rate = similar(model.y);
  assign_dss(rate, model.dynamics.tendency(model.y));
  expect(rate, "dhdt0", "dudt0");
  model.step(360);
  expect(model.y, "h1", "u1");
  for (int step = 1; step < 20; ++step) model.step(360);
  expect(model.y, "h20", "u20");
}

}  // namespace
}  // namespace gnomon::shallow_water
