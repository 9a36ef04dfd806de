// Correlated-k radiation as a column scheme, which solves at an interval of its own.
#pragma once

#include <gnomon/core/standard_gravity.hpp>
#include <gnomon/evaluation/reduce.hpp>
#include <gnomon/io/carried.hpp>
#include <gnomon/physics/cloud_cover.hpp>
#include <gnomon/physics/radiative_transfer.hpp>
#include <gnomon/physics/sunlight.hpp>

namespace gnomon {

/// The lazy moles of ozone for each mole of air, at a pressure: the tropical profile of RCEMIP
/// (Wing and others, 2018, Geosci. Model Dev. 11, 793).
template <class Pressure>
auto tropical_ozone(const Pressure& pressure) {
  return 3.6478e-6 * exp(0.83209 * log(pressure / 100) - pressure / 1135.15);
}

/// Heats the air by the fluxes of a RadiativeTransfer, with the `whole_cloud` and a layer above the
/// lid. It holds them for an interval, whose mean sunlight they have. It needs no Insolation before
/// it.
template <class Space>
class RrtmgpRadiation {
 public:
  /// The precision of its fields.
  using Real = typename Space::Real;
  /// A field of numbers with levels.
  using Scalars = Field<Real, Space>;
  /// A field with one number for each column.
  using Surface = Field<Real, typename Space::Horizontal>;

  /// Makes the scheme for the centres of a space, with the constants' gases and `tropical_ozone`.
  /// Throws unless the interval is positive.
  RrtmgpRadiation(const Space& space, const RadiationTables& tables, const Insolation& sun = {},
                  const RrtmgpConstants& constants = {}, Longwave longwave = Longwave::one_angle)
      : m_sun(sun),
        m_constants(constants),
        m_transfer(space, tables, {longwave, true}),
        m_vapour(space, "vapour"),
        m_ozone(space, "ozone"),
        m_cloud(space, "cloud"),
        m_net(make_field(space.faces(), Real(0), "net radiation")),
        m_sunlight(make_field(space.horizontal(), Real(0), "held sunlight")),
        m_ends(space.horizontal(), "held radiation"),
        m_sample(space.horizontal(), "sunlight") {
    if (!(constants.interval > 0))
      fail("RrtmgpRadiation: the interval must be positive, not ", constants.interval, ".");
    assign(m_ends, 0);
    m_transfer.set_gas("h2o", m_vapour);
    const std::pair<const char*, double> mixed[] = {{"co2", constants.co2},
                                                    {"ch4", constants.ch4},
                                                    {"n2o", constants.n2o},
                                                    {"o2", constants.o2},
                                                    {"n2", constants.n2}};
    const auto is_known = [&](const char* gas) {
      return std::count(tables.gases.begin(), tables.gases.end(), gas) > 0;
    };
    for (const auto& [gas, ratio] : mixed) {
      if (is_known(gas)) m_transfer.set_gas(gas, ratio);
    }
    if (is_known("o3")) m_transfer.set_gas("o3", m_ozone);
  }

  /// The solver, with the fluxes of the last solve. Give it further gases, or ozone of your own.
  const RadiativeTransfer<Space>& transfer() const { return m_transfer; }

  /// Puts what it holds between solves into checkpoints. The list must outlive it.
  void carry(Carried& carried) {
    carried.add(m_net);
    carried.add(m_sunlight);
    carried.add(m_ends);
    m_solved = {std::shared_ptr<void>(),
                &carried.value("start of the radiation's interval", *m_solved)};
  }

  /// Solves if a new interval has begun. Then it adds the heating of the air and of the ground, and
  /// sets the sources' `sunlight` and `radiation`.
  void add_sources(const ColumnSources<Space>& sources, const AirColumns<Space>& air) const {
    // The intervals are fixed in the model's time, so that a restart meets the same ones.
    const double interval = m_constants.interval,
                 number = std::floor((air.time + air.dt / 2) / interval);
    // ClimaCore's format keeps the time of the last solve, and has no place for its fluxes.
    const bool has_lost_fluxes =
        !std::exchange(*m_has_started, true) && !(max(m_ends.component(2)) > 0);
    if (air.dt >= interval) {
      solve(sources, air, air.time, air.dt, number);
    } else if (*m_solved != number * interval || has_lost_fluxes) {
      solve(sources, air, number * interval, interval, number);
    }
    member<amount::energy>(sources.rates) -= net_outflow(m_net / relative_area(m_net.space()));
    const auto energy = sources.inflow.component(amount::energy);
    assign(tie(energy, sources.ground_heating, sources.sunlight, sources.radiation),
           energy + on_horizontal(bottom_level(m_net) - top_level(m_net)),
           sources.ground_heating - lowest(m_net), m_sunlight, m_ends);
  }

 private:
  void solve(const ColumnSources<Space>& sources, const AirColumns<Space>& air, double start,
             double length, double number) const {
    describe_air(sources, air);
    describe_boundary(air, start, length);
    m_transfer.solve(static_cast<std::uint64_t>(static_cast<std::int64_t>(number)));
    *m_solved = start;
    const auto flux = [&](int k) { return m_transfer.fluxes.component(k); };
    const auto at_lid = [&](int k) { return on_horizontal(top_level(flux(k))); };
    assign(m_net, flux(0) - flux(1) + (flux(2) - flux(3)));
    // The air over the lid is no part of the budget, so what it sends down counts as less going up.
    assign(tie(m_sunlight, member<0>(m_ends), member<1>(m_ends), member<2>(m_ends),
               member<3>(m_ends), member<4>(m_ends), member<5>(m_ends)),
           at_lid(3), lowest(flux(3)), lowest(flux(1)), lowest(flux(0)), at_lid(0) - at_lid(1),
           lowest(flux(2)), at_lid(2));
  }

  void describe_air(const ColumnSources<Space>& sources, const AirColumns<Space>& air) const {
    const RadiativeTransfer<Space>& to = m_transfer;
    const Thermodynamics<>& c = air.constants;
    const auto mass = air.density * thickness(air.space());
    // With the gravity by which the solver turns pressure into mass again.
    const auto weight = standard_gravity * mass;
    assign(m_sample,
           on_horizontal(top_level(air.pressure() * exp(weight / (-2 * air.pressure())))));
    column_scan(to.face_pressure, physics_detail::AddUp{}, m_sample, weight, ScanDirection::down);
    assign(to.face_temperature, on_faces(air.temperature()));
    assign(m_cloud, whole_cloud(sources, air));
    const auto& clouds = to.clouds;
    assign(tie(to.pressure, to.temperature, m_vapour, m_ozone, member<0>(clouds), member<1>(clouds),
               member<2>(clouds)),
           air.pressure(), air.temperature(),
           c.vapour_gas / c.dry_gas * air.vapour() / (1 - air.water()),
           tropical_ozone(air.pressure()), member<0>(m_cloud), mass * member<1>(m_cloud),
           mass * member<2>(m_cloud));
    assign(clouds.component(3), m_constants.liquid_radius);
    assign(clouds.component(4), m_constants.ice_radius);
  }

  // The sun's height is its mean by the light that it gives, so a column is lit even if the sun
  // rises late in the interval.
  void describe_boundary(const AirColumns<Space>& air, double start, double length) const {
    constexpr int samples = 12;
    const Surface cos_zenith = m_transfer.boundary.component(4),
                  irradiance = m_transfer.boundary.component(5);
    assign(m_transfer.boundary,
           RadiativeBoundary<double>{0, m_constants.emissivity, m_constants.albedo,
                                     m_constants.albedo, 0, 0});
    for (int k = 0; k < samples; ++k) {
      const double beam = m_sun.shine(m_sample, air.place, start + length * (k + 0.5) / samples);
      assign(tie(irradiance, cos_zenith), irradiance + m_sample,
             cos_zenith + square(m_sample) * (beam > 0 ? 1 / beam : 0));
    }
    const auto mean_cosine = cos_zenith / max(irradiance, 1e-10);
    assign(tie(m_transfer.boundary.component(0), cos_zenith, irradiance), air.surface_temperature,
           mean_cosine, irradiance / (samples * max(mean_cosine, 1e-10)));
  }

  Insolation m_sun;
  RrtmgpConstants m_constants;
  RadiativeTransfer<Space> m_transfer;
  Scalars m_vapour, m_ozone;
  Field<SubgridCloud<Real>, Space> m_cloud;
  Scalars m_net;  ///< upward, for each unit of the horizontal space's area
  Surface m_sunlight;
  Field<BoundaryRadiation<Real>, typename Space::Horizontal> m_ends;
  Surface m_sample;
  std::shared_ptr<bool> m_has_started = std::make_shared<bool>(false);
  std::shared_ptr<double> m_solved =
      std::make_shared<double>(std::numeric_limits<double>::lowest());
};

}  // namespace gnomon
