// The correlated-k tables of RRTMGP (Pincus, Mlawer and Delamere, 2019, JAMES 11, 3074), on the
// host. They are the user's data: docs/models/radiation.md says how to get them.
#pragma once

#include <array>
#include <string>
#include <vector>

namespace gnomon {

/// Where a table's rows lie: `count` of them, from `first` in even steps.
struct TableAxis {
  double first = 0;  ///< The coordinate of the first row.
  double step = 1;   ///< The change from each row to the next.
  int count = 0;     ///< The number of rows, from 2 to 512.
};

/// A gas that adds to the absorption of a band's two major ones.
struct MinorAbsorber {
  int gas = 0;          ///< The absorbing gas's place in `RadiationTables::gases`.
  int scaling_gas = 0;  ///< The place of a gas that scales its amount, or 0 if there is none.
  /// Whether its amount is times p / T, with p in hPa. Only then does the scaling gas count.
  bool scales_with_density = false;
  /// Whether the scaling gas counts by 1 less its share of all molecules, and not by that share.
  bool scales_by_complement = false;
  /// Its cross-section in m^2/mol, by temperature, mixture and g-point.
  std::vector<double> absorption;
};

/// What a band has for the air below the tables' tropopause, or for that above it.
struct BandRegion {
  /// The two major gases, A and B. The mixture is A / (A + B `reference_ratio`), in 8 steps.
  std::array<int, 2> gases = {};
  /// The ratio of A to B at which the mixture is a half, by temperature.
  std::vector<double> reference_ratio;
  std::vector<MinorAbsorber> minors;  ///< The gases that add to the absorption of those two.
  /// In the short wave, the cross-section of scattering in m^2/mol, by temperature, mixture and
  /// g-point.
  std::vector<double> rayleigh;
};

/// The optics of droplets or of crystals in one band, by their radius.
struct ParticleOptics {
  std::vector<double> extinction;  ///< The cross-section of extinction, in m^2/kg.
  std::vector<double> albedo;      ///< The single-scattering albedo.
  /// The asymmetry parameter, the mean cosine of the angle of scattering.
  std::vector<double> asymmetry;
};

/// A range of wavenumbers, with its own g-points.
struct SpectralBand {
  int points = 0;                     ///< The number of its g-points, from 1 to 256.
  std::array<BandRegion, 2> regions;  ///< Its gases below the tropopause, and then above it.
  /// The major gases' cross-section in m^2/mol, by temperature, pressure, mixture and g-point. The
  /// tropopause's row comes twice.
  std::vector<double> absorption;
  /// In the long wave: each g-point's share of the emission, laid out as `absorption` is.
  std::vector<double> planck_fraction;
  /// In the long wave, the band's radiance in W/(m^2 sr), by `planck_temperature`.
  std::vector<double> planck;
  std::vector<double> sunlight;  ///< In the short wave, each g-point's sunlight, in any unit.
  ParticleOptics liquid;         ///< The optics of droplets, by `liquid_radius`.
  ParticleOptics ice;            ///< The optics of crystals, by `ice_radius`.
};

/// Which of RRTMGP's two sets of tables to read.
enum class TableSize {
  reduced,  ///< It has 128 long-wave and 112 short-wave g-points.
  full,     ///< It has 256 and 224.
};

/// The optics of gases and clouds, in bands. Tables of your own, such as those of a grey gas, can
/// be filled in by hand.
struct RadiationTables {
  static constexpr int mixtures = 9;  ///< The number of rows for the mixture of two major gases.

  /// The names of the gases. The first is "dry air", and the second "h2o".
  std::vector<std::string> gases;
  TableAxis temperature;         ///< The temperatures of the rows of absorption, in K.
  TableAxis planck_temperature;  ///< The temperatures of the rows of emission, in K.
  /// The logarithms of the rows' pressures in Pa, which fall from row to row.
  TableAxis log_pressure;
  double tropopause_pressure = 0;       ///< The pressure between each band's two regions, in Pa.
  TableAxis liquid_radius;              ///< The effective radii of droplets, in metres.
  TableAxis ice_radius;                 ///< The effective radii of crystals, in metres.
  std::vector<SpectralBand> longwave;   ///< The bands of the planet's own emission.
  std::vector<SpectralBand> shortwave;  ///< The bands of sunlight.

  /// Throws unless every size and every gas's number fits, and every value is finite.
  void check() const;
};

/// Reads the files of rrtmgp-data 1.9 in a folder. The ice has the middle one of its roughnesses.
RadiationTables read_radiation_tables(const std::string& folder,
                                      TableSize size = TableSize::reduced);

}  // namespace gnomon
