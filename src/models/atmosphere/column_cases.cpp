// The single columns of the model intercomparisons.
#include <cmath>

#include "cases.hpp"
#include "column_forcings.hpp"
#include "earth.hpp"
#include "piecewise_linear.hpp"
#include "schemes.hpp"

namespace gnomon::atmosphere {
namespace {

using OfHeight = std::function<double(double z)>;

OfHeight through(const std::vector<double>& heights, const std::vector<double>& values) {
  return [=](double z) { return piecewise_linear(heights, values, z); };
}

// A case's water starts as vapour. So where this air has cloud, it is given as the vapour of the
// same density and energy, which condenses to it.
struct AirOfTheta {
  Thermodynamics<> c;
  double reference_pressure;

  Air operator()(double pressure, double theta, double water) const {
    double liquid = 0, temperature = 0, density = 0;
    for (int round = 0; round < 100; ++round) {
      const double gas = c.gas_constant(water, water - liquid),
                   cp = c.cv(water, water - liquid) + gas;
      temperature =
          theta * std::pow(pressure / reference_pressure, gas / cp) + c.latent_heat * liquid / cp;
      density = pressure / (gas * temperature);
      const double next = std::max(
          liquid + 0.2 * (water - liquid - c.saturation_vapour(temperature, density)), 0.0);
      if (std::exchange(liquid, next) == next) break;
    }
    const double clear =
        c.temperature(c.internal_energy(temperature, water, water - liquid), water, water);
    return {density * c.gas_constant(water, water) * clear, clear, 0, 0, 0, water};
  }
};

// In hydrostatic balance, from the liquid-water potential temperature and the total water.
void stand_column(Setup& setup, double surface_pressure, const OfHeight& theta,
                  const OfHeight& water, const OfHeight& u, double v) {
  const AirOfTheta air_of{setup.constants().air, setup.constants().reference_pressure};
  constexpr int steps = 2000;
  const double step = setup.options.z_top / steps;
  std::vector<double> heights = {0}, logarithms = {std::log(surface_pressure)};
  double fall = 0;
  for (int k = 0; k < steps; ++k) {
    const double z = (k + 0.5) * step, pressure = std::exp(logarithms.back() - fall / 2);
    const Air air = air_of(pressure, theta(z), water(z));
    fall = air_of.c.gravity * step * air.pressure /
           (pressure * air_of.c.gas_constant(air.water, air.water) * air.temperature);
    heights.push_back((k + 1) * step);
    logarithms.push_back(logarithms.back() - fall);
  }
  setup.domain = Domain::column;
  setup.lowest_cell = setup.options.z_top / setup.options.levels;
  setup.initial = [=, logarithm = through(heights, logarithms)](const Position& p) {
    Air air = air_of(std::exp(logarithm(p.z)), theta(p.z), water(p.z));
    air.u = u(p.z);
    air.v = v;
    return air;
  };
  // These cases have a diffusivity of their own.
  setup.set_default("C_E", 0);
}

void turn_column(Setup& setup, Reader& read, double coriolis) {
  setup.rotation_rate = read.any("rotation_rate", earth_rotation_rate);
  setup.latitude =
      read.latitude("latitude", math::degrees(std::asin(coriolis / (2 * earth_rotation_rate))));
}

OfHeight even(double value) {
  return [=](double) { return value; };
}

constexpr UsualSchemes cloudy_boundary_layer = {SurfaceScheme::given, true, true, "none", false};

}  // namespace

// RCEMIP: Wing and others (2018), Geosci. Model Dev. 11, 793.
void radiative_convective(Setup& setup, Reader& read) {
  const double sea = read.positive("surface_temperature", 300);
  // Past RCEMIP's three seas, the relative humidity is that over the nearest.
  const Thermodynamics<> c = setup.constants().air;
  const double wettest = through({295, 300, 305}, {12e-3, 18.65e-3, 24e-3})(sea) *
                         c.saturation_pressure(sea) /
                         c.saturation_pressure(std::clamp(sea, 295.0, 305.0));
  setup.domain = Domain::column;
  setup.lowest_cell = 75;
  setup.initial = [=](const Position& p) {
    constexpr double lapse = 0.0067, tropopause = 15e3;
    const double surface = sea * (1 + 0.608 * wettest),
                 virtual_temperature = surface - lapse * std::min(p.z, tropopause);
    const double water =
        p.z <= tropopause ? wettest * std::exp(-p.z / 4000 - math::square(p.z / 7500)) : 1e-14;
    const double depth = std::log(surface / virtual_temperature) / lapse +
                         std::max(p.z - tropopause, 0.0) / virtual_temperature;
    return Air{101480 * std::exp(-c.gravity / c.dry_gas * depth),
               virtual_temperature / (1 + 0.608 * water),
               0,
               0,
               0,
               water};
  };
  setup.surface_temperature = [=](const Position&) { return sea; };
  setup.sponge_rate = 0.01;
  setup.fixed_zenith = 42.05;
  // A column has no eddies to stir the surface, so gusts stand for them.
  const std::pair<const char*, double> own[] = {{"total_solar_irradiance", 551.58},
                                                {"gustiness", 5},
                                                {"CO2_fixed_value", 348e-6},
                                                {"CH4_fixed_value", 1650e-9},
                                                {"N2O_fixed_value", 306e-9}};
  for (const auto& [name, value] : own) setup.set_default(name, value);
  read_moist_schemes(setup, read, {SurfaceScheme::businger, true, false, "one_moment", true});
}

// Trade-wind cumulus: Siebesma and others (2003), J. Atmos. Sci. 60, 1201.
void bomex(Setup& setup, Reader& read) {
  const std::vector<double> heights = {0, 520, 1480, 2000, 3000};
  stand_column(setup, 101500, through(heights, {298.7, 298.7, 302.4, 308.2, 311.85}),
               through(heights, {17e-3, 16.3e-3, 10.7e-3, 4.2e-3, 3e-3}),
               through({700, 3000}, {-8.75, -4.61}), 0);
  turn_column(setup, read, 3.76e-5);
  setup.background = [initial = setup.initial](const Position& p) {
    Air air = initial(p);
    air.u = -10 + 0.0018 * p.z;
    return air;
  };
  setup.surface_temperature = [](const Position&) { return 300.4; };
  const Thermodynamics<> c = setup.constants().air;
  const Air lowest = setup.initial({0, 0, 0});
  const double density =
      lowest.pressure / (c.gas_constant(lowest.water, lowest.water) * lowest.temperature);
  setup.schemes.push_back(given_surface_fluxes(
      density * c.dry_cp() * lowest.temperature / 298.7 * 8e-3, density * 5.2e-5, 0.28));
  read_moist_schemes(setup, read, cloudy_boundary_layer);
  const auto rates = [w = through({0, 1500, 2100}, {0, -0.0065, 0}),
                      theta = through({1500, 3000}, {-2.0 / 86400, 0}),
                      vapour = through({300, 500}, {-1.2e-8, 0})](double z) {
    return LargeScaleRates<double>{w(z), theta(z), vapour(z)};
  };
  setup.schemes.push_back(large_scale_forcing(rates, setup.constants().reference_pressure));
}

// Stratocumulus by night, DYCOMS-II's first flight: Stevens and others (2005), Mon. Weather Rev.
// 133, 1443.
void dycoms(Setup& setup, Reader& read) {
  constexpr double inversion = 840, divergence = 3.75e-6, sea = 292.5;
  stand_column(
      setup, 101780,
      [=](double z) { return z <= inversion ? 289 : 297.5 + std::cbrt(z - inversion); },
      [=](double z) { return z <= inversion ? 9e-3 : 1.5e-3; }, even(7), -5.5);
  turn_column(setup, read, 0);
  setup.surface_temperature = [=](const Position&) { return sea; };
  setup.schemes.push_back(
      given_surface_fluxes(15, 115 / setup.constants().air.latent_heat_at(sea), 0.25));
  read_moist_schemes(setup, read, cloudy_boundary_layer);
  setup.schemes.push_back(stratocumulus_radiation(divergence));
  setup.schemes.push_back(large_scale_forcing(
      [=](double z) {
        return LargeScaleRates<double>{-divergence * z, 0, 0};
      },
      setup.constants().reference_pressure));
}

// A dry, stable layer over cooling ice: Cuxart and others (2006), Boundary-Layer Meteorol. 118,
// 273.
void gabls(Setup& setup, Reader& read) {
  stand_column(
      setup, 1e5, [](double z) { return 265 + 0.01 * std::max(z - 100, 0.0); }, even(0), even(8),
      0);
  turn_column(setup, read, 1.39e-4);
  const std::pair<const char*, double> own[] = {
      {"surface_wetness", 0},
      {"default_momentum_roughness_length", 0.1},
      {"default_scalar_roughness_length", 0.1},
      {"coefficient_a_m_businger", 4.8},
      {"coefficient_a_h_businger", 7.8},
      {"prandtl_number_0_businger", 1},
      // The mixing aloft then has the surface layer's gradient of momentum.
      {"mixing_length_Ri_crit", 1 / 4.8}};
  for (const auto& [name, value] : own) setup.set_default(name, value);
  setup.schemes.push_back(
      given_surface_temperature([](double time) { return 265 - 0.25 * time / 3600; }));
  for (const char* name : {"surface_fluxes", "local_diffusivity", "boundary_layer"})
    setup.add_scheme(read, name);
}

}  // namespace gnomon::atmosphere
