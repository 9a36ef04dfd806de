// The correlated-k tables of RRTMGP (Pincus, Mlawer and Delamere, 2019, JAMES 11, 3074), on the
// host. They are the user's data: docs/models/radiation.md says how to get them.
#pragma once

#include <array>
#include <string>
#include <vector>

namespace gnomon {

/// Where a table's rows lie: `count` of them, from `first` in even steps.
struct TableAxis {
  double first = 0, step = 1;
  int count = 0;
};

/// A gas that adds to the absorption of a band's two major ones.
struct MinorAbsorber {
  /// Numbers in `RadiationTables::gases`. The second is 0 if there is none.
  int gas = 0, scaling_gas = 0;
  /// Whether its amount is times p / T, with p in hPa. Only then does the scaling gas count: by its
  /// share of all molecules, or by 1 less that.
  bool scales_with_density = false, scales_by_complement = false;
  /// In m^2/mol, by temperature, mixture and g-point.
  std::vector<double> absorption;
};

/// What a band has for the air below the tables' tropopause, or for that above it.
struct BandRegion {
  /// The two major gases, A and B. The mixture is A / (A + B `reference_ratio`), in 8 steps.
  std::array<int, 2> gases = {};
  std::vector<double> reference_ratio;  ///< by temperature
  std::vector<MinorAbsorber> minors;
  /// In the short wave: in m^2/mol, by temperature, mixture and g-point.
  std::vector<double> rayleigh;
};

/// Of droplets or of crystals, by their radius.
struct ParticleOptics {
  std::vector<double> extinction;  ///< in m^2/kg
  std::vector<double> albedo, asymmetry;
};

/// A range of wavenumbers, with its own g-points.
struct SpectralBand {
  int points = 0;
  std::array<BandRegion, 2> regions;
  /// In m^2/mol, by temperature, pressure, mixture and g-point. The tropopause's row comes twice.
  std::vector<double> absorption;
  /// In the long wave: each g-point's share of the emission, laid out as `absorption` is.
  std::vector<double> planck_fraction;
  std::vector<double> planck;    ///< in the long wave: the band's radiance, in W/m^2/sr
  std::vector<double> sunlight;  ///< in the short wave: each g-point's, in any unit
  ParticleOptics liquid, ice;
};

/// The reduced tables have 128 and 112 g-points, and the full ones twice as many.
enum class TableSize { reduced, full };

/// Tables of your own, such as those of a grey gas, can be filled in by hand.
struct RadiationTables {
  static constexpr int mixtures = 9;

  /// The first is "dry air", and the second "h2o".
  std::vector<std::string> gases;
  TableAxis temperature, planck_temperature;
  TableAxis log_pressure;  ///< which falls from row to row
  double tropopause_pressure = 0;
  TableAxis liquid_radius, ice_radius;  ///< in metres
  std::vector<SpectralBand> longwave, shortwave;

  /// Throws unless every size and every gas's number fits, and every value is finite.
  void check() const;
};

/// Reads the files of rrtmgp-data 1.9 in a folder. The ice has the middle one of its roughnesses.
RadiationTables read_radiation_tables(const std::string& folder,
                                      TableSize size = TableSize::reduced);

}  // namespace gnomon
