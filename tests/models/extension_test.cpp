// What users add to the compiled models, and how they step them and reach their states.
#include <gnomon/models/atmosphere.hpp>
#include <gnomon/models/shallow_water.hpp>
#include <gnomon/netcdf/netcdf.hpp>

#include "models/driver/diagnostics.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/models.hpp"

namespace gnomon::test {
namespace {

using atmosphere::Domain;
using Reader = driver::ParameterReader;
using Densities = atmosphere::Scalars<double>;

constexpr double day = 86400;

// Isothermal air at rest, on each kind of domain.
atmosphere::Case still_air(Domain domain) {
  driver::RunOptions options{"Still"};
  options.panel_size = 2;
  options.levels = 8;
  options.z_top = 8000;
  return {options, [domain](atmosphere::Setup& setup, Reader&) {
            setup.domain = domain;
            setup.radius = setup.width = setup.breadth = 1e6;
            setup.initial = [air = setup.constants().air](const Position& p) {
              return atmosphere::Air{1e5 * std::exp(-air.gravity * p.z / (air.dry_gas * 280)), 280};
            };
          }};
}

std::unique_ptr<Model> build(const atmosphere::Case& chosen, bool single = false) {
  driver::RunOptions options = chosen.defaults;
  options.single_precision = single;
  return driver::make_model(atmosphere::definition({chosen}), options);
}

class OnEachDomain : public testing::TestWithParam<Domain> {};
INSTANTIATE_TEST_SUITE_P(Extension, OnEachDomain,
                         testing::Values(Domain::sphere, Domain::box, Domain::slice,
                                         Domain::column));

TEST_P(OnEachDomain, ASchemesHeatIsItsRateTimesTheVolumeAndTheTime) {
  const auto heat = [](const ColumnSources<atmosphere::Columns<double>>& sources,
                       const AirColumns<atmosphere::Columns<double>>& air) {
    sources.add_from_outside(amounts(0 * air.density + 0.25));
  };
  const auto model = build(still_air(GetParam()).extended("Heated", [&](auto& setup, Reader&) {
    setup.schemes.emplace_back("heat", heat);
  }));
  const auto energy = model->field("rho_e").as<Densities>();
  const double before = sum(energy), volume = sum(make_field(energy.space(), 1));
  const double areas[] = {4 * math::pi * 1e12, 1e12, 1e6, 1};
  EXPECT_NEAR(volume / (8000 * areas[static_cast<int>(GetParam())]), 1, 1e-3);
  for (int step = 0; step < 3; ++step) model->step(10 * step, 10);
  EXPECT_NEAR((sum(energy) - before) / (0.25 * volume * 30), 1, 1e-9);
  EXPECT_LT(std::abs(number_in(model->results(), "energy drift")), 1e-13);
}

// The forcing is linear in time, so its value in the middle of each step integrates it exactly.
TEST_P(OnEachDomain, AForcedTracerGainsTheIntegralOfItsSource) {
  const auto model = build(still_air(GetParam()).extended("Aged", [](auto& setup, Reader&) {
    setup.tracer_count = 1;
    setup.tracers.push_back({"age", [](const Position&) { return 2.0; }});
    setup.forcings.emplace_back([](const atmosphere::State<double>& rate,
                                   const atmosphere::Fields<double>& now,
                                   double time) { rate.tracer("age") += time * now.rho; });
  }));
  for (int step = 0; step < 4; ++step) model->step(step, 1);
  EXPECT_LT(largest_difference(model->diagnostic("age").values(), 2 + 4 * 4 / 2.0), 1e-9);
  EXPECT_LT(std::abs(number_in(model->results(), "tracer drift")), 1e-13);
}

TEST_P(OnEachDomain, TheStateGoesThroughAFileAndThroughItsValues) {
  const auto model = build(still_air(GetParam()), true), other = build(still_air(GetParam()), true);
  std::vector<double> wind = model->field("u").values();
  std::fill(wind.begin(), wind.end(), 0.5);
  model->field("u").set_values(wind);
  model->make_continuous();
  model->step(0, 1);
  const Folder folder;
  model->write(folder / "state.hdf5");
  other->read(StateFile(folder / "state.hdf5"));
  for (Model* one : {model.get(), other.get()}) one->step(1, 1);
  for (const AnyField& field : model->state())
    EXPECT_EQ(field.values(), other->field(field.name()).values()) << field.name();
  EXPECT_GT(largest_difference(other->field("u").values(), 0), 0.1);
  EXPECT_EQ(model->field("u").components().size(), GetParam() == Domain::slice ? 1 : 2);
}

TEST(Extension, ATracerKeepsItsSignUnlessItIsNeverNegative) {
  const auto signs = still_air(Domain::box).extended("Signs", [](auto& setup, Reader&) {
    const auto wave = [](const Position& p) { return p.z / 4000 - 0.5; };
    setup.tracers = {{"anomaly", wave}, {"smoke", wave, true}};
  });
  const auto model = build(signs);
  model->step(0, 1);
  EXPECT_NEAR(min(model->diagnostic("anomaly").as<Densities>()), 500.0 / 4000 - 0.5, 1e-4);
  EXPECT_GE(min(model->diagnostic("smoke").as<Densities>()), 0);
}

TEST(Extension, NoForcingPushesAirThroughTheGroundOrTheLidOrAcrossASlice) {
  const auto model = build(still_air(Domain::slice).extended("Pushed", [](auto& setup, Reader&) {
    setup.forcings.emplace_back(
        [](const atmosphere::State<double>& rate, const atmosphere::Fields<double>&, double) {
          for (const Densities& part : {rate.w.component(0), rate.u.component(1)}) assign(part, 1);
        });
    setup.diagnostics.emplace_back("north", "m s-1",
                                   [](const auto& now) { return now.wind.component(1); });
  }));
  model->step(0, 0.5);
  const std::vector<double> w = model->field("w").values();
  EXPECT_EQ(w[0], 0);
  EXPECT_NEAR(w[4], 0.5, 0.01);
  EXPECT_EQ(w[8], 0);
  EXPECT_EQ(largest_difference(model->diagnostic("north").values(), 0), 0);
}

// dc/dt = -c, in exact steps.
class Decay : public Model {
 public:
  explicit Decay(const driver::Inputs& inputs)
      : m_c(make_field(
            RectilinearGrid<double>(GridAxis::periodic(0, 4, 4), GridAxis::periodic(0, 3, 3),
                                    GridAxis::bounded(0, 2, 2), inputs.comm),
            1, "c")) {
    add_state(m_c, "1");
    add_diagnostic("twice", "1", 2 * m_c);
  }

  void step(double, double dt) override { m_c *= std::exp(-dt); }

 private:
  Field<double, RectilinearGrid<double>> m_c;
};

TEST(Extension, AModelOnARectilinearGridHasItsFilesDiagnosticsAndFaults) {
  const driver::ModelDefinition definition{
      "decay", {{"Decay"}}, [](const driver::Inputs& in) { return std::make_unique<Decay>(in); }};
  const auto model = make_model(definition, {"Decay"}), other = make_model(definition, {"Decay"});
  model->step(0, 1);
  const Folder folder;
  model->write(folder / "state.hdf5");
  other->read(StateFile(folder / "state.hdf5"));
  EXPECT_LT(largest_difference(other->diagnostic("twice").values(), 2 / std::exp(1)), 1e-15);
  if (has_netcdf()) {
    driver::Diagnostics diagnostics(*model, {{}, {"c"}}, {});
    diagnostics.add(1);
    model->step(1, 1);
    diagnostics.add(1);
    EXPECT_LT(largest_difference(diagnostics.statistics().maps[0].values,
                                 (std::exp(-1) + std::exp(-2)) / 2),
              1e-15);
  }
  std::vector<double> values(24, 1);
  values.back() = HUGE_VAL;
  model->field("c").set_values(values);
  model->watch(7);
  EXPECT_EQ(model->fault().value().step, 7);
  EXPECT_TRUE(mentions(model->fault().value().place, {"x 3.5, y 2.5, height 1.5"}));
}

TEST(Extension, ADiagnosticSeesThePresentAirInEitherPrecision) {
  const auto probed = still_air(Domain::box).extended("Probed", [](auto& setup, Reader&) {
    setup.diagnostics.emplace_back("celsius", "degC",
                                   [](const auto& now) { return now.temperature - 273; });
  });
  EXPECT_LT(largest_difference(build(probed, true)->diagnostic("celsius").values(), 7), 1e-3);
  const auto model = build(probed);
  EXPECT_LT(largest_difference(model->diagnostic("celsius").values(), 7), 1e-10);
  model->field("rho_e").as<Densities>() +=
      Thermodynamics<>{}.dry_cv * model->field("rho").as<Densities>();
  EXPECT_LT(largest_difference(model->diagnostic("celsius").values(), 8), 1e-10);
}

// A wind over no rotation is slowed by friction alone, at the rate that the parameter gives.
TEST(Extension, OurSchemesTakeTheirConstantsFromTheParameters) {
  const auto forced = still_air(Domain::column).extended("Forced", [](auto& setup, Reader& read) {
    setup.initial = [still = setup.initial](const Position& p) {
      atmosphere::Air air = still(p);
      air.u = 10;
      return air;
    };
    setup.add_scheme(read, "held_suarez");
  });
  const auto slowing = [&](double friction_time) {
    const ParameterValues values = {{"held_suarez_friction_timescale", friction_time}};
    const auto model = model_with(atmosphere::definition({forced}), forced.defaults, values);
    model->step(0, 10);
    return 10 - model->field("u").values()[0];
  };
  EXPECT_NEAR(slowing(day / 4) / slowing(day), 4, 1e-9);
}

TEST(Extension, MistakesAreNamedWithTheirCure) {
  const auto with = [](const atmosphere::Case::Define& more, bool single = false) {
    return build(still_air(Domain::column).extended("Wrong", more), single);
  };
  const auto one = [](const Position&) { return 1.0; };
  EXPECT_ERROR(with([](auto& setup, Reader&) { setup.initial = {}; }), "Wrong", "`initial`");
  EXPECT_ERROR(with([&](auto& setup, Reader&) {
                 setup.tracers = {{"e", one}};
               }),
               "already", "rho_e");
  EXPECT_ERROR(with([&](auto& setup, Reader&) {
                 setup.tracers = {{"theta", one}};
               }),
               "already", "theta");
  EXPECT_ERROR(with([&](auto& setup, Reader&) { setup.tracers = {{"a,b", one}}; }), "letters");
  EXPECT_ERROR(with([](auto& setup, Reader& read) { setup.add_scheme(read, "kesler_rain"); }),
               "kessler_rain");
  EXPECT_ERROR(with([](auto& setup, Reader& read) { setup.add_scheme(read, "monin_obukhov"); }),
               "`is_moist`");
  EXPECT_ERROR(with([](auto& setup, Reader& read) { setup.add_scheme(read, "mass_flux"); }),
               "\"boundary_layer\" after");
  const auto in_double = [](auto& setup, Reader&) {
    setup.forcings.emplace_back([](const atmosphere::State<double>& rate,
                                   const atmosphere::Fields<double>&,
                                   double) { rate.tracer("smoke"); });
  };
  EXPECT_ERROR(with(in_double, true), "only for double", "--float-type Float64");
  const auto model = with(in_double);
  EXPECT_ERROR(model->step(0, 1), "no tracer \"smoke\"");
  EXPECT_ERROR(model->field("T"), "no field \"T\"", "rho_e");
  EXPECT_ERROR(model->diagnostic("T"), "temperature");
  EXPECT_ERROR(atmosphere::case_named("Held"), "HeldSuarez");
  EXPECT_ERROR(driver::make_model(atmosphere::definition({}), {}), "at least one case");
}

TEST(Extension, AShallowWaterTracerThatIsEvenStaysSoAndAnotherKeepsItsTotal) {
  const auto dyed =
      shallow_water::case_named("Mountain").extended("Dyed", [](auto& setup, Reader&) {
        setup.tracers = {{"even", [](const LonLat<double>&) { return 3.0; }},
                         {"cap", [](const LonLat<double>& p) { return std::max(p.lat, 0.0); }}};
        setup.diagnostics.emplace_back(
            "twice", "1", [](const auto& now) { return 2 * now.tracer("even") / now.h; });
      });
  for (const int nodes : {4, 3}) {
    driver::RunOptions options = dyed.defaults;
    options.panel_size = 3;
    options.poly_nodes = nodes;
    const auto model = driver::make_model(shallow_water::definition({dyed}), options);
    const auto cap = model->field("h_cap").as<shallow_water::Scalars<double>>();
    const std::vector<double> start = model->field("h_cap").values();
    const double total = sum(cap);
    for (int step = 0; step < 10; ++step) model->step(600 * step, 600);
    EXPECT_LT(largest_difference(model->diagnostic("twice").values(), 6), 1e-12);
    EXPECT_NEAR(sum(cap) / total, 1, 1e-14);
    EXPECT_NE(model->field("h_cap").values(), start);
  }
}

}  // namespace
}  // namespace gnomon::test
