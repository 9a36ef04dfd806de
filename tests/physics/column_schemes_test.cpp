// Column physics against its sources' values, closed forms and budgets.
#include <gnomon/physics/atmosphere.hpp>
#include <numeric>

#include "support/columns.hpp"

namespace gnomon::test {
namespace {

const Thermodynamics<> earth;

// Air of density 1 with a temperature and water that are functions of height, over a sea at 300 K.
template <class T = double>
AirColumns<ColumnSpace<T>> air_with(const Levels& levels,
                                    const std::function<double(double)>& temperature,
                                    const std::function<double(double)>& water, double rain = 0) {
  const auto column = column_space<T>(levels, 2);
  const auto state_at = [&](double z) {
    const double t = temperature(z),
                 vapour = std::min(water(z) - rain, earth.saturation_vapour(t, 1));
    return AirState<double>{t, earth.gas_constant(water(z), vapour) * t, vapour};
  };
  const auto specific = [&](auto p) {
    const AirState<double> s = state_at(p.z);
    return Amounts<double>{{earth.internal_energy(s.temperature, water(p.z), s.vapour) +
                                s.pressure + earth.gravity * p.z + 50,
                            water(p.z), 6, 8}};
  };
  return {earth,
          make_field(column, 1),
          make_field(column, [&](auto p) { return state_at(p.z); }),
          make_field(column, specific),
          make_field(column, rain),
          make_field(column.horizontal(), 300),
          make_field(column.horizontal(), LonLat<double>{0, 30}),
          0,
          100};
}

std::function<double(double)> even(double value) {
  return [=](double) { return value; };
}

// In the first column.
template <class Space>
Values column_of(const Field<typename Space::Real, Space>& field) {
  Values values = scalars(copy(field));
  values.resize(values.size() / 2);
  return values;
}

template <class Space, class Scheme>
ColumnSources<Space> sources_of(const AirColumns<Space>& air, const Scheme& scheme,
                                const Amounts<double>& surface_flux = {}) {
  ColumnSources<Space> sources(air.space());
  on_both_schedules([&] {
    sources.clear();
    assign(sources.surface_flux, surface_flux);
    add_sources(sources, air, scheme);
    return copy(sources.rates);
  });
  return sources;
}

TEST(Thermodynamics, SaturationPressureIsThatOfTheSteamTables) {
  // IAPWS-95. Constant heat capacities are good to 0.3% here.
  const std::pair<double, double> table[] = {
      {0.01, 611.657}, {10, 1228.2}, {20, 2339.3}, {30, 4247.0}};
  for (const auto& [celsius, pascals] : table) {
    EXPECT_NEAR(earth.saturation_pressure(273.15 + celsius) / pascals, 1, 3e-3);
  }
  const double slope =
      (earth.saturation_pressure(290.001) - earth.saturation_pressure(289.999)) / 0.002;
  EXPECT_NEAR(slope / earth.saturation_pressure(290),
              earth.latent_heat_at(290) / (earth.vapour_gas * 290 * 290), 1e-9);
}

template <class T>
void check_adjustment() {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> unit(0, 1);
  for (int trial = 0; trial < 2000; ++trial) {
    const double t = 190 + 120 * unit(random), density = 0.5 + unit(random),
                 rain = trial % 2 * 1e-3;
    const double saturated = earth.saturation_vapour(t, density),
                 humidity = trial % 5 == 0 ? 1 : 2 * unit(random);
    const double water = humidity * saturated + rain, vapour = std::min(humidity, 1.0) * saturated;
    const Attempt<AirState<T>> found =
        SaturationAdjustment{}(Thermodynamics<T>{}, T(density),
                               T(earth.internal_energy(t, water, vapour)), T(water), T(rain));
    ASSERT_EQ(found.outcome(), Status::converged) << trial;
    EXPECT_NEAR(found.value.temperature / t, 1, 4 * epsilon<T>);
    EXPECT_NEAR(found.value.pressure / (density * earth.gas_constant(water, vapour) * t), 1,
                8 * epsilon<T>);
  }
  EXPECT_EQ(SaturationAdjustment{}(Thermodynamics<T>{}, T(1), T(-1e6), T(0), T(0)).outcome(),
            Status::out_of_domain);
  const T endless = std::numeric_limits<T>::infinity();
  EXPECT_EQ(SaturationAdjustment{}(Thermodynamics<T>{}, T(1), endless, T(0), T(0)).outcome(),
            Status::out_of_domain);
  // As vapour, this much water would leave the air below 0 K.
  for (const double water : {0.1, 0.3, 0.9}) {
    const auto energy = T(earth.internal_energy(280, water, earth.saturation_vapour(280, 1)));
    const auto found = SaturationAdjustment{}(Thermodynamics<T>{}, T(1), energy, T(water), T(0));
    EXPECT_EQ(found.outcome(), Status::converged);
    EXPECT_NEAR(found.value.temperature / 280, 1, 4 * epsilon<T>);
  }
}

TEST(Thermodynamics, SaturationAdjustmentFindsTheStateThatGaveTheEnergy) {
  check_adjustment<float>();
  check_adjustment<double>();
}

// The diffusion that operators/gpu_pitfalls_test.cpp writes by hand, with the same rates.
TEST(Case3, TheSchemeGivesTheCaseItsRates) {
  const auto air = air_with(Levels(0, 300, 3), even(280), even(0));
  assign(air.pressure(), profile(air.space(), {95000, 85000, 65000}));
  assign(air.water(), profile(air.space(), {0, 1, 3}));
  const auto rate = [&](Stepping stepping) {
    return copy(sources_of(air, BoundaryLayerDiffusion(air.space(), stepping), {{0, 0.05, 0, 0}})
                    .rates.component(amount::water));
  };
  const Values found = column_of(rate(Stepping::explicitly));
  EXPECT_LE(relative_error(found, {7.2e-4, -5.8133e-5, -1.61867e-4}), 1e-6);
  // The implicit rate is the explicit one of the state that it leads to.
  const auto implicit = rate(Stepping::implicitly);
  air.water() += air.dt * implicit;
  EXPECT_LE(relative_error(implicit, rate(Stepping::explicitly)), 1e-14);
}

TEST(BoundaryLayer, DiffusesWithItsConstants) {
  const auto air = air_with(Levels(0, 200, 2), even(280), [](double z) { return 1e-5 * z; });
  assign(air.pressure(), 60000);
  const BoundaryLayerDiffusion scheme(air.space(), Stepping::explicitly, {0.002, 70000, 20000});
  const double diffusivity = 0.002 * 10 * 50 * std::exp(-0.25);
  EXPECT_NEAR(scalars(sources_of(air, scheme).rates)[amount::water * 2], diffusivity * 1e-5 / 100,
              1e-20);
}

TEST(BoundaryLayer, VapourCarriesItsOwnEnthalpyAndMomentum) {
  const auto rates_with = [](double gradient) {
    const auto air = air_with(Levels(0, 200, 2), even(280),
                              [=](double z) { return 1e-3 + gradient * (z - 100); });
    assign(air.pressure(), 1e5);
    return host_mirror(
        sources_of(air, BoundaryLayerDiffusion(air.space(), Stepping::explicitly)).rates)(0, 0, 0,
                                                                                          0);
  };
  const Amounts<double> rates = rates_with(1e-5) - rates_with(0);
  EXPECT_NEAR(rates[amount::energy] / rates[amount::water],
              2.5008e6 + 1859 * (280 - 273.16) + 9.80616 * 100 + 50, 1e-6);
  EXPECT_NEAR(rates[amount::north] / rates[amount::water], 8, 1e-13);
}

TEST(SurfaceLayer, CorrectionsAreTheIntegralsOfDyersProfiles) {
  const auto check = [](const MoninObukhovConstants<>& constants, bool for_heat, double a,
                        double b) {
    for (const double zeta : {-5.0, -0.3, 0.7}) {
      double integral = 0;
      for (int k = 0; k < 20000; ++k) {
        const double x = zeta * (k + 0.5) / 20000;
        integral +=
            (1 - (x > 0 ? 1 + a * x : std::pow(1 - b * x, for_heat ? -0.5 : -0.25))) / (k + 0.5);
      }
      EXPECT_NEAR(SimilarityTheory::correction(zeta, for_heat, constants), integral, 1e-6);
    }
  };
  check({}, false, 5, 16);
  check({}, true, 5, 16);
  MoninObukhovConstants<> other;
  other.stable_momentum = 4.7;
  other.stable_heat = 7.8;
  other.unstable_momentum = 15;
  other.unstable_heat = 9;
  check(other, false, 4.7, 15);
  check(other, true, 7.8, 9);
}

TEST(SurfaceLayer, SolvesWithOtherConstants) {
  MoninObukhovConstants<> other;
  other.von_karman = 0.35;
  other.maximum_stability = 2;
  other.unstable_momentum = 0.1;
  other.unstable_heat = 1000;
  EXPECT_EQ(SimilarityTheory{}(3.0, 10.0, 0.01, 0.01, other).value.stability, 2);
  for (const double richardson : {-1e3, -3.0, 0.05}) {
    const auto found = SimilarityTheory{}(richardson, 20.0, 0.01, 1e-3, other);
    ASSERT_EQ(found.outcome(), Status::converged);
    EXPECT_NEAR(0.35 * richardson * found.value.heat / std::pow(found.value.momentum, 1.5) /
                    found.value.stability,
                1, 1e-10);
  }
}

TEST(SurfaceLayer, MatchesTheClosedFormsAndSolvesForAnyStability) {
  const SimilarityTheory theory;
  const double neutral = 0.16 / std::pow(std::log(1e3), 2);
  EXPECT_NEAR(theory(0.0, 10.0, 0.01, 0.01).value.momentum, neutral, 1e-17);
  EXPECT_NEAR(theory(0.1, 10.0, 0.01, 0.01).value.heat, neutral * std::pow(1 - 5 * 0.999 * 0.1, 2),
              1e-16);
  EXPECT_EQ(theory(3.0, 10.0, 0.01, 0.01).value.stability, 10);
  EXPECT_EQ(theory(0.1, 10.0, 20.0, 0.01).outcome(), Status::out_of_domain);
  for (const float richardson : {-1e3F, -3.F, -1e-2F, -1e-9F, 1e-9F, 0.05F}) {
    for (const float roughness : {1e-5F, 1e-3F, 0.5F}) {
      const auto found = theory(richardson, 20.F, roughness, 1e-4F);
      ASSERT_EQ(found.outcome(), Status::converged);
      // By the definition of the Obukhov length.
      EXPECT_NEAR(0.4 * richardson * found.value.heat / std::pow(found.value.momentum, 1.5) /
                      found.value.stability,
                  1, 1e-4);
    }
  }
}

// From a known stability, by way of its Richardson number, for any two roughness lengths.
template <class T>
void check_stabilities() {
  std::mt19937 random(2);
  std::uniform_real_distribution<double> unit(0, 1);
  int past_the_peak = 0;
  for (int trial = 0; trial < 4000; ++trial) {
    const auto roughness = [&] {
      return static_cast<double>(T(std::pow(10, -0.3 - 7 * unit(random))));
    };
    const double for_wind = roughness(), for_heat = roughness();
    const double zeta =
        trial % 2 == 0 ? 9.9 * std::pow(unit(random), 3) : -std::pow(10, 14 * unit(random) - 9);
    const auto profile = [](double at, double ratio, bool is_heat) {
      return SimilarityTheory::correction(at * ratio, is_heat) -
             SimilarityTheory::correction(at, is_heat) - std::log(ratio);
    };
    const auto richardson = [&](double at) {
      return at * profile(at, for_heat, true) / std::pow(profile(at, for_wind, false), 2);
    };
    const auto found = SimilarityTheory{}(T(richardson(zeta)), T(1), T(for_wind), T(for_heat));
    ASSERT_EQ(found.outcome(), Status::converged) << trial;
    const auto stability = static_cast<double>(found.value.stability);
    // The slope of log Ri with log zeta. Where it is near 0, the root is ill-conditioned.
    const double slope = std::log(richardson(zeta * 1.001) / richardson(zeta)) / 0.001;
    if (slope > 0.01) {
      const double tolerance = (1e-10 + 32 * epsilon<T>) / slope;
      EXPECT_NEAR(stability / zeta, 1, tolerance) << trial;
      EXPECT_NEAR(static_cast<double>(found.value.momentum) *
                      std::pow(profile(zeta, for_wind, false) / 0.4, 2),
                  1, 2 * tolerance)
          << trial;
    } else if (slope < -0.01) {
      ++past_the_peak;
      EXPECT_LT(stability, zeta) << trial;
      EXPECT_NEAR(richardson(stability) / richardson(zeta), 1, 32 * epsilon<T>) << trial;
    }
  }
  EXPECT_GT(past_the_peak, 10);
  EXPECT_EQ(SimilarityTheory{}(std::numeric_limits<T>::quiet_NaN(), T(1), T(0.1), T(0.1)).outcome(),
            Status::not_a_number);
}

TEST(SurfaceLayer, FindsTheBranchThatStartsFromNeutralAirOverAnyGround) {
  check_stabilities<float>();
  check_stabilities<double>();
}

TEST(SurfaceLayer, RefusesALowestLevelWithinTheRoughness) {
  EXPECT_ERROR(MoninObukhov(column_space<double>(Levels(0, 10, 5)), {1.5}), "1 m above the ground",
               "1.5 m", "thicker lowest cell");
}

TEST(SurfaceLayer, NeutralFluxesFollowTheLogarithmicLaw) {
  // Dry air as light as the saturated air on the surface.
  const double vapour = earth.saturation_vapour(300, 1);
  const double t = 300 * earth.gas_constant(vapour, vapour) / earth.dry_gas -
                   earth.gravity * 10 / earth.dry_cp();
  const auto air = air_with(Levels(0, 60, 3), even(t), even(0));
  const auto flux = host_mirror(sources_of(air, MoninObukhov(air.space())).surface_flux)(0, 0, 0);
  const double exchange = 10 * 0.16 / std::pow(std::log(10 / 2e-4), 2);
  EXPECT_NEAR(flux[amount::water], exchange * vapour, 1e-15);
  EXPECT_NEAR(flux[amount::north], -exchange * 8, 1e-13);
  // The vapour's whole enthalpy, and the surface's excess of dry static and kinetic energy.
  const double enthalpy = 2.5008e6 + 1859 * (300 - 273.16);
  EXPECT_NEAR(
      flux[amount::energy] / (exchange * (enthalpy * vapour + 1004.5 * (300 - t) - 98.0616 - 50)),
      1, 1e-12);

  const MoninObukhov gusty(air.space(), {0.1, 0.01, 25, 0.35});
  const auto other = host_mirror(sources_of(air, gusty).surface_flux)(0, 0, 0);
  EXPECT_NEAR(other[amount::water], 25 * 0.35 * 0.35 / (std::log(100) * std::log(1000)) * vapour,
              1e-15);
  EXPECT_NEAR(other[amount::north], -25 * std::pow(0.35 / std::log(100), 2) * 8, 1e-13);
}

TEST(Precipitation, KesslersRatesAreThoseOfKlempAndWilhelmson) {
  // Their formulas by hand, for 1 g/m^3 of rain in air of 1 kg/m^3 at 1000 hPa.
  EXPECT_NEAR(kessler::autoconversion(2.5e-3), 1.5e-6, 1e-20);
  EXPECT_EQ(kessler::autoconversion(0.9e-3), 0);
  EXPECT_NEAR(kessler::accretion(1e-3, 1e-3), 5.217e-6, 1e-9);
  EXPECT_NEAR(kessler::fall_speed(1.0, 1.0, 1e-3), 5.521, 1e-3);
  EXPECT_NEAR(kessler::fall_speed(0.25, 1.0, 4e-3), 2 * 5.521, 2e-3);
  EXPECT_NEAR(kessler::evaporation(1.0, 1e5, 0.005, 0.01, 1e-3), 4.005e-6, 2e-9);
}

TEST(Precipitation, RainReachesTheGroundAtItsFallSpeedAndNeverRunsOut) {
  auto air =
      air_with(Levels(0, 20000, 40), even(290), even(earth.saturation_vapour(290, 1) + 1e-3), 1e-3);
  const KesslerRain rain(air.space());
  EXPECT_NEAR(scalars(sources_of(air, rain).inflow)[amount::water], -5.521e-3, 1e-6);
  air.dt = 1e5;
  for (const double rate : scalars(sources_of(air, rain).rain_rate))
    EXPECT_GE(1e-3 + air.dt * rate, 0);
}

TEST(Precipitation, KesslersSchemeTakesItsConstants) {
  const KesslerConstants<> other = {500, 2e-4, 3,   0.5, 2,     100, 0.25,
                                    0.6, 4e5,  3e6, 20,  0.125, 4e-3};
  // The air has 1 kg/m^3, so 1 g/kg of rain is 1e-6 g/cm^3.
  EXPECT_NEAR(
      kessler::evaporation(1.0, 1e5, 0.005, 0.01, 1e-3, other),
      0.5 * (2 + 100 * std::pow(1e-6, 0.25)) * std::pow(1e-6, 0.6) / (1e-3 * (4e5 + 3e6 / 10)),
      1e-19);

  auto air =
      air_with(Levels(0, 100, 1), even(290), even(earth.saturation_vapour(290, 1) + 3e-3), 1e-3);
  air.dt = 1;
  const auto sources = sources_of(air, KesslerRain(air.space(), other));
  const double formed = (2e-3 - 2e-4) / 500 + 3 * 2e-3 * std::sqrt(1e-3);
  const double courant = 20 * std::pow(4e-6, 0.125) / 100,
               fallen = (1e-3 + formed) * courant / (1 + courant);
  EXPECT_NEAR(scalars(sources.inflow)[amount::water], -100 * fallen, 1e-15);
  EXPECT_NEAR(scalars(sources.rain_rate)[0], formed - fallen, 1e-17);
}

TEST(Precipitation, InstantRemovalTakesJustTheCondensate) {
  const double saturated = earth.saturation_vapour(290, 1);
  const auto air = air_with(Levels(0, 2000, 2), even(290),
                            [&](double z) { return saturated + (z < 1000 ? -1e-3 : 2e-3); });
  const auto sources = sources_of(air, InstantRemoval{});
  EXPECT_VALUES(column_of(sources.rates.component(amount::water)), {0, -2e-5});
  EXPECT_VALUES(column_of(sources.rates.component(amount::energy)),
                {0, -2e-5 * (4181 * (290 - 273.16) + 9.80616 * 1500 + 50)});
}

double adiabat(double z) { return 300 - earth.gravity / earth.dry_cp() * z; }

// `expected` spells out the constants that the scheme should have.
void check_plume(const MassFluxConstants<>& given, double von_karman,
                 const MassFluxConstants<>& expected) {
  const auto air = air_with(
      Levels(0, 2000, 200), [](double z) { return adiabat(z) + (z > 1000 ? 5 : 0); }, even(0));
  const EddyDiffusivityMassFlux scheme(air.space(), given, von_karman);
  const auto sources = sources_of(air, scheme, {{100, 0, 0, 0}});
  const double top = scalars(scheme.depth())[0];
  EXPECT_TRUE(top > 1000 && top < 1020) << top;

  // The plume's equations, in small steps.
  const auto [area, offset, entrainment, drag, virtual_mass, c_1, c_2, c_k] = expected;
  const double heating = earth.gravity * 100 / (earth.dry_cp() * adiabat(5)),
               spread = c_1 * std::cbrt(c_2 * heating * 5);
  double excess = 100 / spread, speed_sqr = spread * spread;
  for (int k = 0; k < 50000; ++k) {
    const double z = 0.01 * (k + 0.5),
                 rate = entrainment * (1 / (z + offset) + 1 / (top - z + offset));
    speed_sqr +=
        0.01 * (earth.gravity * excess / (earth.dry_cp() * adiabat(z)) - drag * rate * speed_sqr) /
        (0.5 - virtual_mass);
    excess -= 0.01 * rate * excess;
  }
  const auto plume = host_mirror(scheme.plume())(50, 0, 0, 0);
  EXPECT_NEAR((plume.enthalpy - scalars(air.specific)[0]) / excess, 1, 5e-3);
  EXPECT_NEAR(plume.speed_sqr / speed_sqr, 1, 5e-3);
  EXPECT_NEAR(
      scalars(sources.diffusivity)[50],
      von_karman * std::cbrt(c_k * von_karman * heating * 500) * 500 * std::pow(1 - 500 / top, 2),
      1e-9);
  // The cells below a face lose what the plume carries through it.
  const Values rates = scalars(sources.rates);
  EXPECT_NEAR(-10 * std::accumulate(rates.begin(), rates.begin() + 50, 0.0) /
                  (std::min(area * std::sqrt(speed_sqr), 10 / (2 * air.dt)) * excess),
              1, 1e-2);
  // It cools the inversion that it overshoots into, and does nothing over a cold surface.
  EXPECT_LT(scalars(sources.rates)[100], 0);
  const auto calm = sources_of(air, scheme, {{-100, 0, 0, 0}});
  EXPECT_EQ(norm_linf(calm.rates) + norm_linf(calm.diffusivity), 0);
}

TEST(MassFlux, APlumeInAMixedLayerDilutesAsItsEquationSays) {
  check_plume({}, 0.4, {0.1, 50, 0.4, 0.5, 0.15, 1.3, 0.6, 39});
  // This drag slows the plume just as fast as entrainment dilutes it, where the solution is a
  // limit.
  const MassFluxConstants<> other = {0.01, 80, 0.6, 0.25, 0.25, 1.6, 0.9, 20};
  check_plume(other, 0.35, other);
}

TEST(Sunlight, FollowsKeplersLawsOnAnotherOrbit) {
  const Orbit orbit = {0.03, 0.7, 0.5, 1.0, 1e-8, 2e-8, 1e7, 5e4};
  const double t = 1.51e6, mean_anomaly = 0.5 + 2 * math::pi * 0.151;
  double anomaly = mean_anomaly;  // the eccentric one
  for (int k = 0; k < 20; ++k) anomaly = mean_anomaly + 0.03 * std::sin(anomaly);
  const double perihelion = 1 + 2e-8 * t, obliquity = 0.7 + 1e-8 * t;
  const double longitude =
      perihelion + 2 * std::atan(std::sqrt(1.03 / 0.97) * std::tan(anomaly / 2));
  const double declination = std::asin(std::sin(obliquity) * std::sin(longitude));
  const double right_ascension =
      std::atan2(std::cos(obliquity) * std::sin(longitude), std::cos(longitude));
  // The mean sun is 30.2 days past noon at Greenwich.
  const double lon = right_ascension - (perihelion + mean_anomaly) - 2 * math::pi * 0.2;
  const double distance = 1 - 0.03 * std::cos(anomaly);

  // The series leaves out terms of the order of e^3, or 3e-5.
  const Sun<double> sun = sun_at(t, orbit);
  EXPECT_NEAR(sun.distance, distance, 6e-5);
  EXPECT_NEAR(math::radians(sun.overhead.lat), declination, 6e-5);
  EXPECT_NEAR(math::radians(sun.overhead.lon), lon, 6e-5);

  auto air = air_with(Levels(0, 1, 1), even(280), even(0));
  assign(air.place, LonLat<double>{math::degrees(lon), 0});
  air.time = t - air.dt / 2;
  EXPECT_NEAR(scalars(sources_of(air, Insolation{{2000, 1, 1, 12}, {600, orbit}}).sunlight)[0],
              600 * std::cos(declination) / (distance * distance), 0.1);
}

TEST(Sunlight, MatchesTheWorkedExampleOfRedaAndAndreas) {
  const Sun<double> sun = sun_at(seconds_since_j2000({2003, 10, 17, 19, 30, 30}));
  const LonLat<double> golden = {-105.1786, 39.742476};
  EXPECT_NEAR(sun.zenith(golden), 50.1116, 0.05);
  EXPECT_NEAR(sun.distance, 0.99654, 1e-4);
  EXPECT_NEAR(sun.overhead.lat, -9.3143, 0.01);
  EXPECT_EQ(sun.insolation({75, 0}, 1361), 0);
  EXPECT_EQ(seconds_since_j2000({2000, 3, 1, 12}), 60 * 86400);
  EXPECT_ERROR(seconds_since_j2000({2100, 2, 29}), "no date 2100-2-29");

  auto air = air_with(Levels(0, 1, 1), even(280), even(0));
  assign(air.place, golden);
  air.time = 1780;
  EXPECT_NEAR(scalars(sources_of(air, Insolation{{2003, 10, 17, 19}}).sunlight)[0],
              1361 * std::cos(math::radians(50.1116)) / std::pow(0.99654, 2), 1);
}

void check_radiation(const GreyRadiationConstants& given, const GreyRadiationConstants& c) {
  const auto air = air_with(Levels(0, 10000, 20), even(250), even(0));
  const GreyRadiation radiation(air.space(), given);
  const ColumnSources sources(air.space());
  assign(sources.sunlight, 1000);
  add_sources(sources, air, radiation);
  const double depth = 0.75 * c.equator_depth + 0.25 * c.pole_depth,
               emitted = c.stefan_boltzmann * std::pow(250, 4),
               surface = c.stefan_boltzmann * std::pow(300, 4);
  const auto down_to = [&](double z) {
    return depth * (c.linear_fraction * (1 - z / 1e4) +
                    (1 - c.linear_fraction) * std::pow(1 - z / 1e4, c.longwave_exponent));
  };
  EXPECT_LE(error_against(radiation.downward(),
                          [&](auto p) { return emitted * (1 - std::exp(-down_to(p.z))); }),
            1e-14);
  EXPECT_LE(error_against(radiation.upward(),
                          [&](auto p) {
                            return emitted + (surface - emitted) * std::exp(down_to(p.z) - depth);
                          }),
            1e-14);
  EXPECT_NEAR(
      scalars(sources.inflow)[amount::energy],
      (surface - 2 * emitted) * (1 - std::exp(-depth)) + 1000 * (1 - std::exp(-c.shortwave_depth)),
      1e-11);
  // The upper half absorbs the sunlight that does not reach half the surface's pressure.
  const ColumnSources night(air.space());
  add_sources(night, air, radiation);
  const Values heating = scalars(sources.rates), cooling = scalars(night.rates);
  EXPECT_NEAR(500 * (std::accumulate(heating.begin() + 10, heating.begin() + 20, 0.0) -
                     std::accumulate(cooling.begin() + 10, cooling.begin() + 20, 0.0)),
              1000 * (1 - std::exp(-c.shortwave_depth * std::pow(0.5, c.shortwave_exponent))),
              1e-11);
}

TEST(GreyRadiation, AnIsothermalColumnHasTheClosedForm) {
  check_radiation({}, {6, 1.5, 0.1, 0.22, 4, 2, 5.670374419e-8});
  const GreyRadiationConstants other = {4, 2, 0.3, 0.5, 3.5, 1.5, 5e-8};
  check_radiation(other, other);
}

TEST(HeldSuarez, RelaxesAtThePapersRates) {
  const auto rates = [](double pressure, double latitude) {
    return HeldSuarezRates{}(earth, {250, pressure, 0}, 1.0, {{10, -5}}, 1e5, latitude) * 86400;
  };
  const double cp = 1004.5;
  EXPECT_NEAR(rates(1e5, 0)[amount::energy], cp * (315 - 250) / 4, 1e-9);
  EXPECT_NEAR(rates(1e5, 90)[amount::energy], cp * (255 - 250) / 40, 1e-9);
  EXPECT_NEAR(rates(1e3, 20)[amount::energy], cp * (200 - 250) / 40, 1e-9);
  EXPECT_NEAR(rates(85000, 45)[amount::energy],
              cp * ((285 - 5 * std::log(0.85)) * std::pow(0.85, 2.0 / 7) - 250) *
                  (1.0 / 40 + (1.0 / 4 - 1.0 / 40) / 8),
              1e-9);
  EXPECT_NEAR(rates(85000, 45)[amount::east], -5, 1e-13);
  EXPECT_EQ(rates(69000, 45)[amount::north], 0);
}

TEST(HeldSuarez, TakesItsConstants) {
  const auto air = air_with(Levels(0, 200, 2), even(250), even(0));
  assign(air.pressure(), profile(air.space(), {60000, 1000}));
  const HeldSuarezForcing forcing{{300, 40, 20, 180, 0.5, 2e6, 1e5, 5e4}, 8e4};
  const auto rates = host_mirror(sources_of(air, forcing).rates);
  // At 30 degrees, sin^2 is 1/4.
  const double in_layer = (60000 / (60000 + 9.80616 * 50) - 0.5) / 0.5,
               equilibrium =
                   (300 - 40 * 0.25 - 20 * std::log(0.75) * 0.75) * std::pow(0.75, 2.0 / 7);
  EXPECT_NEAR(rates(0, 0, 0, 0)[amount::energy],
              1004.5 * (equilibrium - 250) * (5e-7 + (1e-5 - 5e-7) * in_layer * 0.75 * 0.75),
              1e-14);
  EXPECT_NEAR(rates(0, 0, 0, 0)[amount::east], -6 * in_layer / 5e4, 1e-18);
  EXPECT_NEAR(rates(1, 0, 0, 0)[amount::energy], 1004.5 * (180 - 250) / 2e6, 1e-15);
}

TEST(ColumnPhysics, EachSchemeOfATupleChangesAColumnByJustItsInflow) {
  const auto air = air_with(
      Levels(0, 8000, 37, Stretching::tanh(40)), [](double z) { return 295 - 0.007 * z; },
      [](double z) { return 0.012 - 1e-6 * z; }, 5e-4);
  const Column& column = air.space();
  const auto check = [&](const auto& schemes) {
    const auto sources = sources_of(air, schemes);
    for (int k = 0; k < 4; ++k) {
      const auto rate = sources.rates.component(k);
      EXPECT_NEAR(sum(rate), sum(sources.inflow.component(k)), 1e-13 * norm_l1(rate)) << k;
    }
    EXPECT_GT(norm_l1(sources.rates.component(amount::energy)), 1);
  };
  const std::tuple mixing(MoninObukhov{column}, EddyDiffusivityMassFlux{column},
                          BoundaryLayerDiffusion{column});
  check(mixing);
  check(KesslerRain(column));
  check(std::make_tuple(mixing, std::tuple<>(), InstantRemoval{}, HeldSuarezForcing{}, Insolation{},
                        GreyRadiation(column)));
}

}  // namespace
}  // namespace gnomon::test
