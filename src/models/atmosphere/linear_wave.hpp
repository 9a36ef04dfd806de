// The steady linear wave over a ridge, in an even wind and stratification (Smith 1979).
#pragma once

#include <gnomon/models/atmosphere/setup.hpp>

namespace gnomon::atmosphere {

class LinearWave {
 public:
  /// The case's ground is symmetric about x = 0.
  LinearWave(const Setup& setup, double buoyancy_frequency);

  double w(const Position& place) const;

 private:
  double density_at(double z) const;

  std::function<Air(const Position&)> m_air;
  double m_wind, m_longest_wavenumber, m_cutoff_sqr;
  /// Of the ground's cosine series.
  std::vector<double> m_amplitudes;
};

}  // namespace gnomon::atmosphere
