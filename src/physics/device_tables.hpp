// The radiation's tables as its kernels read them.
#pragma once

#include <gnomon/core/math.hpp>
#include <gnomon/core/memory.hpp>
#include <gnomon/physics/radiation_tables.hpp>
#include <numeric>

namespace gnomon::physics_detail::radiation {

/// A row of a table, and how far on towards the next.
template <class T>
struct Between {
  int row;
  T share;

  GNOMON_INLINE T of(const T* rows) const {
    return rows[row] + share * (rows[row + 1] - rows[row]);
  }
};

template <class T>
struct Axis {
  T first, per_step;
  int count;

  static Axis from(const TableAxis& axis) {
    return {static_cast<T>(axis.first), static_cast<T>(1 / axis.step), axis.count};
  }

  GNOMON_INLINE T last() const { return first + static_cast<T>(count - 1) / per_step; }
  /// Past the ends the share leaves 0 to 1. A NaN gives a row that is there, and stays a NaN.
  GNOMON_INLINE Between<T> extended(T x) const {
    const T place = (x - first) * per_step;
    const int row = place > 0 ? static_cast<int>(math::min(place, static_cast<T>(count - 2))) : 0;
    return {row, place - static_cast<T>(row)};
  }
  GNOMON_INLINE Between<T> clamped(T x) const {
    const Between<T> at = extended(x);
    return {at.row, math::min(math::max(at.share, 0), 1)};
  }
};

// In these three, every member that is named for a table is its place among all the values.

struct Minor {
  int gas, scaling_gas, absorption;
  bool scales_with_density, scales_by_complement;
};

struct Region {
  int gases[2], reference_ratio, rayleigh, first_minor, end_minor;
};

struct Band {
  /// Its g-points, padded with zeros to whole packs. That many values make a row.
  int width;
  /// By pressure, temperature and mixture. In the long wave, a row of Planck fractions follows
  /// each.
  int absorption;
  int planck, sunlight;
  int liquid, ice;  ///< extinction, albedo and asymmetry in turn
  Region regions[2];
};

/// The g-points that a thread takes at once: one, or a pack from one band.
struct Strip {
  int band, offset;
  int point;  ///< its first one's number in the spectrum
};

template <class T>
struct Tables {
  const T* values;
  const Minor* minors;
  const Band* bands;
  Axis<T> temperature, planck_temperature, log_pressure, liquid_radius, ice_radius;
  T tropopause_pressure;
  int gases;
};

template <class T>
class DeviceTables {
 public:
  /// Those of a spectrum, for threads that take one g-point and for those that take a pack.
  struct Strips {
    Kokkos::View<Strip*, MemorySpace> single, packed;
  };

  explicit DeviceTables(const RadiationTables& given) {
    given.check();
    Packing packing{given, {}, {}, {}};
    longwave = packing.add(given.longwave);
    shortwave = packing.add(given.shortwave);
    m_values = to_device("radiation tables", packing.values);
    m_minors = to_device("minor absorbers", packing.minors);
    m_bands = to_device("spectral bands", packing.bands);
    tables = {m_values.data(),
              m_minors.data(),
              m_bands.data(),
              Axis<T>::from(given.temperature),
              Axis<T>::from(given.planck_temperature),
              Axis<T>::from(given.log_pressure),
              Axis<T>::from(given.liquid_radius),
              Axis<T>::from(given.ice_radius),
              static_cast<T>(given.tropopause_pressure),
              static_cast<int>(given.gases.size())};
  }

  Tables<T> tables;
  Strips longwave, shortwave;

 private:
  struct Packing {
    const RadiationTables& given;
    std::vector<T> values;
    std::vector<Minor> minors;
    std::vector<Band> bands;

    static int padded(int count) {
      return (count + pack_width<T> - 1) / pack_width<T> * pack_width<T>;
    }
    int end() const { return static_cast<int>(values.size()); }

    // A subnormal number would slow some processors a hundredfold.
    void add_row(const double* row, int count, int width, double scale = 1) {
      const int first = end();
      for (int k = 0; k < count; ++k)
        values.push_back(std::abs(row[k]) < 1e-30 ? T(0) : static_cast<T>(scale * row[k]));
      values.resize(static_cast<std::size_t>(first) + static_cast<std::size_t>(width));
    }

    int add_rows(const std::vector<double>& all, int count, int width, double scale = 1) {
      const int first = end();
      for (std::size_t k = 0; k < all.size(); k += static_cast<std::size_t>(count))
        add_row(&all[k], count, width, scale);
      return first;
    }
    int add_list(const std::vector<double>& all) {
      const auto count = static_cast<int>(all.size());
      return add_rows(all, count, padded(count));
    }

    int add_particles(const ParticleOptics& optics) {
      std::vector<double> all = optics.extinction;
      all.insert(all.end(), optics.albedo.begin(), optics.albedo.end());
      all.insert(all.end(), optics.asymmetry.begin(), optics.asymmetry.end());
      return add_list(all);
    }

    int add_major(const SpectralBand& band, int width) {
      const int first = end(), pressures = given.log_pressure.count + 1;
      for (int p = 0; p < pressures; ++p) {
        for (int t = 0; t < given.temperature.count; ++t) {
          for (int m = 0; m < RadiationTables::mixtures; ++m) {
            const auto row =
                static_cast<std::size_t>((t * pressures + p) * RadiationTables::mixtures + m) *
                static_cast<std::size_t>(band.points);
            add_row(&band.absorption[row], band.points, width);
            if (!band.planck_fraction.empty())
              add_row(&band.planck_fraction[row], band.points, width);
          }
        }
      }
      return first;
    }

    Region add_region(const BandRegion& region, int points, int width) {
      const auto first = static_cast<int>(minors.size());
      for (const MinorAbsorber& minor : region.minors) {
        minors.push_back({minor.gas, minor.scaling_gas, add_rows(minor.absorption, points, width),
                          minor.scales_with_density, minor.scales_by_complement});
      }
      return {{region.gases[0], region.gases[1]},
              add_list(region.reference_ratio),
              add_rows(region.rayleigh, points, width),
              first,
              static_cast<int>(minors.size())};
    }

    Strips add(const std::vector<SpectralBand>& spectrum) {
      double sunlight = 0;
      for (const SpectralBand& band : spectrum)
        sunlight = std::accumulate(band.sunlight.begin(), band.sunlight.end(), sunlight);
      std::vector<Strip> single, packed;
      for (const SpectralBand& band : spectrum) {
        const int number = static_cast<int>(bands.size()), first = static_cast<int>(single.size());
        // The last band's zeros also fill the spectrum's last pack.
        const int width =
            padded(&band == &spectrum.back() ? padded(first + band.points) - first : band.points);
        for (int k = 0; k < band.points; ++k) single.push_back({number, k, first + k});
        for (int k = 0; k < width; k += pack_width<T>) packed.push_back({number, k, first + k});
        bands.push_back(
            {width,
             add_major(band, width),
             add_list(band.planck),
             add_rows(band.sunlight, band.points, width, sunlight > 0 ? 1 / sunlight : 0),
             add_particles(band.liquid),
             add_particles(band.ice),
             {add_region(band.regions[0], band.points, width),
              add_region(band.regions[1], band.points, width)}});
      }
      return {to_device("g-points", single), to_device("packs of g-points", packed)};
    }
  };

  Kokkos::View<T*, MemorySpace> m_values;
  Kokkos::View<Minor*, MemorySpace> m_minors;
  Kokkos::View<Band*, MemorySpace> m_bands;
};

}  // namespace gnomon::physics_detail::radiation
