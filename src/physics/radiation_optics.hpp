// From a layer's gases and cloud to its optics at some g-points of one band.
#pragma once

#include <gnomon/physics/radiative_transfer.hpp>
#include <gnomon/physics/two_stream.hpp>

#include "device_tables.hpp"

namespace gnomon::physics_detail::radiation {

/// Past the ends of its table, a band's emission goes as the fourth power of temperature.
template <class T>
struct Emitter {
  Between<T> at;
  T scale;

  static GNOMON_INLINE Emitter of(const Axis<T>& axis, T temperature) {
    const T within = math::min(math::max(temperature, axis.first), axis.last());
    return {axis.clamped(temperature),
            T(math::pi) * math::square(math::square(temperature / within))};
  }
  GNOMON_INLINE T flux(const T* radiances) const { return scale * at.of(radiances); }
};

template <class T>
struct Particles {
  Between<T> size;
  T path;  ///< within the cloud
};

/// What all g-points share. After a column's last layer comes one whose `top` alone is set.
template <class T>
struct Layer {
  Between<T> temperature, pressure;
  int region;
  T air, per_air;  ///< all of its moles for each square metre, and the inverse
  T density;       ///< as minor gases scale with it
  Emitter<T> middle, top;
  T cover;
  Particles<T> liquid, ice;
};

/// The sums over both phases of depth, of that times albedo, and of that times asymmetry.
template <class T>
struct CloudDepths {
  T extinction = 0, scattering = 0, forward = 0;

  GNOMON_INLINE void add(const Particles<T>& particles, const T* table, int sizes) {
    if (particles.path == 0) return;
    const T depth = particles.path * particles.size.of(table),
            scattered = depth * particles.size.of(table + sizes);
    extinction += depth;
    scattering += scattered;
    forward += scattered * particles.size.of(table + 2 * sizes);
  }

  /// Counts the forward peak as light that was never scattered.
  GNOMON_INLINE void delta_scale() {
    const T peak = scattering > 0 ? forward * (forward / scattering) : T(0);
    extinction -= peak;
    scattering -= peak;
    forward -= peak;
  }
};

template <class T>
GNOMON_INLINE CloudDepths<T> cloud_depths(const Tables<T>& tables, const Band& band,
                                          const Layer<T>& layer) {
  CloudDepths<T> depths;
  depths.add(layer.liquid, tables.values + band.liquid, tables.liquid_radius.count);
  depths.add(layer.ice, tables.values + band.ice, tables.ice_radius.count);
  return depths;
}

/// `companion` is the Planck fraction in the long wave, and the Rayleigh depth in the short wave.
template <class S>
struct GasOptics {
  S absorption, companion;
};

/// `amounts` has each gas's moles for each square metre.
template <bool IsLongwave, class S, class T>
GNOMON_INLINE GasOptics<S> gas_optics(const Tables<T>& tables, const Band& band, int offset,
                                      const Layer<T>& layer, const T* amounts) {
  constexpr int mixtures = RadiationTables::mixtures;
  const Region& region = band.regions[layer.region];
  const T* const values = tables.values + offset;
  const T first = amounts[region.gases[0]], second = amounts[region.gases[1]];
  const int width = band.width, row = (IsLongwave ? 2 : 1) * width,
            pressure_stride = tables.temperature.count * mixtures * row;

  // For each of the two temperatures: its row of mixture, and the weights of that and the next.
  int place[2];
  T weight[2][2];
  GasOptics<S> optics{S(0), S(0)};
  for (int side = 0; side < 2; ++side) {
    const int t = layer.temperature.row + side;
    const T both = first + second * tables.values[region.reference_ratio + t];
    const Between<T> mixture =
        Axis<T>{0, mixtures - 1, mixtures}.extended(both > 0 ? first / both : T(0.5));
    const T of_side = side == 0 ? 1 - layer.temperature.share : layer.temperature.share;
    place[side] = t * mixtures + mixture.row;
    weight[side][0] = of_side * (1 - mixture.share);
    weight[side][1] = of_side * mixture.share;
    const auto interpolated = [&](const T* table) GNOMON_INLINE_LAMBDA {
      const T* const low = table + layer.pressure.row * pressure_stride + place[side] * row;
      const T* const high = low + pressure_stride;
      const S below =
          weight[side][0] * load_lanes<S>(low) + weight[side][1] * load_lanes<S>(low + row);
      const S above =
          weight[side][0] * load_lanes<S>(high) + weight[side][1] * load_lanes<S>(high + row);
      return below + layer.pressure.share * (above - below);
    };
    optics.absorption += both * interpolated(values + band.absorption);
    if constexpr (IsLongwave) optics.companion += interpolated(values + band.absorption + width);
  }

  const auto by_mixture = [&](int table) GNOMON_INLINE_LAMBDA {
    const T *const cold = values + table + place[0] * width, *const warm =
                                                                 values + table + place[1] * width;
    return weight[0][0] * load_lanes<S>(cold) + weight[0][1] * load_lanes<S>(cold + width) +
           (weight[1][0] * load_lanes<S>(warm) + weight[1][1] * load_lanes<S>(warm + width));
  };
  for (int k = region.first_minor; k < region.end_minor; ++k) {
    const Minor& minor = tables.minors[k];
    T amount = amounts[minor.gas];
    if (amount == 0) continue;
    if (minor.scales_with_density) {
      amount *= layer.density;
      if (minor.scaling_gas > 0) {
        const T share = amounts[minor.scaling_gas] * layer.per_air;
        amount *= minor.scales_by_complement ? 1 - share : share;
      }
    }
    optics.absorption += amount * by_mixture(minor.absorption);
  }
  if constexpr (!IsLongwave) optics.companion = layer.air * by_mixture(region.rayleigh);
  // Beyond the tables' pressures, the extrapolation can pass 0.
  return {math::max(optics.absorption, 0), math::max(optics.companion, 0)};
}

/// The final mixing of MurmurHash3.
GNOMON_INLINE std::uint32_t scrambled(std::uint32_t x) {
  x = (x ^ x >> 16U) * 0x85ebca6bU;
  x = (x ^ x >> 13U) * 0xc2b2ae35U;
  return x ^ x >> 16U;
}

/// A number from 0 up to 1 for each of `W` g-points. It is the same in either precision.
template <class T, int W>
GNOMON_INLINE Lanes<T, W> draw(std::uint32_t key, int first_point) {
  T numbers[std::size_t{W}];
  for (int lane = 0; lane < W; ++lane) {
    const std::uint32_t bits =
        scrambled(key + 0x9e3779b9U * static_cast<std::uint32_t>(first_point + lane));
    numbers[lane] = static_cast<T>(static_cast<int>(bits >> 8U)) * T(0x1p-24);
  }
  return load_lanes<Lanes<T, W>>(numbers);
}

}  // namespace gnomon::physics_detail::radiation
