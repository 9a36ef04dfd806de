// What the tendencies need to know of a state: its winds, kinetic energy and pressure.
#pragma once

#include <gnomon/physics/mixed_phase.hpp>

#include "grid.hpp"

namespace gnomon::atmosphere {

/// A failure leaves NaN, which the driver finds and locates.
struct AdjustOrMark {
  static constexpr bool accepts_packs = true;

  template <class T>
  GNOMON_INLINE AirState<T> operator()(const Thermodynamics<T>& air, T density, T energy, T water,
                                       T falling) const {
    return failure::Mark{}(SaturationAdjustment{}(air, density, energy, water, falling));
  }
};

struct AdjustWithIceOrMark {
  static constexpr bool accepts_packs = true;

  template <class T>
  GNOMON_INLINE MixedPhaseState<T> operator()(const Thermodynamics<T>& air, T density, T energy,
                                              T water) const {
    return failure::Mark{}(MixedPhaseAdjustment{}(air, density, energy, water));
  }
};

template <class T>
struct KineticAndPressure {
  T kinetic, dry_pressure;
  GNOMON_MEMBERS(kinetic, dry_pressure)
};

template <class T>
struct WithWind {
  KineticAndPressure<T> air;
  UVVector<T> wind;
  GNOMON_MEMBERS(air, wind)
};

/// Its results share their terms, which an expression for each would compute again.
struct FromEnergy {
  static constexpr bool accepts_packs = true;

  /// `gas_over_cv` is R / c_v, and `offset` is c_v times the temperature of no internal energy.
  template <class T>
  GNOMON_INLINE KineticAndPressure<T> operator()(T gas_over_cv, T offset, T geopotential, T rho,
                                                 T rho_e, const UVVector<T>& wind, T w) const {
    const T kinetic = (norm_sqr(wind) + w * w) / 2;
    return {kinetic, gas_over_cv * (rho_e - rho * (kinetic + geopotential - offset))};
  }

  /// Over terrain, where `u` is along a level of that `slope`.
  template <class T>
  GNOMON_INLINE WithWind<T> operator()(T gas_over_cv, T offset, T geopotential, T rho, T rho_e,
                                       const UVVector<T>& u, T w, const UVVector<T>& slope) const {
    const UVVector<T> wind = u - slope * w;
    return {(*this)(gas_over_cv, offset, geopotential, rho, rho_e, wind, w), wind};
  }
};

/// w (1 + |s|^2) - s . u, on a level of the slope s.
struct ContravariantW {
  static constexpr bool accepts_packs = true;

  template <class T>
  GNOMON_INLINE WVector<T> operator()(T w, const UVVector<T>& u, const UVVector<T>& slope) const {
    return {{w + dot(slope, slope * w - u)}};
  }
};

template <class T>
class Flow {
 public:
  Flow(const Setup& setup, const Grid<T>& grid)
      : constants(setup.constants().air),
        is_moist(setup.is_moist),
        phases(setup.phases),
        m_over_terrain(over_terrain(grid)),
        m_dry(m_over_terrain ? m_over_terrain->values.template member<0>()
                             : Field<KineticAndPressure<T>, Columns<T>>(grid.space, "flow")),
        m_tilt(grid.tilt) {
    if (phases != Phases::warm)
      m_moist = m_with_ice.emplace(grid.space, "air").template member<0>();
    if (is_moist && !m_moist) m_moist.emplace(grid.space, "air");
  }

  /// What follows holds for `y` until the next call.
  void update(const State<T>& y) const {
    const auto from_energy = [&](const auto&... slope) {
      return pointwise(FromEnergy{}, constants.dry_gas / constants.dry_cv,
                       constants.dry_cv * constants.triple_temperature, geopotential(), y.rho,
                       y.rho_e, y.u, interp_f2c(y.w.component(0)), slope...);
    };
    if (m_over_terrain) {
      assign(m_over_terrain->values, from_energy(slope(y.u.space())));
      assign(m_over_terrain->contravariant_w,
             pointwise(ContravariantW{}, y.w.component(0), on_faces(y.u), slope(y.w.space())));
    } else {
      assign(m_dry, from_energy());
    }
    if (!is_moist) return;
    const auto energy = y.rho_e / y.rho - kinetic() - geopotential();
    const auto q = [&](std::size_t kind) { return y.tracers[kind] / y.rho; };
    if (phases == Phases::warm) {
      assign(*m_moist, pointwise(AdjustOrMark{}, constants, y.rho, energy, q(all_water), q(rain)));
    } else if (phases == Phases::mixed) {
      assign(*m_with_ice, pointwise(AdjustWithIceOrMark{}, constants, y.rho, energy, q(all_water)));
    } else {
      assign(*m_with_ice, pointwise(StateWithCondensate{}, constants, y.rho, energy, q(all_water),
                                    q(rain), q(snow), q(cloud_water), q(cloud_ice)));
    }
  }

  /// After `update`, and before `pressure_root`.
  void update_pressure_root() const {
    if (m_over_terrain) assign(m_over_terrain->pressure_root, sqrt(sqrt(sqrt(pressure()))));
  }

  /// The horizontal wind.
  Winds<T> wind(const State<T>& y) const {
    return m_over_terrain ? m_over_terrain->values.template member<1>() : y.u;
  }
  /// The flow through each level, for each unit of area seen from above.
  const VerticalWinds<T>& contravariant_w(const State<T>& y) const {
    return m_over_terrain ? m_over_terrain->contravariant_w : y.w;
  }
  /// The derivative of that with respect to w.
  auto contravariant_by_w() const { return 1 + norm_sqr(slope(m_dry.space().faces())); }

  Scalars<T> kinetic() const { return m_dry.component(0); }
  Scalars<T> pressure() const { return is_moist ? m_moist->component(1) : m_dry.component(1); }
  /// The lazy temperature, in dry air.
  auto dry_temperature(const State<T>& y) const { return pressure() / (constants.dry_gas * y.rho); }
  /// The `root_order`th root of the pressure, whose gradient along a level gives the pressure's.
  /// Over terrain, neighbouring nodes may differ in height by kilometres. The eighth root is nearly
  /// linear in height, so its force still cancels that of the geopotential.
  Scalars<T> pressure_root() const {
    return m_over_terrain ? m_over_terrain->pressure_root : pressure();
  }
  int root_order() const { return m_over_terrain ? 8 : 1; }
  const Field<AirState<T>, Columns<T>>& moist_air() const { return *m_moist; }
  /// Unless the air is warm: the share of the mass that is cloud ice.
  Scalars<T> frozen_cloud() const { return m_with_ice->template member<1>(); }

  /// Sets w on the ground so that the flow follows it.
  void follow_ground(const State<T>& y) const {
    if (!m_over_terrain) return;
    const auto ground = bottom_level(slope(y.w.space()));
    assign(bottom_level(y.w.component(0)), dot(ground, lowest(y.u)) / (1 + norm_sqr(ground)));
  }

  const Thermodynamics<> constants;
  const bool is_moist;
  const Phases phases;

 private:
  struct OverTerrain {
    Field<WithWind<T>, Columns<T>> values;
    VerticalWinds<T> contravariant_w;
    Scalars<T> pressure_root;
  };

  auto slope(const Columns<T>& space) const { return depth_under_lid(space) * m_tilt; }
  auto geopotential() const { return constants.gravity * height(m_dry.space()); }

  static std::optional<OverTerrain> over_terrain(const Grid<T>& grid) {
    if (!grid.has_terrain) return std::nullopt;
    return OverTerrain{Field<WithWind<T>, Columns<T>>(grid.space, "flow"),
                       VerticalWinds<T>(grid.space.faces(), "contravariant w"),
                       Scalars<T>(grid.space, "root of pressure")};
  }

  std::optional<OverTerrain> m_over_terrain;
  Field<KineticAndPressure<T>, Columns<T>> m_dry;
  Field<UVVector<T>, Surface<T>> m_tilt;
  std::optional<Field<MixedPhaseState<T>, Columns<T>>> m_with_ice;
  std::optional<Field<AirState<T>, Columns<T>>> m_moist;
};

}  // namespace gnomon::atmosphere
