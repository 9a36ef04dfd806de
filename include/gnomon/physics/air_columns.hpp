// What column schemes read: the air before a step, and the Amounts that it holds.
#pragma once

#include <gnomon/evaluation/state.hpp>
#include <gnomon/physics/column_forms.hpp>
#include <gnomon/physics/thermodynamics.hpp>

namespace gnomon {

/// The indices of the components of an Amounts.
namespace amount {
constexpr int energy = 0;  ///< The place of total energy.
constexpr int water = 1;   ///< The place of total water.
constexpr int east = 2;    ///< The place of eastward momentum.
constexpr int north = 3;   ///< The place of northward momentum.
}  // namespace amount

/// Total energy, total water, and eastward and northward momentum. It holds their tendencies, their
/// fluxes, or their specific values.
template <class T>
using Amounts = Array<T, 4>;

namespace physics_detail {

struct MakeAmounts {
  static constexpr bool accepts_packs = true;
  template <class T>
  GNOMON_INLINE Amounts<T> operator()(const T& energy, const T& water, const T& east,
                                      const T& north) const {
    return {{energy, water, east, north}};
  }
};

/// What a unit of condensate carries, of which the share `frozen` is ice. `liquid_energy` is that
/// of AirColumns.
template <class T>
GNOMON_INLINE Amounts<T> condensate_amounts(const Thermodynamics<T>& air, T temperature,
                                            T liquid_energy, const UVVector<T>& wind, T frozen) {
  return {{liquid_energy - frozen * air.fusion_heat_at(temperature), T(1), wind[0], wind[1]}};
}

struct DryAmounts {
  static constexpr bool accepts_packs = true;
  /// `offset` is c_v times the temperature of no internal energy.
  template <class T>
  GNOMON_INLINE Amounts<T> operator()(const T& cp, const T& offset, const T& temperature,
                                      const T& geopotential, const T& east, const T& north) const {
    const T kinetic = (east * east + north * north) * T(0.5);
    return {{cp * temperature - offset + geopotential + kinetic, T(0), east, north}};
  }
};

}  // namespace physics_detail

/// The lazy Amounts with these members, of which at least one is a field or an expression.
template <class Energy, class Water = double, class East = double, class North = double>
auto amounts(const Energy& energy, const Water& water = 0, const East& east = 0,
             const North& north = 0) {
  return pointwise(physics_detail::MakeAmounts{}, energy, water, east, north);
}

/// The atmosphere before a step of `dt` from `time`. Its fields are handles to the model's.
template <class Space>
struct AirColumns {
  /// The precision of its fields.
  using Real = typename Space::Real;
  /// A field of numbers with levels.
  using Scalars = Field<Real, Space>;
  /// A field with one number for each column.
  using Surface = Field<Real, typename Space::Horizontal>;

  Thermodynamics<> constants;          ///< The air's constants and equations of state.
  Scalars density;                     ///< The density of the air with all its water, in kg/m^3.
  Field<AirState<Real>, Space> state;  ///< The temperature, the pressure and the vapour.
  /// The specific values that mixing conserves: total enthalpy, total water and the wind.
  Field<Amounts<Real>, Space> specific;
  Scalars rain;                 ///< The rain's share of the mass, which is part of the total water.
  Surface surface_temperature;  ///< The temperature of the ground or the sea, in K.
  /// Each column's longitude and latitude, in degrees.
  Field<LonLat<Real>, typename Space::Horizontal> place;
  double time = 0;  ///< The model's time at the start of the step, in seconds.
  double dt = 0;    ///< The length of the step, in seconds.
  /// Whether cloud that forms may freeze. If not, `cloud_ice` and `snow` stay 0.
  bool has_ice = false;
  /// The cloud ice's share of the mass, which is part of the total water.
  Scalars cloud_ice = make_field(density.space(), Real(0), "cloud ice");
  /// The snow's share of the mass, which is part of the total water.
  Scalars snow = make_field(density.space(), Real(0), "snow");

  /// The space of the cells' centres.
  const Space& space() const { return density.space(); }
  /// The temperature, in K, as a view of the `state`.
  Scalars temperature() const { return state.component(0); }
  /// The pressure, in Pa, as a view of the `state`.
  Scalars pressure() const { return state.component(1); }
  /// The specific humidity, as a view of the `state`.
  Scalars vapour() const { return state.component(2); }
  /// The total water's share of the mass, as a view of the `specific` values.
  Scalars water() const { return specific.component(amount::water); }
  /// The lazy horizontal wind, in m/s.
  auto wind() const {
    return as_vector<basis::UV>(specific.component(amount::east),
                                specific.component(amount::north));
  }

  /// The lazy mass fraction of the liquid that is not rain.
  auto cloud_water() const { return max(water() - vapour() - rain - cloud_ice - snow, 0); }

  /// The lazy height of the surface above the sea, on the horizontal space.
  auto ground() const { return lowest(height(space().faces())); }
  /// The lazy height of the lowest centre above the surface, on the horizontal space.
  auto lowest_height() const { return lowest(thickness(space())) / 2; }
  /// The lazy pressure at the surface, by hydrostatic balance from the lowest centre.
  auto surface_pressure() const {
    return lowest(pressure()) + constants.gravity * lowest(density) * lowest_height();
  }

  /// The specific total energy of liquid water: internal, potential and kinetic.
  auto liquid_energy() const {
    return constants.liquid_cv * (temperature() - constants.triple_temperature) +
           constants.gravity * height(space()) + norm_sqr(wind()) / 2;
  }

  /// The specific values of the dry air. Mixing `specific` exchanges water for as much dry air. But
  /// a scheme's water brings its own mass and leaves the dry air where it is, so the whole flux is
  /// that of the mixing plus the flux of water times these.
  auto dry_specific() const {
    return pointwise(physics_detail::DryAmounts{}, constants.dry_cp(),
                     constants.dry_cv * constants.triple_temperature, temperature(),
                     constants.gravity * height(space()), specific.component(amount::east),
                     specific.component(amount::north));
  }
};

}  // namespace gnomon
