#include "models/shallow_water/model.hpp"
#include "support/reference.hpp"
#include "support/tools.hpp"

namespace gnomon::shallow_water {
namespace {

using namespace test;

Model<Sphere> model_of(const std::string& name, Index panel_size) {
  const TestCase test = make_test_case(name, valid_parameters(), true);
  return {test, Sphere(CubedSphere(test.planet.radius, panel_size))};
}

TEST(ShallowWater, BothSchedulesTakeTheSameSteps) {
  on_both_schedules([] {
    const Model<Sphere> model = model_of("RossbyHaurwitz", 3);
    for (int step = 0; step < 3; ++step) model.step(600);
    return get<1>(model.state());
  });
}

TEST(ShallowWater, AStepNeitherAllocatesNorCopies) {
  for (const Schedule chosen : {Schedule::cpu, Schedule::gpu}) {
    const ScheduleScope scope(chosen);
    const Model<Sphere> model = model_of("Mountain", 3);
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
    const Model<Sphere> model = model_of("RossbyHaurwitz", 2);
    for (int step = 0; step < steps; ++step) model.step(3600.0 / steps);
    return scalars(get<0>(model.state()));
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
    const TestCase test = make_test_case(test_case_names()[k], valid_parameters(), true);
    EXPECT_LT(reference.error(make_field(sphere, test.depth), columns[k] + "_h"), 1e-10)
        << columns[k];
    EXPECT_LT(reference.error(make_field(sphere, test.velocity), columns[k]), 1e-11) << columns[k];
  }
}

TEST_F(ReferenceShallowWater, TheMountainsTendencyAndStepsAgreeWithClimaCore) {
  const Model<Sphere> model = model_of("Mountain", 5);
  const Reference reference("shallow_water_mountain.csv", model.space());
  const auto expect = [&](const Model<Sphere>::State& state, const std::string& h,
                          const std::string& u) {
    const double h_error = reference.error(get<0>(state), h),
                 u_error = reference.error(get<1>(state), u);
    RecordProperty(h, concatenate(h_error));
    RecordProperty(u, concatenate(u_error));
    EXPECT_LT(h_error, 1e-10) << h;
    EXPECT_LT(u_error, 1e-10) << u;
  };
  EXPECT_NEAR(model.hyperdiffusion() / 8.422593187017784e16, 1, 1e-14);
  expect(model.state(), "h0", "u0");
  const auto rate = similar(model.state());
  assign_dss(rate, model.dynamics().tendency(model.state()));
  expect(rate, "dhdt0", "dudt0");
  model.step(360);
  expect(model.state(), "h1", "u1");
  for (int step = 1; step < 20; ++step) model.step(360);
  expect(model.state(), "h20", "u20");
}

}  // namespace
}  // namespace gnomon::shallow_water
