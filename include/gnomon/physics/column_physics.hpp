// What column schemes add to, and a tuple of them as one.
//
// A scheme is any object with `add_sources(sources, air)`. It is made for a space, and holds any
// fields that it works in, so that it allocates none as it runs.
#pragma once

#include <gnomon/operators/vertical/scans.hpp>
#include <gnomon/physics/air_columns.hpp>

namespace gnomon {
namespace physics_detail {

/// For a `column_scan` that gives a running sum.
struct AddUp {
  static constexpr bool accepts_packs = true;

  template <class T>
  GNOMON_INLINE T operator()(T sum, T term) const {
    return sum + term;
  }
};

}  // namespace physics_detail

/// Radiation through the ends of a column, for each unit of their area.
template <class T>
struct BoundaryRadiation {
  T surface_shortwave_down;       ///< The sunlight that reaches the ground, in W/m^2.
  T surface_longwave_down;        ///< The long waves that reach the ground, in W/m^2.
  T surface_longwave_up;          ///< The long waves that leave the ground, in W/m^2.
  T top_longwave_up;              ///< The long waves that leave through the lid, in W/m^2.
  T surface_shortwave_up = T(0);  ///< The sunlight that the ground reflects, in W/m^2.
  T top_shortwave_up = T(0);      ///< The sunlight that leaves through the lid, in W/m^2.
  GNOMON_MEMBERS(surface_shortwave_down, surface_longwave_down, surface_longwave_up,
                 top_longwave_up, surface_shortwave_up, top_shortwave_up)
};

/// The tendencies, for each unit of volume, of the kinds of condensate besides rain.
template <class T>
struct CondensateRates {
  T snow;         ///< The tendency of snow, in kg/(m^3 s).
  T cloud_water;  ///< The tendency of liquid cloud, in kg/(m^3 s).
  T cloud_ice;    ///< The tendency of cloud ice, in kg/(m^3 s).
  GNOMON_MEMBERS(snow, cloud_water, cloud_ice)
};

/// Cloud that the cell's mean air does not show: its cover, and its shares of the whole cell's
/// mass.
template <class T>
struct SubgridCloud {
  T cover;   ///< The share of the cell's area that is cloudy, from 0 to 1.
  T liquid;  ///< The liquid cloud's share of the whole cell's mass.
  T ice;     ///< The cloud ice's share of the whole cell's mass.
  GNOMON_MEMBERS(cover, liquid, ice)
};

/// The tendencies and fluxes that the schemes of a step have added up so far.
template <class Space>
struct ColumnSources {
  /// The precision of its fields.
  using Real = typename Space::Real;
  /// A field with one value for each column.
  template <class V>
  using Surface = Field<V, typename Space::Horizontal>;

  /// Makes sources of 0, for the centres of a space.
  explicit ColumnSources(const Space& space)
      : rates(space, "rates"),
        rain_rate(space, "rain rate"),
        diffusivity(space.faces(), "diffusivity"),
        surface_flux(space.horizontal(), "surface flux"),
        inflow(space.horizontal(), "inflow"),
        sunlight(space.horizontal(), "sunlight"),
        radiation(space.horizontal(), "radiation"),
        ground_heating(space.horizontal(), "ground heating"),
        advected_water(space.horizontal(), "advected water"),
        m_added(space, "added rates"),
        m_total(space.horizontal(), "added inflow") {
    clear();
  }

  /// Sets everything to 0. Call it before each step's schemes.
  void clear() const;

  /// Adds rates that come from outside the column, and their integral to the inflow.
  template <class Rates>
  void add_from_outside(const Rates& added) const {
    assign(m_added, added);
    count_added();
  }
  /// Adds rates that come from the ground, or with the other sign fall to it within the step. It
  /// counts them as inflow, and takes their energy from the `ground_heating`.
  template <class Rates>
  void add_from_ground(const Rates& added) const {
    add_from_outside(added);
    ground_heating -= m_total.component(amount::energy);
  }
  /// Adds rates that the flow round the column brings. It counts them as inflow, and their water as
  /// `advected_water`.
  template <class Rates>
  void add_from_sides(const Rates& added) const {
    add_from_outside(added);
    advected_water += m_total.component(amount::water);
  }

  /// Adds an upward flux of Amounts through the ground to the `inflow`, and takes its energy from
  /// the `ground_heating`. It is for each unit of the horizontal space's area. The caller adds its
  /// convergence to the `rates`.
  template <class Flux>
  void count_flux_from_ground(const Flux& upward) const {
    assign(tie(inflow, ground_heating), inflow + upward,
           ground_heating - member<amount::energy>(upward));
  }

  /// The part of `surface_flux` that mixing spreads: all but what dry_specific() gives its water.
  auto surface_exchange(const AirColumns<Space>& air) const {
    return surface_flux - surface_flux.component(amount::water) * lowest(air.dry_specific());
  }

  /// The tendencies for each unit of volume. That of water is also the tendency of density.
  Field<Amounts<Real>, Space> rates;
  Field<Real, Space> rain_rate;  ///< The tendency of rain, in kg/(m^3 s).
  /// The eddy diffusivity on faces, in m^2/s, for a later BoundaryLayerDiffusion.
  Field<Real, Space> diffusivity;
  /// The whole upward flux through each unit of the ground's area, for a later
  /// BoundaryLayerDiffusion.
  Surface<Amounts<Real>> surface_flux;
  /// What each column gains from outside, for each unit of the horizontal space's area, as
  /// column_integral gives it. It closes a model's budgets.
  Surface<Amounts<Real>> inflow;
  /// The sunlight through each unit of the top's area, in W/m^2, for a later GreyRadiation.
  Surface<Real> sunlight;
  /// The radiation through the ground and the lid, which a scheme sets for a model's diagnostics
  /// alone.
  Surface<BoundaryRadiation<Real>> radiation;
  /// The energy that the ground gains, counted as `inflow` is, for SlabOcean.
  Surface<Real> ground_heating;
  /// The part of the inflow of water that is neither evaporation nor precipitation.
  Surface<Real> advected_water;

  // Few schemes have these two, so each is made when it is first asked for.

  /// The tendencies of snow and cloud, for a model that carries every kind of condensate.
  const Field<CondensateRates<Real>, Space>& condensate_rates() const;
  /// The cloud that schemes add to that of the mean air, for a later RrtmgpRadiation.
  const Field<SubgridCloud<Real>, Space>& subgrid_cloud() const;

 private:
  struct Optional {
    std::optional<Field<CondensateRates<Real>, Space>> rates;
    std::optional<Field<SubgridCloud<Real>, Space>> cloud;
  };

  void count_added() const;

  Field<Amounts<Real>, Space> m_added;
  Surface<Amounts<Real>> m_total;
  std::shared_ptr<Optional> m_optional = std::make_shared<Optional>();
};

// These are not inline, so that a model can compile them for all of its users' schemes.

template <class Space>
void ColumnSources<Space>::clear() const {
  for_each_field([](const auto& field) { assign(field, 0); },
                 std::tuple(rates, rain_rate, diffusivity, surface_flux, inflow, sunlight,
                            radiation, ground_heating, advected_water));
  if (m_optional->rates) assign(*m_optional->rates, 0);
  if (m_optional->cloud) assign(*m_optional->cloud, 0);
}

template <class Space>
auto ColumnSources<Space>::condensate_rates() const -> const Field<CondensateRates<Real>, Space>& {
  if (!m_optional->rates) assign(m_optional->rates.emplace(rates.space(), "condensate rates"), 0);
  return *m_optional->rates;
}

template <class Space>
auto ColumnSources<Space>::subgrid_cloud() const -> const Field<SubgridCloud<Real>, Space>& {
  if (!m_optional->cloud) assign(m_optional->cloud.emplace(rates.space(), "subgrid cloud"), 0);
  return *m_optional->cloud;
}

template <class Space>
void ColumnSources<Space>::count_added() const {
  column_integral(m_total, m_added);
  rates += m_added;
  inflow += m_total;
}

/// Runs a scheme. Throws unless the air's `dt` is positive.
template <class Space, class Scheme>
void add_sources(const ColumnSources<Space>& sources, const AirColumns<Space>& air,
                 const Scheme& scheme) {
  if (!(air.dt > 0)) fail("add_sources: the air's dt must be positive, not ", air.dt, ".");
  scheme.add_sources(sources, air);
}

/// Runs the schemes of a std::tuple in order. Tuples may nest, and may be empty.
template <class Space, class... Schemes>
void add_sources([[maybe_unused]] const ColumnSources<Space>& sources,
                 [[maybe_unused]] const AirColumns<Space>& air,
                 const std::tuple<Schemes...>& schemes) {
  std::apply([&](const Schemes&... scheme) { (add_sources(sources, air, scheme), ...); }, schemes);
}

}  // namespace gnomon
