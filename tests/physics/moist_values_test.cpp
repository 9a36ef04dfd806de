// Point formulas against the values of CliMA's Thermodynamics.jl, CloudMicrophysics.jl,
// SurfaceFluxes.jl and Insolation.jl.
#include <gtest/gtest.h>

#include <gnomon/physics/one_moment.hpp>
#include <gnomon/physics/parcel.hpp>
#include <gnomon/physics/sunlight.hpp>
#include <gnomon/physics/surface_fluxes.hpp>

namespace gnomon::test {
namespace {

using namespace one_moment;

constexpr Thermodynamics<> air = {9.81};
constexpr double freezing = air.freezing_temperature;

#define EXPECT_RATIO(found, expected, tolerance) EXPECT_NEAR((found) / (expected), 1, tolerance)

TEST(MixedPhase, SaturationMixesTheExponentsOfLiquidAndIce) {
  EXPECT_RATIO(air.saturation_pressure(300, 1), 3531.77369198, 1e-11);
  EXPECT_RATIO(air.saturation_pressure(250, 1), 95.3990837782, 1e-11);
  EXPECT_RATIO(air.saturation_pressure(250, 0), 76.0515432123, 1e-11);
  EXPECT_RATIO(air.saturation_pressure(250, air.liquid_fraction(250)), 83.7118824039, 1e-11);
}

TEST(MixedPhase, AdjustsToTheKnownState) {
  // There, dry air's energy at the triple point is -R T.
  const double energy = -87563.0816083 + air.dry_gas * air.triple_temperature * (1 - 3e-3);
  const Attempt<MixedPhaseState<double>> found = MixedPhaseAdjustment{}(air, 0.7, energy, 3e-3);
  EXPECT_EQ(found.outcome(), Status::converged);
  EXPECT_NEAR(found.value.air.temperature, 255, 1e-9);
  EXPECT_RATIO(found.value.ice, 6.11049391e-4, 1e-9);
  EXPECT_RATIO(3e-3 - found.value.air.vapour - found.value.ice, 7.40665928e-4, 1e-9);
}

template <class T>
void expect_states_back(double tolerance) {
  for (const double t :
       {150.0, 200.0, 232.99, 233.0, 233.01, 250.0, 273.14, 273.15, 273.16, 300.0, 330.0}) {
    for (const double density : {0.05, 1.2}) {
      for (const double cloud : {-0.5, 1e-9, 1e-4, 0.02}) {
        const double saturated = air.saturation_vapour(t, density, air.liquid_fraction(t));
        if (saturated > 0.3) continue;
        const double water = cloud < 0 ? saturated / 2 : saturated + cloud,
                     vapour = std::min(water, saturated);
        const double ice = (1 - air.liquid_fraction(t)) * (water - vapour),
                     energy = air.internal_energy(t, water, vapour, ice);
        const auto found =
            MixedPhaseAdjustment{}(with_scalar<T>(air), T(density), T(energy), T(water));
        EXPECT_EQ(found.outcome(), Status::converged);
        EXPECT_NEAR(found.value.air.temperature, t, tolerance) << density << ' ' << cloud;
        EXPECT_NEAR(found.value.ice, ice, tolerance * 1e-3);
        // A parcel has a fixed count of rounds, and a plume's cloud is thin.
        const double volume = air.gas_constant(water, vapour) * t;
        if (cloud > 1e-3 || saturated > 0.05) continue;
        EXPECT_RATIO(parcel_at(air, density * volume, energy + volume, water, t + 3, 1.0).volume,
                     volume, 1e-5)
            << t << ' ' << density << ' ' << cloud;
      }
    }
  }
}

TEST(MixedPhase, FindsEachStateFromItsEnergyOnBothSidesOfTheKinks) {
  expect_states_back<double>(1e-10);
  expect_states_back<float>(5e-4);
  EXPECT_EQ(MixedPhaseAdjustment{}(air, 1.0, -1e6, 1e-3).outcome(), Status::out_of_domain);
  EXPECT_EQ(MixedPhaseAdjustment{}(air, -1.0, 0.0, 1e-3).outcome(), Status::out_of_domain);
}

TEST(OneMoment, CollectsAndFallsAtThePublishedRates) {
  constexpr double density = 1.2, q = 5e-4, tolerance = 4e-15;
  const OneMomentConstants<> c;
  const auto rain = rain_in(density, q, air.gravity), snow = snow_in(density, q),
             ice = ice_in(density, q);
  EXPECT_RATIO(accretion(rain, q, c.rain_takes_water), 1.4150106417043544e-6, tolerance);
  EXPECT_RATIO(accretion(rain, q, c.rain_takes_ice), 1.768763302130443e-6, tolerance);
  EXPECT_RATIO(accretion(snow, q, c.snow_takes_water), 2.453070979562392e-7, tolerance);
  EXPECT_RATIO(accretion(snow, q, c.snow_takes_ice), 2.453070979562392e-7, tolerance);
  EXPECT_RATIO(rain_freezing(rain, ice), 3.590060148920766e-5, tolerance);
  EXPECT_RATIO(collection(snow, rain), 2.466313958248222e-4, tolerance);
  EXPECT_RATIO(collection(rain, snow), 6.830957197816771e-5, tolerance);
  EXPECT_RATIO(melting(snow_in(density, 1e-4), air, freezing + 2), 9.516553267013085e-6, tolerance);
  EXPECT_NEAR(rain.speed, 5.40758179, 1e-8);
  EXPECT_NEAR(snow.speed, 0.86759638, 1e-8);
}

TEST(OneMoment, ExchangesVapourAtThePublishedRates) {
  for (const auto& [liquid, expected] :
       {std::pair(1.0, 3.763045798130144e-5), std::pair(0.0, 3.235984203087906e-5)}) {
    const double vapour = 1.2 * air.saturation_vapour(263, 0.8, liquid);
    const double cp = air.cv(vapour, vapour) + air.gas_constant(vapour, vapour);
    EXPECT_RATIO(condensation(Saturation(air, 0.8, 263.0, vapour, liquid), cp, 0.0, 10.0), expected,
                 4e-15);
  }
  const double vapour = 1.02 * air.saturation_vapour(freezing - 10, 1, 0);
  EXPECT_RATIO(growth_into_snow(ice_in(1.0, 0.03 * vapour),
                                Saturation(air, 1.0, freezing - 10, vapour, 0.0), 1.0, freezing),
               2.5408135723057333e-9, 3e-14);

  // The tests of CloudMicrophysics.jl allow 1%, and its formulas come within 0.21%.
  const double cases[][3] = {{2, 0.95, -1.97569e-7},
                             {2, 1.05, 1.97513e-7},
                             {-2, 0.95, -1.66416e-7},
                             {-2, 1.05, 1.66381e-7}};
  for (const auto& [warmth, share, expected] : cases) {
    const double t = freezing + warmth, ratio = air.dry_gas / air.vapour_gas,
                 saturated = air.saturation_pressure(t, 0);
    const double humidity = share * ratio * saturated / (9e4 - (1 - ratio) * saturated);
    const double density = 9e4 / (air.gas_constant(humidity + 1e-4, humidity) * t);
    EXPECT_RATIO(
        deposition(snow_in(density, 1e-4), Saturation(air, density, t, humidity, 0.0), density),
        expected, 2.2e-3);
  }
}

TEST(OneMoment, AutoconversionIsASmoothRampFromNothing) {
  const double shift = -std::log1p(-std::exp(-10.0)) / 10;
  for (const double share : {0.3, 1.0, 1.5, 20.0}) {
    EXPECT_RATIO(autoconversion(share * 5e-4, 5e-4, 1000.0),
                 5e-7 * (std::log1p(std::exp(10 * (share - 1 + shift))) / 10 - shift), 1e-12);
  }
  EXPECT_EQ(autoconversion(0.0, 5e-4, 1000.0), 0);
  EXPECT_FLOAT_EQ(autoconversion(1e-3F, 1e-6F, 100.0F), 9.99e-6F);
}

template <class T>
void expect_surface_fluxes() {
  // The wind, the temperature and the roughness; then the sensible heat, the latent heat and u_*.
  const double cases[][6] = {{0.1, 295, 1e-4, 20.455023, 20.36305, 0.04755949},
                             {5, 305, 1e-4, -19.124935, 19.05177, 0.113811694},
                             {5, 305, 0.1, -120.786766, 120.32468, 0.28588063},
                             {5, 295, 1e-4, 61.33097, 61.055206, 0.19198716},
                             {5, 295, 0.1, 436.1865, 434.22522, 0.5067754},
                             {20, 295, 1e-4, 201.1668, 200.26225, 0.7070286}};
  for (const auto& [wind, temperature, roughness, sensible, latent, friction] : cases) {
    SurfaceFluxConstants<T> c;
    c.similarity.momentum_roughness = c.similarity.heat_roughness = T(roughness);
    const auto found = turbulent_fluxes(
        with_scalar<T>(air),
        SurfaceLayer<T>{10, T(1.2), T(temperature), T(0.013), T(0.013), T(wind), 300, T(0.015)},
        Roughness::fixed, c);
    const double tolerance = wind < 5 ? 0.025 : 1.4e-3;
    EXPECT_EQ(found.outcome(), Status::converged);
    EXPECT_RATIO(found.value.sensible, sensible, tolerance);
    EXPECT_RATIO(found.value.evaporation * air.latent_heat, latent, tolerance);
    EXPECT_RATIO(found.value.friction_velocity, friction, tolerance);
  }
}

TEST(SurfaceFluxes, AreThoseOfBusingersFunctions) {
  expect_surface_fluxes<double>();
  expect_surface_fluxes<float>();
}

TEST(SurfaceFluxes, TheSeasNeutralDragRisesWithTheWindAsInCoare) {
  const double neutral = 300 - air.gravity * 10 / air.dry_cp();
  const std::pair<double, double> drags[] = {{5, 1.03}, {10, 1.30}, {15, 1.77}, {20, 2.07}};
  for (const auto& [wind, drag] : drags) {
    const auto found = turbulent_fluxes(
        air, SurfaceLayer<double>{10, 1.2, neutral, 0, 0, wind, 300, 0}, Roughness::coare);
    EXPECT_NEAR(1000 * math::square(found.value.friction_velocity / wind), drag, 0.01);
  }
}

TEST(Insolation, HasTheMeanEquinoxPerihelionAndSunlightOfTwoCenturies) {
  double equinox = 0, perihelion = 0;
  for (int year = 1900; year <= 2100; ++year) {
    // The first hour, as a day of that month, at which something holds.
    const auto first = [&](int month, const auto& holds) {
      const double start = seconds_since_j2000({year, month, 1});
      int hour = -48;
      while (!holds(sun_at(start + 3600.0 * hour), sun_at(start + 3600.0 * (hour + 1)))) ++hour;
      return (1 + hour / 24.0) / 201;
    };
    equinox +=
        first(3, [](const Sun<double>&, const Sun<double>& next) { return next.overhead.lat > 0; });
    perihelion += first(1, [](const Sun<double>& now, const Sun<double>& next) {
      return next.distance > now.distance;
    });
  }
  EXPECT_NEAR(equinox, 21, 1);
  EXPECT_NEAR(perihelion, 3.5, 1);
  double mean = 0;
  for (int k = 0; k < 1000; ++k)
    mean += 1362.0 / 4000 / math::square(sun_at(Orbit{}.anomalistic_year * k / 1000).distance);
  EXPECT_NEAR(mean, 340.55, 0.01);
}

}  // namespace
}  // namespace gnomon::test
