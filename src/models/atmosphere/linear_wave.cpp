#include "linear_wave.hpp"

#include <cmath>

namespace gnomon::atmosphere {

LinearWave::LinearWave(const Setup& setup, double buoyancy_frequency)
    : m_air(setup.initial), m_wind(m_air({}).u), m_longest_wavenumber(2 * math::pi / setup.width) {
  const double thinning = std::log(density_at(0) / density_at(1000)) / 1000;
  m_cutoff_sqr = math::square(buoyancy_frequency / m_wind) - math::square(thinning / 2);
  // The ridge has nothing shorter than a kilometre.
  const int modes = static_cast<int>(std::min(setup.width / 1000, 4000.0)) + 1, samples = 4 * modes;
  for (int mode = 0; mode < modes; ++mode) {
    double amplitude = 0;
    for (int k = 0; k < samples; ++k) {
      const double x = setup.width * ((k + 0.5) / samples - 0.5);
      amplitude +=
          2 * setup.ground({x, 0, 0}) * std::cos(mode * m_longest_wavenumber * x) / samples;
    }
    m_amplitudes.push_back(amplitude);
  }
}

double LinearWave::density_at(double z) const {
  const Air air = m_air({0, 0, z});
  return air.pressure / air.temperature;
}

// Long waves lean into the wind, and carry energy up. Short ones fade.
double LinearWave::w(const Position& place) const {
  double slope = 0, k = 0;
  for (const double amplitude : m_amplitudes) {
    const double m_sqr = m_cutoff_sqr - k * k, phase = std::sqrt(std::abs(m_sqr)) * place.z;
    slope -= amplitude * k *
             (m_sqr > 0 ? std::sin(k * place.x + std::copysign(phase, m_wind))
                        : std::sin(k * place.x) * std::exp(-phase));
    k += m_longest_wavenumber;
  }
  return m_wind * slope * std::sqrt(density_at(0) / density_at(place.z));
}

}  // namespace gnomon::atmosphere
