// The schemes with ice, cloud and correlated-k radiation, against budgets and closed forms.
#include <gnomon/physics/atmosphere.hpp>

#include "grey_tables.hpp"
#include "support/columns.hpp"
#include "support/files.hpp"

namespace gnomon::test {
namespace {

const Thermodynamics<> earth;
constexpr int cells = 12;

struct Sky {
  double temperature, vapour;
  Condensate<double> q = {};
  double east = 6;
};

// Three columns of density 1, up to 6 km, over a sea at 300 K.
AirColumns<Column> air_of(const std::function<Sky(double z)>& sky, double dt) {
  const Column space = column_space<double>(Levels(0, 6000, cells), 3);
  const auto field = [&](const auto& part) {
    return make_field(space, [&](auto p) { return part(sky(p.z), p.z); });
  };
  const auto water = [](const Sky& s) { return s.vapour + s.q.total(); };
  const auto pressure = [&](const Sky& s) {
    return earth.gas_constant(water(s), s.vapour) * s.temperature;
  };
  return {earth,
          make_field(space, 1),
          field([&](const Sky& s, double) {
            return AirState<double>{s.temperature, pressure(s), s.vapour};
          }),
          field([&](const Sky& s, double z) {
            const double energy =
                earth.internal_energy(s.temperature, water(s), s.vapour, s.q.frozen());
            return Amounts<double>{{energy + pressure(s) + earth.gravity * z + s.east * s.east / 2,
                                    water(s), s.east, 0}};
          }),
          field([](const Sky& s, double) { return s.q.rain; }),
          make_field(space.horizontal(), 300),
          make_field(space.horizontal(), LonLat<double>{0, 30}),
          0,
          dt,
          true,
          field([](const Sky& s, double) { return s.q.cloud_ice; }),
          field([](const Sky& s, double) { return s.q.snow; })};
}

template <class Scheme>
ColumnSources<Column> sources_of(const AirColumns<Column>& air, const Scheme& scheme) {
  ColumnSources<Column> sources(air.space());
  on_both_schedules(
      [&] {
        sources.clear();
        add_sources(sources, air, scheme);
        return copy(sources.rates);
      },
      1e5);
  for (int k = 0; k < 4; ++k) {
    const auto rate = sources.rates.component(k);
    EXPECT_NEAR(sum(rate), sum(sources.inflow.component(k)), 1e-13 * norm_l1(rate)) << k;
  }
  return sources;
}

// The first column after the step, from the ground up.
std::vector<Sky> after(const AirColumns<Column>& air, const ColumnSources<Column>& sources) {
  const auto specific = host_mirror(air.specific), rates = host_mirror(sources.rates);
  const auto state = host_mirror(air.state);
  const auto others = host_mirror(sources.condensate_rates());
  const Values rain = scalars(air.rain), rain_rate = scalars(sources.rain_rate),
               snow = scalars(air.snow), ice = scalars(air.cloud_ice),
               liquid = scalars(materialize(air.cloud_water()));
  std::vector<Sky> column;
  for (int k = 0; k < cells; ++k) {
    const Amounts<double> gain = rates(k, 0, 0, 0) * air.dt, held = specific(k, 0, 0, 0) + gain;
    const CondensateRates<double> change = others(k, 0, 0, 0) * air.dt;
    const double density = 1 + gain[amount::water], east = held[amount::east] / density,
                 water = held[amount::water] / density;
    const Condensate<double> q =
        Condensate<double>{rain[k] + air.dt * rain_rate[k], snow[k] + change.snow,
                           liquid[k] + change.cloud_water, ice[k] + change.cloud_ice} /
        density;
    const double energy = (held[amount::energy] - state(k, 0, 0, 0).pressure) / density -
                          earth.gravity * 500 * (k + 0.5) - east * east / 2;
    column.push_back({earth.temperature(energy, water, water - q.total(), q.frozen()),
                      water - q.total(), q, east});
  }
  return column;
}

double first(const Field<double, Column::Horizontal>& field) { return scalars(copy(field))[0]; }

// Cloud of every kind aloft, over dry, warm air.
Sky stormy(double z) {
  const double t = 295 - 0.008 * z, saturated = earth.saturation_vapour(t, 1);
  return z < 2000 ? Sky{t, saturated / 2, {}, z / 300}
                  : Sky{t, saturated * 1.05, {2e-3, 3e-3, 1e-3, 5e-4}, z / 300};
}

TEST(OneMoment, NoStepIsTooLongAndAllThatFallsIsCounted) {
  for (const double dt : {0.1, 30.0, 1800.0, 1e5}) {
    for (const auto form : {IceAutoconversion::threshold, IceAutoconversion::growth}) {
      const auto air = air_of(stormy, dt);
      const auto sources = sources_of(air, OneMomentMicrophysics(air.space(), {}, form));
      EXPECT_LT(first(sources.inflow.component(amount::water)), 0);
      EXPECT_EQ(first(sources.ground_heating), -first(sources.inflow.component(amount::energy)));
      const std::vector<Sky> column = after(air, sources);
      for (int k = 0; k < cells; ++k) {
        const Sky &now = column[k], before = stormy(500 * (k + 0.5));
        EXPECT_GE(
            std::min({now.vapour, now.q.rain, now.q.snow, now.q.cloud_water, now.q.cloud_ice}),
            -1e-17)
            << dt << ' ' << k;
        EXPECT_NEAR(now.temperature, before.temperature, 12) << dt << ' ' << k;
        EXPECT_GE(now.east, before.east - 1e-12);
        if (k >= 4) continue;
        EXPECT_GE(now.vapour, before.vapour * (1 - 1e-2));
        // The limit follows the tangent of the saturation curve, which lies a little below it.
        EXPECT_LE(now.vapour, 1.1 * earth.saturation_vapour(now.temperature, 1)) << dt << ' ' << k;
      }
    }
  }
}

TEST(OneMoment, AShortStepHasTheRatesOfItsFormulas) {
  using namespace one_moment;
  constexpr double t = 263, q = 5e-4, dt = 1e-5;
  const double vapour = earth.saturation_vapour(t, 1);
  const auto air = air_of([&](double) { return Sky{t, vapour, {q, q, q, q}}; }, dt);
  const auto sources = sources_of(air, OneMomentMicrophysics(air.space()));
  const auto rain = rain_in(1.0, q, earth.gravity), snow = snow_in(1.0, q), ice = ice_in(1.0, q);
  const Saturation over_ice(earth, 1.0, t, vapour, 0.0);
  const double cp =
      earth.cv(vapour + 4 * q, vapour, 2 * q) + earth.gas_constant(vapour + 4 * q, vapour);
  const double rained = autoconversion(q, 5e-4, 1000.0) + accretion(rain, q, 0.8),
               rimed = accretion(snow, q, 0.1);
  const double snowed =
      autoconversion(q, 1e-6, 100.0) + accretion(rain, q, 1.0) + accretion(snow, q, 0.1);
  const double frozen = collection(snow, rain) + rain_freezing(rain, ice);
  // As much falls into the lowest cell as out of it.
  const CondensateRates<double> found = host_mirror(sources.condensate_rates())(0, 0, 0, 0);
  EXPECT_NEAR(scalars(sources.rain_rate)[0] / (rained - frozen), 1, 1e-4);
  EXPECT_NEAR(found.snow / (rimed + snowed + frozen + deposition(snow, over_ice, 1.0)), 1, 1e-4);
  EXPECT_NEAR(found.cloud_water / -(rained + rimed), 1, 1e-4);
  EXPECT_NEAR(found.cloud_ice / (condensation(over_ice, cp, q, 10.0) - snowed), 1, 1e-4);
  EXPECT_NEAR(first(sources.inflow.component(amount::water)) / (-q * (rain.speed + snow.speed)), 1,
              1e-4);
}

TEST(OneMoment, SnowMeltsOnItsWayDownWithinOneLongStepAndKeepsAnEvenWind) {
  const auto air = air_of(
      [](double z) {
        const double t = 298 - 0.007 * z;
        return Sky{t, earth.saturation_vapour(t, 1), {0, z > 4000 ? 1e-3 : 0, 0, 0}};
      },
      3600);
  const OneMomentMicrophysics scheme(air.space());
  const auto sources = sources_of(air, scheme);
  const double fallen = -first(sources.inflow.component(amount::water));
  EXPECT_GT(fallen * air.dt, 0.2);
  EXPECT_LT(first(materialize(scheme.snowfall())), 1e-6 * fallen);
  for (const Sky& sky : after(air, sources)) EXPECT_NEAR(sky.east, 6, 1e-13);
}

TEST(ZeroMoment, CloudOverTheThresholdDecaysAndLeavesTheTemperatureAlone) {
  const Sky sky{255, 1e-3, {0, 0, 3e-4, 1e-4}};
  const auto air = air_of([&](double) { return sky; }, 500);
  const auto sources = sources_of(air, ZeroMomentMicrophysics{{1000, 5e-6, 0.02}});
  const double removed = (4e-4 - 5e-6 - 2e-5) * -std::expm1(-0.5);
  EXPECT_NEAR(first(sources.inflow.component(amount::water)) * 500 / 6000, -removed, 1e-17);
  EXPECT_EQ(first(sources.ground_heating), -first(sources.inflow.component(amount::energy)));
  const auto& kinds = sources.condensate_rates();
  assign(kinds, CondensateRates<double>{0, -0.75 * removed / 500, -0.25 * removed / 500});
  EXPECT_NEAR(after(air, sources)[3].temperature, 255, 1e-11);
}

TEST(ZeroMoment, LeavesNoRainInTheAir) {
  const auto air = air_of([](double) { return Sky{280, 1e-3, {1e-4, 0, 0, 0}}; }, 500);
  EXPECT_NEAR(after(air, sources_of(air, ZeroMomentMicrophysics{}))[3].q.rain, 0, 1e-19);
}

// Moist and unstable, so the plume condenses, freezes and rains.
TEST(MoistPlume, RainsWhatTheColumnLosesAndKeepsAnEvenWind) {
  const auto air = air_of(
      [](double z) {
        const double t = 300 - 0.009 * z;
        return Sky{t, 0.95 * earth.saturation_vapour(t, 1, earth.liquid_fraction(t))};
      },
      600);
  const MoistPlume plume(air.space());
  const ColumnSources sources(air.space());
  on_both_schedules(
      [&] {
        sources.clear();
        assign(sources.surface_flux, Amounts<double>{{300, 1e-4, 0, 0}});
        add_sources(sources, air, plume);
        return copy(sources.rates);
      },
      1e6);
  const double rain = -first(sources.inflow.component(amount::water));
  EXPECT_GT(rain, 0);
  EXPECT_LE(relative_error(column_integral(sources.rates), sources.inflow), 1e-10);
  // It arrives as warm as the lowest cell, which is 250 m up.
  EXPECT_NEAR(first(sources.ground_heating) / rain,
              earth.liquid_cv * (297.75 - 273.16) + earth.gravity * 250 + 18, 1e-7);
  for (const Sky& sky : after(air, sources)) EXPECT_NEAR(sky.east, 6, 1e-13);
  const auto& cloud = sources.subgrid_cloud();
  EXPECT_GT(max(cloud.component(2)), 0);
  EXPECT_LE(max(cloud.component(0)), MassFluxConstants<>{}.updraft_area);
}

TEST(CloudCover, IsNoneInClearAirWholeInSaturatedCloudAndXuAndRandallsBetween) {
  const double saturated = earth.saturation_vapour(280, 1);
  const auto air = air_of(
      [&](double z) {
        return Sky{280, saturated * (z < 1000 ? 0.8 : 1), {0, 0, z < 500 ? 0 : 1e-4, 0}};
      },
      1);
  const ColumnSources sources(air.space());
  assign(sources.subgrid_cloud().component(0), 0.1);
  const Values cover = values_of(member<0>(whole_cloud(sources, air)));
  EXPECT_EQ(cover[0], 0.1);
  EXPECT_NEAR(
      cover[1],
      0.1 + 0.9 * std::pow(0.8, 0.25) * (1 - std::exp(-1e-2 / std::pow(0.2 * saturated, 0.49))),
      1e-14);
  EXPECT_NEAR(cover[2], 1, 1e-14);
}

TEST(Rrtmgp, HoldsTheMeanSunlightOfItsIntervalAndTheSlabTakesWhatTheAirDoesNot) {
  auto air = air_of(stormy, 600);
  RrtmgpConstants constants;
  constants.interval = 86400;
  const Insolation sun{{2000, 3, 20}};
  const RrtmgpRadiation radiation(air.space(), grey_tables(1), sun, constants);
  const SlabOcean<Column> slab(air.surface_temperature, 2);
  const double heat = slab.heat();
  const auto sources = sources_of(air, radiation);
  // At midnight, of a day that has the equinox. Twelve samples of a cosine are 1.2% high.
  const double daily = 1361 /
                       math::square(sun_at(seconds_since_j2000({2000, 3, 20, 12})).distance) *
                       std::cos(math::pi / 6) / math::pi;
  const RadiativeBoundary<double> lit = host_mirror(radiation.transfer().boundary)(0, 0, 0);
  EXPECT_NEAR(lit.irradiance * lit.cos_zenith / daily, 1.012, 0.004);
  const BoundaryRadiation<double> ends = host_mirror(sources.radiation)(0, 0, 0);
  const double through_lid = first(sources.sunlight) - ends.top_shortwave_up - ends.top_longwave_up;
  EXPECT_NEAR(first(sources.inflow.component(amount::energy)) + first(sources.ground_heating),
              through_lid, 1e-10);
  slab.add_sources(sources, air);
  EXPECT_NEAR((slab.heat() - heat) / (600 * sum(sources.ground_heating)), 1, 1e-10);

  assign(air.surface_temperature, 280);
  air.time = 86400 - 600;
  EXPECT_EQ(scalars(sources_of(air, radiation).rates), scalars(sources.rates));
  air.time = 86400;
  EXPECT_NEAR(host_mirror(sources_of(air, radiation).radiation)(0, 0, 0).surface_longwave_up,
              stefan_boltzmann * std::pow(280, 4), 1e-9);
}

TEST(Rrtmgp, SolvesAgainIfARestartHasItsTimeButNotItsFluxes) {
  const auto air = air_of(stormy, 600);
  const auto restarted = [&](Carried& carried) {
    RrtmgpRadiation radiation(air.space(), grey_tables(1));
    radiation.carry(carried);
    return radiation;
  };
  Carried before, later;
  const auto expected = sources_of(air, restarted(before));
  StateInfo info;
  WriteOptions options;
  before.save(info, options);
  const Folder folder;
  write_state(folder / "state.hdf5", {air.density}, info);
  const auto radiation = restarted(later);
  EXPECT_EQ(later.load(StateFile(folder / "state.hdf5")).size(), 3U);
  EXPECT_LE(relative_error(sources_of(air, radiation).rates, expected.rates), 1e-12);
}

}  // namespace
}  // namespace gnomon::test
