// An eddy diffusivity from the local shear and stability, for stable layers and for cloud that is
// cooled from above.
#pragma once

#include <gnomon/physics/column_physics.hpp>
#include <gnomon/physics/constants.hpp>
#include <gnomon/physics/parcel.hpp>

namespace gnomon {
namespace physics_detail {

/// The air of both cells is brought to the face, so that cloud's latent heat counts in the
/// stability.
struct DiffusivityAtFace {
  static constexpr bool accepts_packs = true;

  template <class T>
  GNOMON_INLINE T operator()(const Thermodynamics<T>& air, const Amounts<T>& below,
                             const Amounts<T>& above, const AirState<T>& state, T height, T z,
                             T spacing, T freezes, const LocalDiffusivityConstants<T>& c) const {
    T upper(0), lower(0);
    for (int k = 0; k < 2; ++k) {
      const Amounts<T> cell = k == 0 ? below : above;
      const T motion = air.gravity * height +
                       (math::square(cell[amount::east]) + math::square(cell[amount::north])) / 2;
      lower = upper;
      upper = parcel_at(air, state.pressure, cell[amount::energy] - motion, cell[amount::water],
                        state.temperature, freezes)
                  .volume;
    }
    const T frequency_sqr = 2 * air.gravity * (upper - lower) / ((upper + lower) * spacing);
    const Amounts<T> shear = (above - below) / spacing;
    const T shear_sqr = math::square(shear[amount::east]) + math::square(shear[amount::north]);
    const T damping =
        math::max(shear_sqr - math::max(frequency_sqr, 0) / c.critical_richardson, 0) /
        math::max(shear_sqr, T(1e-20));
    const T rate = math::select(frequency_sqr > 0, math::sqrt(shear_sqr) * damping * damping,
                                math::sqrt(shear_sqr + c.unstable * math::abs(frequency_sqr)));
    return math::square(c.von_karman * z * c.greatest_length /
                        (c.von_karman * z + c.greatest_length)) *
           rate;
  }
};

}  // namespace physics_detail

/// A scheme that adds to the diffusivity of a later BoundaryLayerDiffusion, from the shear and the
/// stability. LocalDiffusivityConstants has the formula. It lags a step, so that should be under
/// about a cell's thickness squared over it.
struct LocalDiffusivity {
  LocalDiffusivityConstants<> constants = {};  ///< The mixing length, and the effect of stability.

  /// Adds to the sources' `diffusivity`, on all faces but the ground and the lid.
  template <class Space>
  void add_sources(const ColumnSources<Space>& sources, const AirColumns<Space>& air) const {
    const Space faces = air.space().faces();
    sources.diffusivity +=
        set_boundary(pointwise(physics_detail::DiffusivityAtFace{}, air.constants,
                               bottom_biased_c2f(air.specific), top_biased_c2f(air.specific),
                               interp_c2f(air.state), height(faces), height(faces) - air.ground(),
                               thickness(faces), air.has_ice ? 1.0 : 0.0, constants),
                     bottom(SetValue(0)), top(SetValue(0)));
  }
};

}  // namespace gnomon
