// The cases in a slice, or in a box if they are given a breadth.
#include <cmath>

#include "cases.hpp"
#include "linear_wave.hpp"

namespace gnomon::atmosphere {
namespace {

void read_region(Setup& setup, Reader& read, double width) {
  setup.width = read.positive("domain_width", width);
  setup.breadth = read.not_negative("domain_breadth", 0);
  setup.domain = setup.breadth > 0 ? Domain::box : Domain::slice;
  setup.newton_iterations = 2;
}

double exner(const Constants& c, double pressure) {
  return std::pow(pressure / c.reference_pressure, c.air.dry_gas / c.air.dry_cp());
}

Air air_from(const Constants& c, double exner, double theta) {
  return {c.reference_pressure * std::pow(exner, c.air.dry_cp() / c.air.dry_gas), theta * exner};
}

constexpr double neutral_theta = 300;

// A bubble in neutral air, at the pressure of its surroundings. In a box it is round from above.
void add_bubble(Setup& setup, Reader& read, double amplitude, double height, double radius,
                bool is_in_theta) {
  const Constants constants = setup.constants();
  const Thermodynamics<> air = constants.air;
  const double size = read.any("bubble_amplitude", amplitude);
  // That of a parcel which keeps its buoyancy over the bubble's depth.
  setup.greatest_w = std::sqrt(2 * air.gravity * std::abs(size) / neutral_theta * 4000);
  const auto neutral = [=](const Position& p) {
    return air_from(constants, 1 - air.gravity * p.z / (air.dry_cp() * neutral_theta),
                    neutral_theta);
  };
  setup.hyperdiffusion_speed = 0.1;
  setup.background = neutral;
  setup.initial = [=](const Position& p) {
    const double distance =
        std::min(std::hypot(p.x / radius, p.y / radius, (p.z - height) / 2000), 1.0);
    Air here = neutral(p);
    here.temperature += size * math::square(std::cos(math::pi / 2 * distance)) *
                        (is_in_theta ? exner(constants, here.pressure) : 1);
    return here;
  };
  const auto excess = [=](const Sample& s) {
    return s.temperature / exner(constants, s.pressure) - neutral_theta;
  };
  setup.statistics = {{"least theta excess", Statistic::least, excess},
                      {"greatest theta excess", Statistic::greatest, excess}};
}

}  // namespace

// Bryan and Fritsch (2002), dry.
void rising_bubble(Setup& setup, Reader& read) {
  read_region(setup, read, 20e3);
  add_bubble(setup, read, 2, 2000, 2000, true);
}

// Straka and others (1993), with the mirror image of their half.
void density_current(Setup& setup, Reader& read) {
  read_region(setup, read, 51.2e3);
  add_bubble(setup, read, -15, 3000, 4000, false);
  setup.viscosity = 75;
  setup.statistics.push_back(
      {"front", Statistic::greatest, [excess = setup.statistics[0].value](const Sample& s) {
         return s.level == 0 && excess(s) <= -1 ? s.x : 0;
       }});
}

// Schär, Leuenberger, Fuhrer, Lüthi and Girard (2002).
void mountain_wave(Setup& setup, Reader& read) {
  read_region(setup, read, 120e3);
  const Constants constants = setup.constants();
  const Thermodynamics<> air = constants.air;
  const double peak = read.any("mountain_height", 250), wind = read.any("wind_speed", 10);
  constexpr double frequency = 0.01, surface_theta = 280;
  setup.ground = [=](const Position& p) {
    return peak * std::exp(-math::square(p.x / 5000)) *
           math::square(std::cos(math::pi * p.x / 4000));
  };
  setup.initial = [=](const Position& p) {
    const double growth = frequency * frequency / air.gravity;
    Air here = air_from(
        constants,
        1 + air.gravity / (air.dry_cp() * surface_theta * growth) * std::expm1(-growth * p.z),
        surface_theta * std::exp(growth * p.z));
    here.u = wind;
    return here;
  };
  setup.greatest_w = std::abs(wind * peak) * math::pi / 4000;
  setup.hyperdiffusion_speed = 0.02;
  // Deep and gentle, or it reflects the shorter waves.
  setup.sponge_rate = 0.04;
  setup.sponge_base = setup.options.z_top * 5 / 12;
  if (wind == 0 || peak == 0) return;
  // Aloft: above the ridges' own ripples, and where the wave has had time to settle.
  const auto theory = std::make_shared<const LinearWave>(setup, frequency);
  const auto is_aloft = [](const Position& p) {
    return std::abs(p.x) < 20e3 && p.z > 3000 && p.z < 9000;
  };
  setup.statistics = {
      {"linear w aloft", Statistic::root_mean_square,
       [=](const Sample& s) { return is_aloft(s) ? theory->w(s) : Statistic::left_out; }},
      {"w error aloft", Statistic::root_mean_square,
       [=](const Sample& s) { return is_aloft(s) ? s.w - theory->w(s) : Statistic::left_out; }}};
  setup.statistics.back().is_exact_at = [](double) { return true; };
}

}  // namespace gnomon::atmosphere
