// Shallow water's initial states, against figures that follow from the papers' definitions.
#include "models/shallow_water/test_cases.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/models.hpp"

namespace gnomon::shallow_water {
namespace {

using namespace test;

Setup with(const std::string& name, const std::string& toml = "", bool compat = false) {
  const Folder folder;
  Parameters parameters = valid_parameters();
  parameters.read(folder.write("p.toml", toml));
  driver::RunOptions options{name};
  options.compat = compat;
  return setup_of(case_named(name), parameters, options);
}

TEST(TestCases, SteadyStateSpansItsPublishedDepths) {
  const shallow_water::Setup test = with("SteadyState");
  EXPECT_NEAR(test.velocity({10, 0})[0], 38.6107, 5e-5);
  EXPECT_NEAR(test.depth({10, 0}), 2998.115, 5e-4);
  EXPECT_NEAR(test.depth({0, 90}), 1092.833, 5e-4);
}

TEST(TestCases, TheCompactJetBlowsFrom30SouthToTheNorthPole) {
  const shallow_water::Setup test = with("SteadyStateCompact");
  EXPECT_NEAR(test.velocity({0, 30})[0], 38.6107, 5e-5);
  EXPECT_EQ(test.velocity({0, -31})[0], 0);
  EXPECT_NEAR(with("SteadyStateCompact", "", true).velocity({0, -60})[0], 38.6107, 5e-5);
  for (const bool compat : {false, true}) {
    for (const double pole : {-90, 90}) {
      EXPECT_EQ(norm(with("SteadyStateCompact", "", compat).velocity({0, pole})), 0);
    }
  }
}

TEST(TestCases, TheMountainStandsAt270EastUnderASmoothSurface) {
  const shallow_water::Setup test = with("Mountain"), upstream = with("Mountain", "", true);
  EXPECT_EQ(test.ground({-90, 30}), 2000);
  EXPECT_EQ(test.ground({-80, 30}), 1000);
  EXPECT_NEAR(test.depth({-90, 30}) + 2000, test.depth({90, 30}), 1e-9);
  EXPECT_EQ(upstream.ground({135, 30}), 2000);
  EXPECT_EQ(upstream.depth({135, 30}), upstream.depth({0, 30}));
  EXPECT_EQ(with("Mountain", "mountain_center_longitude = 175").ground({-175, 30}), 1000);
}

TEST(TestCases, GalewskysJetHasAMeanDepthOf10KilometresAndAWholeBump) {
  const shallow_water::Setup test = with("BarotropicInstability"),
                             upstream = with("BarotropicInstability", "", true);
  EXPECT_NEAR(test.depth({180, 0}), 10158.18617, 5e-6);
  EXPECT_NEAR(test.depth({180, 80}), 9071.208, 5e-4);
  EXPECT_NEAR(test.velocity({0, 45})[0], 80, 1e-12);
  EXPECT_NEAR(test.depth({0, 45}) - test.depth({180, 45}), 120 * std::sqrt(0.5), 1e-9);
  EXPECT_EQ(test.depth({5, 45}), test.depth({-5, 45}));
  EXPECT_EQ(upstream.depth({5, 45}), upstream.depth({180, 45}));
}

TEST(TestCases, ValuesOutOfRangeAreRefusedWithTheirLine) {
  EXPECT_ERROR(with("SteadyState", "\nplanet_radius = -1"), "p.toml:2", "planet_radius",
               "positive");
  EXPECT_ERROR(with("SteadyState", "hyperdiff_coefficient = -1"), "0 or more");
  EXPECT_ERROR(with("RossbyHaurwitz", "velocity_amplitude = 2.5"), "whole wavenumber");
  EXPECT_ERROR(with("BarotropicInstability", "southern_jet_boundary = 70"),
               "south of the northern");
  EXPECT_ERROR(with("SteadyStateCompact", "coord_transform_upper_bound = 100"), "-90 to 90");
}

}  // namespace
}  // namespace gnomon::shallow_water
