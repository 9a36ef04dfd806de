// Shallow water on discontinuous elements.
#include <gnomon/models/shallow_water.hpp>

#include "support/models.hpp"
#include "support/program.hpp"

namespace gnomon::test {
namespace {

// After at least `time`, in steps of that share of the stability limit.
std::unique_ptr<Model> after(double time, double share, const driver::ModelDefinition& definition,
                             driver::RunOptions options, const ParameterValues& values = {}) {
  options.method = "dg";
  std::unique_ptr<Model> model = model_with(definition, options, values);
  const double steps = std::ceil(time / (share * model->stability_limit()));
  for (int step = 0; step < steps; ++step) model->step(step * time / steps, time / steps);
  return model;
}

driver::RunOptions sized(const std::string& name, int panel_size, int nodes) {
  driver::RunOptions options = shallow_water::definition().defaults(name);
  options.panel_size = panel_size;
  options.poly_nodes = nodes;
  return options;
}

TEST(GalerkinFlows, ASmoothFlowOverThePolesConvergesAtOrderNq) {
  for (const int nq : {2, 3, 4, 5}) {
    const auto error_with = [&](int panel_size) {
      const auto model = after(43200, 0.8, shallow_water::definition(),
                               sized("SteadyState", panel_size, nq), {{"angle_α", 45}});
      const Report results = model->results();
      EXPECT_LT(std::abs(number_in(results, "mass drift")), 1e-14);
      return number_in(results, "l2 error");
    };
    const double order = std::log2(error_with(8) / error_with(16));
    RecordProperty(concatenate("order_", nq), concatenate(order));
    EXPECT_GT(order, nq - 0.25) << nq << " nodes";
  }
}

// The surface is 5,960 m up. A slope of its rounding over a node's spacing would give 1e-12 m/s a
// day, where the mountain's own would give 1,000.
TEST(GalerkinFlows, ALakeAtRestOverAMountainStaysAtRest) {
  for (const int nq : {3, 4}) {
    const auto model = after(86400, 0.8, shallow_water::definition(), sized("Mountain", 5, nq),
                             {{"advection_velocity", 0}});
    const auto u = model->field("u").as<shallow_water::Winds<double>>();
    EXPECT_LT(norm_linf(u), 1e-11);
  }
}

TEST(GalerkinFlows, AnEvenTracerStaysEven) {
  const shallow_water::Case dyed =
      shallow_water::case_named("RossbyHaurwitz")
          .extended("Dyed", [](shallow_water::Setup& setup, driver::ParameterReader&) {
            setup.tracers.push_back({"dye", [](const shallow_water::Point&) { return 0.5; }});
          });
  driver::RunOptions options = dyed.defaults;
  options.panel_size = 3;
  const auto model = after(86400, 0.8, shallow_water::definition({dyed}), options);
  using Scalars = shallow_water::Scalars<double>;
  EXPECT_LT(norm_linf(model->field("h_dye").as<Scalars>() / model->field("h").as<Scalars>() - 0.5),
            1e-13);
}

// Its faces only ever take energy away.
TEST(GalerkinFlows, EveryCaseIsStableAtItsLimit) {
  const driver::ModelDefinition definition = shallow_water::definition();
  for (const std::string& name : definition.case_names()) {
    for (const int nq : {2, 4, 7}) {
      driver::RunOptions options = sized(name, 3, nq);
      options.single_precision = nq == 4;
      const Report results = after(86400, 1, definition, options)->results();
      const double rounding = nq == 4 ? 1e-6 : 1e-14;
      EXPECT_LT(std::abs(number_in(results, "mass drift")), rounding) << name << ", " << nq;
      EXPECT_LT(number_in(results, "energy drift"), rounding) << name << ", " << nq;
    }
  }
}

using GalerkinProgram = InFolder<testing::Test>;

TEST_F(GalerkinProgram, ARestartKeepsTheMethodAndTheBytes) {
  succeed("Mountain --method DG --panel-size 3 --time-end 3600 --output-dir whole");
  EXPECT_TRUE(mentions(succeed("--restart whole/state_000001.hdf5").out, {"discontinuous"}));
  EXPECT_TRUE(same_bytes(latest_state("output"), latest_state("whole")));
  expect_refusal("--restart whole --method cg", {"--method dg, not cg"});
  succeed("Mountain --panel-size 3 --time-end 360 --output-dir continuous");
  expect_refusal("--restart continuous --method dg", {"--method cg, not dg"});
  expect_refusal("--method fv", {"cg", "dg"});
  m_folder.write("p.toml", "method = \"dg\"\nhyperdiff_coefficient = 0.01");
  EXPECT_TRUE(mentions(run("--toml p.toml --time-end 0").err, {"hyperdiff_coefficient", "faces"}));
}

}  // namespace
}  // namespace gnomon::test
