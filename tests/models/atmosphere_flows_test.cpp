// Whole runs of the single columns and of the slab aquaplanet. The suites that start with Radiation
// need the tables, and those with Slow take minutes.
#include <gtest/gtest.h>

#include <gnomon/models/atmosphere.hpp>
#include <numeric>

#include "support/errors.hpp"
#include "support/models.hpp"
#include "support/reference_folder.hpp"

namespace gnomon::test {
namespace {

using Settings = std::map<std::string, std::string>;

/// A case as it runs, in its own steps.
struct Simulation {
  explicit Simulation(const char* name, const Settings& settings = {}, bool is_float = false) {
    const driver::ModelDefinition definition = atmosphere::definition();
    options = definition.defaults(name);
    options.single_precision = is_float;
    model = model_with(definition, options, settings);
    model->start_budgets();
    dt = options.time_step.value_or(600);
  }

  void run_to(
      double end, const std::function<void()>& after_step = [] {}) {
    for (; time < end && !testing::Test::HasFatalFailure(); after_step())
      model->step(std::exchange(time, time + dt), dt);
  }
  Values column(const char* name) const { return model->diagnostic(name).values(); }
  double flux(const char* name) const { return column(name).at(0); }

  void expect_closed_budgets(double tolerance) const {
    int budgets = 0;
    for (const auto& [name, value] : model->results()) {
      if (name.find(" drift") == std::string::npos) continue;
      EXPECT_NEAR(std::stod(value), 0, tolerance) << name;
      ++budgets;
    }
    EXPECT_GT(budgets, 0);
  }

  /// The heights of the lowest and the highest centre with more cover than that.
  std::pair<double, double> cloud_layer(double least_cover) const {
    const Values cover = column("cloud_fraction"), z = column("height");
    std::pair<double, double> layer = {HUGE_VAL, 0};
    for (std::size_t k = 0; k < z.size(); ++k) {
      if (cover[k] > least_cover) layer = {std::min(layer.first, z[k]), z[k]};
    }
    return layer;
  }

  driver::RunOptions options;
  std::unique_ptr<Model> model;
  double time = 0, dt;
};

// Of the lowest cell's air, which rises dry until it saturates.
double condensation_level(const Simulation& weather) {
  const Thermodynamics<> air;
  const double t = weather.column("temperature")[0], p = weather.column("pressure")[0],
               q = weather.column("water")[0];
  const double gas = air.gas_constant(q, q), cp = air.cv(q, q) + gas;
  for (int rise = 0;; ++rise) {
    const double cooled = t - air.gravity * rise / cp,
                 density = p * std::pow(cooled / t, cp / gas) / (gas * cooled);
    if (air.saturation_vapour(cooled, density) <= q) return weather.column("height")[0] + rise;
  }
}

TEST(Columns, BomexKeepsItsCloudBetweenTheCondensationLevelAndTheInversionsTop) {
  for (const bool is_float : {false, true}) {
    Simulation bomex("Bomex", {}, is_float);
    bomex.run_to(6 * 3600, [&] {
      const auto [base, top] = bomex.cloud_layer(0);
      // The plume is a little moister than the lowest cell, and a cell is 40 m thick.
      ASSERT_GT(base, condensation_level(bomex) - 40) << bomex.time;
      ASSERT_LT(top, 2000) << bomex.time;
      ASSERT_GT(top, base + 200) << bomex.time;
    });
    EXPECT_NEAR(bomex.flux("precipitation"), 0, 1e-10);
    bomex.expect_closed_budgets(is_float ? 1e-4 : 1e-12);
  }
}

TEST(Columns, DycomsStaysOvercastUnderItsInversion) {
  Simulation dycoms("Dycoms");
  dycoms.run_to(4 * 3600, [&] {
    const auto [base, top] = dycoms.cloud_layer(0.99);
    ASSERT_NEAR(top, 840, 100) << dycoms.time;
    ASSERT_GT(base, 400) << dycoms.time;
  });
  dycoms.expect_closed_budgets(1e-12);
}

// The depth is that at which the stress is 5% of the ground's, over 0.95. In a steady layer, the
// stress at a height balances the Coriolis force on all the air above.
TEST(Columns, GablsEndsWithAStableLayerOfThePublishedDepth) {
  Simulation gabls("Gabls");
  gabls.run_to(9 * 3600);
  const Values wind = gabls.column("u"), theta = gabls.column("theta");
  const std::size_t cells = theta.size();
  const double dz = 400.0 / static_cast<double>(cells), density = gabls.column("rho")[0];
  const double ground = std::hypot(gabls.flux("stress_east"), gabls.flux("stress_north")) / density;
  double depth = 0;
  for (std::size_t k = 1; k < cells && depth == 0; ++k) {
    const double z = dz * static_cast<double>(k), length = 1 / (1 / (0.4 * z) + 1 / 40.0);
    const double shear =
        std::hypot(wind[k] - wind[k - 1], wind[cells + k] - wind[cells + k - 1]) / dz;
    const double richardson = 9.81 / theta[k] * (theta[k] - theta[k - 1]) / dz / (shear * shear);
    if (math::square(length * shear * std::max(1 - 4.8 * richardson, 0.0)) < 0.05 * ground)
      depth = z / 0.95;
  }
  EXPECT_GE(depth, 150);
  EXPECT_LE(depth, 200);
  RecordProperty("depth", shortest_text(depth));
  gabls.expect_closed_budgets(1e-12);
  EXPECT_LT(number_in(gabls.model->results(), "energy inflow"), 0);
  EXPECT_LT(gabls.model->stability_limit(), 10);
}

void expect_equilibrium(const Settings& settings) {
  constexpr double day = 86400;
  Simulation column("RadiativeConvective", settings);
  column.run_to(150 * day);
  double cooling = 0, heat = 0, rain = 0, evaporation = 0, steps = 0;
  column.run_to(200 * day, [&] {
    const auto net = [&](const char* up, const char* down) {
      return column.flux(up) - column.flux(down);
    };
    const double from_ground = net("surface_longwave_up", "surface_longwave_down") +
                               net("surface_shortwave_up", "surface_shortwave_down");
    cooling += column.flux("top_longwave_up") + net("top_shortwave_up", "top_shortwave_down") -
               from_ground;
    heat += column.flux("sensible_heat_flux") + column.flux("latent_heat_flux");
    rain += column.flux("precipitation");
    evaporation += column.flux("evaporation");
    ++steps;
  });
  EXPECT_GT(cooling / steps, 30);
  EXPECT_NEAR(cooling / steps, heat / steps, 1);
  EXPECT_NEAR(rain / evaporation, 1, 0.01);
  std::cout << "cooling " << cooling / steps << ", heat " << heat / steps << ", rain "
            << rain / steps * day << ", evaporation " << evaporation / steps * day << '\n';
  column.expect_closed_budgets(1e-10);
}

TEST(Columns, RadiationAndConvectionReachEquilibriumUnderAGreySky) { expect_equilibrium({}); }

TEST(Columns, AirOverACoolSeaStartsUnsaturatedNearIt) {
  EXPECT_LT(
      Simulation("RadiativeConvective", {{"surface_temperature", "270"}}).flux("relative_humidity"),
      0.9);
}

TEST(Columns, WrongChoicesOfSchemesAreRefusedWithTheCure) {
  EXPECT_ERROR(Simulation("RadiativeConvective", {{"radiation", "rrtmgp"}}),
               "cmake/bootstrap radiation", "radiation_tables");
  Simulation without_tables("RadiativeConvective",
                            {{"radiation", "rrtmgp"}, {"radiation_tables", "none"}});
  EXPECT_GT(without_tables.flux("temperature"), 290);
  EXPECT_ERROR(without_tables.run_to(1), "rrtmgp-gas-lw-g128.nc", "cmake/bootstrap radiation");
  EXPECT_ERROR(Simulation("SingleColumn", {{"microphysics", "one moment"}}), "one_moment");
  EXPECT_ERROR(Simulation("Gabls", {{"surface_wetness", "1"}}), "is_moist");
}

std::unique_ptr<Model> model_of(const char* name, const atmosphere::Case::Define& more,
                                const Settings& settings = {}) {
  atmosphere::Case own = atmosphere::case_named(name).extended("Own", more);
  own.defaults.single_precision = true;
  const driver::ModelDefinition definition = atmosphere::definition({own});
  return model_with(definition, own.defaults, settings);
}

TEST(Columns, ASchemesLimitOnTheStepLeavesAShorterOneInForce) {
  for (const char* scheme : {"local_diffusivity", "boundary_layer"}) {
    const auto add = [&](atmosphere::Setup& setup, driver::ParameterReader& read) {
      setup.step_limit = [](double) { return 0.25; };
      setup.add_scheme(read, scheme);
      setup.add_scheme(read, "boundary_layer");
    };
    const Settings settings = {
        {"implicit_mixing", scheme == std::string("boundary_layer") ? "false" : "true"}};
    EXPECT_EQ(model_of("SingleColumn", add, settings)->stability_limit(), 0.25) << scheme;
  }
}

TEST(Columns, ASlabOceanThatNoSchemeHeatsIsRefused) {
  const auto add_slab = [](atmosphere::Setup& setup, driver::ParameterReader&) {
    setup.slab_depth = 20;
  };
  for (const char* name : {"BaroclinicWave", "HeldSuarez"})
    EXPECT_ERROR(model_of(name, add_slab), "schemes to heat its slab ocean");
}

class RadiationInModels : public ReferenceTest {
 protected:
  Settings m_settings = {{"radiation", "rrtmgp"},
                         {"radiation_tables", reference_file("radiation")}};
};

TEST_F(RadiationInModels, TheColumnReachesEquilibrium) { expect_equilibrium(m_settings); }

// Myhre and others (1998) give 5.35 log(2) for the globe, with clouds, at the tropopause.
TEST_F(RadiationInModels, DoubledCarbonDioxideTrapsHeat) {
  const auto outgoing = [&](const char* ratio) {
    m_settings["CO2_fixed_value"] = ratio;
    Simulation column("RadiativeConvective", m_settings);
    column.run_to(1);
    return column.flux("top_longwave_up") + column.flux("top_shortwave_up") -
           column.flux("top_shortwave_down");
  };
  const double forcing = outgoing("348e-6") - outgoing("696e-6");
  EXPECT_NEAR(forcing, 3.7, 1.5);
  std::cout << "forcing " << forcing << '\n';
}

using SlowRadiation = RadiationInModels;

TEST_F(SlowRadiation, ASlabAquaplanetRunsSixtyDaysInFloatWithClosedBudgets) {
  m_settings.insert({{"microphysics", "one_moment"},
                     {"moist_plume", "true"},
                     {"surface_fluxes", "businger"},
                     {"roughness", "coare"},
                     {"slab_ocean_depth", "20"}});
  Simulation planet("MoistAquaplanet", m_settings, true);
  planet.run_to(60 * 86400);
  planet.expect_closed_budgets(2e-5);
}

}  // namespace
}  // namespace gnomon::test
