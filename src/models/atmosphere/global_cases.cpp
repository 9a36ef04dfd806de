// The cases on the sphere, and the single column that is cut from one of them.
#include <cmath>

#include "cases.hpp"
#include "earth.hpp"
#include "schemes.hpp"

namespace gnomon::atmosphere {
namespace {

using math::pi;
using math::radians;
using math::square;

void read_planet(Setup& setup, Reader& read) {
  setup.radius = read.positive("planet_radius", earth_radius);
  setup.rotation_rate = read.any("rotation_rate", earth_rotation_rate);
  setup.hyperdiffusion_speed = 1;
}

// The steady jets of Ullrich, Melvin, Jablonowski and Staniforth (2014), in a shallow atmosphere.
struct Jets {
  Thermodynamics<> air;
  double sea_level_pressure, radius, rotation_rate;

  Air operator()(const Position& p) const {
    constexpr double equator = 310, pole = 240, mean = (equator + pole) / 2, lapse = 0.005;
    constexpr double b = (mean - pole) / (mean * pole),
                     c = 2.5 * (equator - pole) / (equator * pole);
    const double q = square(p.z * air.gravity / (2 * air.dry_gas * mean)),
                 cosine = std::cos(radians(p.y));
    const double shape = (b - c * std::pow(cosine, 3) * (1 - 0.6 * square(cosine))) * std::exp(-q);
    const double temperature = 1 / (std::exp(lapse * p.z / mean) / mean + shape * (1 - 2 * q));
    const double depth = std::expm1(lapse * p.z / mean) / lapse + shape * p.z;
    const double thermal = 3 * air.gravity * c * p.z * std::exp(-q) * temperature * square(cosine) *
                           (1 - square(cosine));
    const double spin = rotation_rate * radius * cosine;
    return {sea_level_pressure * std::exp(-air.gravity / air.dry_gas * depth), temperature,
            std::copysign(std::sqrt(square(spin) + cosine * thermal), spin) - spin};
  }
};

// Their vortex of 1 m/s, at 20 E and 40 N.
Air with_vortex(Air air, const Position& p) {
  const double lat = radians(p.y), lon = radians(p.x - 20), centre = radians(40.0), s = p.z / 15000;
  const double distance = std::acos(std::min(
      std::sin(centre) * std::sin(lat) + std::cos(centre) * std::cos(lat) * std::cos(lon), 1.0));
  if (!(distance > 0 && distance < 1.0 / 6 && s <= 1)) return air;
  const double size = 16 / (3 * std::sqrt(3.0)) * (1 - 3 * s * s + 2 * s * s * s) *
                      std::pow(std::cos(3 * pi * distance), 3) * std::sin(3 * pi * distance) /
                      std::sin(distance);
  air.u -=
      size * (std::cos(centre) * std::sin(lat) * std::cos(lon) - std::sin(centre) * std::cos(lat));
  air.v += size * std::cos(centre) * std::sin(lon);
  return air;
}

// The same virtual temperature, so the same balance.
Air with_humidity(const Thermodynamics<>& constants, Air air, double relative) {
  const double density = air.pressure / (constants.dry_gas * air.temperature),
               virtual_temperature = air.temperature;
  for (int iteration = 0; iteration < 20; ++iteration) {
    air.water = relative * constants.saturation_vapour(air.temperature, density);
    air.temperature =
        virtual_temperature * constants.dry_gas / constants.gas_constant(air.water, air.water);
  }
  return air;
}

double humidity_at(double z) { return 0.8 * std::exp(-std::pow(z / 9000, 4)); }

void report_surface_pressure(Setup& setup) {
  setup.statistics.push_back({"least surface pressure", Statistic::least,
                              [](const Sample& s) { return s.surface_pressure; }});
}

}  // namespace

void balanced_flow(Setup& setup, Reader& read) {
  read_planet(setup, read);
  const Jets jets{setup.constants().air, setup.constants().reference_pressure, setup.radius,
                  setup.rotation_rate};
  setup.initial = setup.background = jets;
  // A Gaussian mountain of 1500 km at 30 N, as in DCMIP 2008's fifth test.
  if (const double peak = read.any("mountain_height", 0); peak != 0) {
    setup.ground = [=](const Position& p) {
      const double near = std::sin(pi / 6) * std::sin(radians(p.y)) +
                          std::cos(pi / 6) * std::cos(radians(p.y)) * std::cos(radians(p.x - 90));
      return peak * std::exp(-square(std::acos(std::min(near, 1.0)) * 6371.229 / 1500));
    };
  }
  setup.statistics.push_back({"wind error", Statistic::root_mean_square,
                              [=](const Sample& s) { return std::hypot(s.u - jets(s).u, s.v); }});
  const bool is_steady =
      !setup.ground && read.text("terrain_file").empty() && read.text("initial_file").empty();
  setup.statistics.back().is_exact_at = [=](double) { return is_steady; };
}

void baroclinic_wave(Setup& setup, Reader& read) {
  balanced_flow(setup, read);
  setup.initial = [jets = setup.background](const Position& p) { return with_vortex(jets(p), p); };
  setup.statistics.clear();
  report_surface_pressure(setup);
}

void held_suarez(Setup& setup, Reader& read) {
  baroclinic_wave(setup, read);
  setup.add_scheme(read, "held_suarez");
  setup.sponge_rate = 0.01;
}

// The sea is the control of Neale and Hoskins (2000). Higher ground is colder, by 6.5 K/km.
void moist_aquaplanet(Setup& setup, Reader& read) {
  baroclinic_wave(setup, read);
  read_moist_schemes(setup, read);
  setup.sponge_rate = 0.01;
  setup.initial = [dry = setup.initial, air = setup.constants().air](const Position& p) {
    return with_humidity(air, dry(p), humidity_at(p.z) * 0.9);
  };
  setup.surface_temperature = [](const Position& p) {
    return 273.15 + 27 * square(std::cos(radians(1.5 * std::min(std::abs(p.y), 60.0)))) -
           standard_lapse_rate * p.z;
  };
}

// The Hadley-like circulation of Kent, Ullrich and Jablonowski (2014). All is back after a day.
void tracer_transport(Setup& setup, Reader& read) {
  setup.radius = read.positive("planet_radius", earth_radius);
  constexpr double cells = 5, w0 = 0.15, temperature = 300;
  setup.initial = [top = setup.options.z_top, surface = setup.constants().reference_pressure,
                   radius = setup.radius, air = setup.constants().air](const Position& p) {
    const double lat = radians(p.y),
                 thinning = std::exp(air.gravity * p.z / (air.dry_gas * temperature)),
                 phase = pi * p.z / top;
    return Air{surface / thinning, temperature, 40 * std::cos(lat),
               -radius * w0 * pi / (cells * top) * thinning * std::cos(lat) *
                   std::sin(cells * lat) * std::cos(phase),
               w0 / cells * thinning *
                   (cells * std::cos(lat) * std::cos(cells * lat) -
                    2 * std::sin(cells * lat) * std::sin(lat)) *
                   std::sin(phase)};
  };
  setup.wind_factor = [](double time) { return std::cos(pi * time / 86400); };
  // The second is 1 everywhere, and must stay so.
  const auto layer = [](const Position& p, int number) {
    return number == 1 ? 1
                       : square(std::cos(
                             pi / 2 * std::min(std::abs(p.z - 3500 - 100 * number) / 1500, 1.0)));
  };
  setup.numbered_tracer = layer;
  setup.tracer_count = 1;
  setup.statistics.push_back({"tracer error", Statistic::root_mean_square,
                              [=](const Sample& s) { return s.tracer - layer(s, 0); }});
  setup.statistics.back().is_exact_at = [](double time) {
    return std::abs(std::remainder(time, 86400)) < 1e-3;
  };
}

// A column of the jets, in a steady wind, over a sea that is warmer than its air.
void single_column(Setup& setup, Reader& read) {
  read_moist_schemes(setup, read);
  setup.sponge_rate = 0.01;
  setup.domain = Domain::column;
  setup.rotation_rate = read.any("rotation_rate", earth_rotation_rate);
  setup.latitude = read.latitude("latitude", 35);
  const Jets jets{setup.constants().air, setup.constants().reference_pressure, 1, 0};
  const double wind = read.any("wind_speed", 10), latitude = setup.latitude;
  setup.initial = [=](const Position& p) {
    Air air = with_humidity(jets.air, jets({0, latitude, p.z}), humidity_at(p.z));
    air.u = wind;
    return air;
  };
  const double sea = read.positive("surface_temperature", jets({0, latitude, 0}).temperature + 3);
  setup.surface_temperature = [=](const Position&) { return sea; };
}

}  // namespace gnomon::atmosphere
