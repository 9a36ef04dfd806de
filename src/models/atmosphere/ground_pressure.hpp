// The pressure below the lowest centre of a column.
#pragma once

#include <gnomon/core/math.hpp>

#include "earth.hpp"

namespace gnomon::atmosphere {

/// The pressure at the ground that balances the air over it. The heights of the two lowest centres
/// are over the ground, and their scale heights are p / (rho g).
struct SurfacePressure {
  static constexpr bool accepts_packs = true;

  template <class T>
  GNOMON_INLINE T operator()(T lowest_pressure, T lowest_height, T next_height, T lowest_scale,
                             T next_scale) const {
    // A column of one cell gives that cell twice, and so a ratio of 1 to any power.
    const T apart = math::select(next_height > lowest_height, next_height - lowest_height, T(1));
    const T midway = lowest_scale * math::pow(lowest_scale / next_scale, lowest_height / 2 / apart);
    return lowest_pressure * math::exp(lowest_height / midway);
  }
};

/// The reduction of Trenberth, Berry and Buja (1993), NCAR/TN-396: through air that warms downward
/// by 6.5 K/km, or by less under hot ground. The temperature is virtual.
struct SeaLevelPressure {
  static constexpr bool accepts_packs = true;

  template <class T>
  GNOMON_INLINE T operator()(T gas, T gravity, T ground, T surface_pressure, T lowest_pressure,
                             T lowest_temperature) const {
    const T lapse = T(standard_lapse_rate), hot = T(290.5), cold = T(255),
            usual_power = lapse * gas / gravity;
    const T surface =
        lowest_temperature * math::pow(surface_pressure / lowest_pressure, usual_power);
    const T warming = math::min(lapse * ground, math::max(hot - surface, 0));
    const T start = math::select(surface > hot && surface + lapse * ground > hot,
                                 (hot + surface) / 2, math::max(surface, (cold + surface) / 2));
    const T x = warming / start;
    return surface_pressure * math::exp(gravity * ground / (gas * start) * (1 - x / 2 + x * x / 3));
  }
};

}  // namespace gnomon::atmosphere
