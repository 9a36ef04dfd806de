// What whole steps of the atmosphere keep in bounds, and what its schemes see of the ground.
#include <gnomon/models/atmosphere.hpp>

#include "support/errors.hpp"
#include "support/models.hpp"

namespace gnomon::test {
namespace {

using Reader = driver::ParameterReader;
using Densities = atmosphere::Scalars<double>;

// Each tracer is 0 or 1: in the lowest cells, or in a block at the bubble's edge.
TEST(AtmosphereBounds, PassiveTracersKeepTheirRangeAndTheirMass) {
  const auto dyed =
      atmosphere::case_named("DensityCurrent").extended("Dyed", [](auto& setup, Reader&) {
        setup.viscosity = 0;
        setup.tracers = {
            {"floor", [](const Position& p) { return p.z < 800 ? 1.0 : 0.0; }},
            {"block", [](const Position& p) { return p.z < 3000 && p.x > 1000 ? 1.0 : 0.0; }}};
      });
  driver::RunOptions options = dyed.defaults;
  options.panel_size = 8;
  options.levels = 8;
  const auto model = driver::make_model(atmosphere::definition({dyed}), options);
  const auto field = [&](const std::string& name) { return model->field(name).as<Densities>(); };
  std::map<std::string, double> masses;
  for (const char* name : {"rho_floor", "rho_block"}) masses[name] = sum(field(name));
  for (int step = 0; step < 10; ++step) model->step(3 * step, 3);
  for (const auto& [name, mass] : masses) {
    EXPECT_GE(min(field(name) / field("rho")), -1e-13) << name;
    EXPECT_LE(max(field(name) / field("rho")), 1 + 1e-13) << name;
    EXPECT_NEAR(sum(field(name)) / mass, 1, 1e-14) << name;
  }
}

TEST(AtmosphereBounds, MixingAndRainLeaveAUniformWindAsItIs) {
  for (const char* removal : {"kessler_rain", "instant_removal"}) {
    driver::RunOptions options{"Wet"};
    options.levels = 8;
    options.z_top = 4000;
    const atmosphere::Case wet{options, [&](atmosphere::Setup& setup, Reader& read) {
                                 setup.domain = atmosphere::Domain::column;
                                 setup.is_moist = true;
                                 setup.initial = [](const Position& p) {
                                   return atmosphere::Air{
                                       1e5 * std::exp(-p.z / 8300), 280, 30, -20, 0,
                                       p.z > 2000 ? 0.02 : 0.005};
                                 };
                                 setup.add_scheme(read, "boundary_layer");
                                 setup.add_scheme(read, removal);
                               }};
    const auto model = driver::make_model(atmosphere::definition({wet}), options);
    for (int step = 0; step < 5; ++step) model->step(240 * step, 240);
    const auto u = model->field("u").as<atmosphere::Winds<double>>();
    EXPECT_LT(norm_linf(u - UVVector<double>{{30, -20}}), 1e-12) << removal;
    EXPECT_LT(number_in(model->results(), "water inflow"), -0.01) << removal;
    EXPECT_GE(min(model->field("rho_rain").as<Densities>()), 0) << removal;
  }
}

TEST(AtmosphereBounds, TheSurfaceTemperatureIsAskedForAtTheHeightOfTheGround) {
  double seen = 0;
  const auto high =
      atmosphere::case_named("SingleColumn").extended("High", [&](auto& setup, Reader&) {
        setup.ground = [](const Position&) { return 2000.0; };
        setup.surface_temperature = [](const Position& p) { return 300 - p.z / 100; };
        const auto look = [&](const ColumnSources<atmosphere::Columns<double>>&,
                              const AirColumns<atmosphere::Columns<double>>& air) {
          seen = max(air.surface_temperature);
        };
        setup.schemes = {atmosphere::ColumnScheme("look", look)};
      });
  driver::make_model(atmosphere::definition({high}), high.defaults)->step(0, 1);
  EXPECT_EQ(seen, 280);
}

}  // namespace
}  // namespace gnomon::test
