// Precipitation as rain and snow that fall through a column. one_moment_rates.hpp has their rates.
#pragma once

#include <gnomon/geometry/precision.hpp>
#include <gnomon/physics/column_physics.hpp>
#include <gnomon/physics/mixed_phase.hpp>
#include <gnomon/physics/one_moment_rates.hpp>

namespace gnomon {

/// What turns cloud ice into snow: its mass over a threshold, or the growth of its crystals.
enum class IceAutoconversion {
  threshold,  ///< Cloud ice over the `snow_threshold` turns to snow.
  growth,     ///< Crystals that grow past the `snow_radius` turn to snow.
};

namespace physics_detail::ice {

template <class T>
struct Cell {
  T density, temperature, vapour;
  Condensate<T> q;
  T mass;  ///< over dt, and for each unit of the horizontal space's area
  T thickness, geopotential;
  UVVector<T> wind;
  GNOMON_MEMBERS(density, temperature, vapour, q, mass, thickness, geopotential, wind)
};

struct DescribeCell {
  static constexpr bool accepts_packs = true;

  template <class T>
  GNOMON_INLINE Cell<T> operator()(T density, const AirState<T>& state, const Amounts<T>& specific,
                                   T rain, T snow, T cloud_ice, T thickness, T area, T geopotential,
                                   T dt) const {
    const T condensed = math::max(specific[amount::water] - state.vapour, 0);
    Condensate<T> q = Condensate<T>{rain, snow, T(0), cloud_ice}.within(condensed);
    // What is left to rounding is not cloud.
    q.cloud_water = condensed - q.total();
    q.cloud_water =
        math::select(q.cloud_water > 4 * math::epsilon<T>() * state.vapour, q.cloud_water, T(0));
    return {density,
            state.temperature,
            state.vapour,
            q,
            density * area * thickness / dt,
            thickness,
            geopotential,
            {{specific[amount::east], specific[amount::north]}}};
  }
};

/// At a face: what falls through it, and what is left in the cell above.
template <class T>
struct Fall {
  Amounts<T> flux;  ///< for each unit of the horizontal space's area
  T snow;           ///< the part of its water that is frozen
  Condensate<T> left;
  GNOMON_MEMBERS(flux, snow, left)
};

/// A step of one cell, with all that falls into it. Masses are shares of the cell's at the start.
/// Each transfer is a backward Euler step with its coefficient frozen, so it takes no more than
/// there is, and carries the air past neither saturation nor the melting point.
template <class T>
class CellStep {
 public:
  GNOMON_INLINE CellStep(const Thermodynamics<T>& air, const OneMomentConstants<T>& c, T dt,
                         const Fall<T>& above, const Cell<T>& cell)
      : m_air(air), m_c(c), m_cell(cell), m_dt(dt), m_vapour(cell.vapour), m_q(cell.q) {
    const Amounts<T> entering = above.flux / cell.mass;
    const T added = entering[amount::water], snow = above.snow / cell.mass;
    m_capacity = air.cv(cell.vapour + m_q.total(), cell.vapour, m_q.frozen()) +
                 air.liquid_cv * (added - snow) + air.ice_cv * snow;
    m_q.rain += math::max(added - snow, 0);
    m_q.snow += snow;
    // What falls in takes the cell's wind and temperature, and changes both.
    const UVVector<T> change =
        (UVVector<T>{{entering[amount::east], entering[amount::north]}} - cell.wind * added) /
        (1 + added);
    m_wind = cell.wind + change;
    const T heat = entering[amount::energy] - energy_of(cell.temperature, added, snow) -
                   dot(change, cell.wind + change / 2);
    m_temperature = cell.temperature + heat / m_capacity;
  }

  GNOMON_INLINE Fall<T> take(bool by_growth) {
    condense(m_q.cloud_ice, T(0), m_c.deposition_time);
    condense(m_q.cloud_water, T(1), m_c.condensation_time);
    if (!math::any_lane(m_q.total() != 0)) return {Amounts<T>{}, T(0), m_q};
    const Population rain = staying_rain(), snow = staying_snow(),
                     ice = one_moment::ice_in(m_cell.density, m_q.cloud_ice, m_c);
    const auto is_cold = m_temperature < m_air.freezing_temperature;
    const T warmth = m_air.liquid_cv * math::max(m_temperature - m_air.freezing_temperature, 0) /
                     m_air.fusion_heat_at(m_temperature);
    const T rime = spend_cloud(rain, snow, ice, is_cold, by_growth);
    spend_snow(snow, m_dt * math::select(is_cold, T(0),
                                         one_moment::collection(rain, snow, m_c) +
                                             warmth * one_moment::collection(snow, rain, m_c)) +
                         warmth * rime);
    spend_rain(rain, m_dt * math::select(is_cold,
                                         one_moment::collection(snow, rain, m_c) +
                                             one_moment::rain_freezing(rain, ice, m_c),
                                         T(0)));

    const T rain_out = leaving(m_q.rain, staying_rain().speed),
            snow_out = leaving(m_q.snow, staying_snow().speed), out = rain_out + snow_out;
    m_q.rain -= rain_out;
    m_q.snow -= snow_out;
    return {Amounts<T>{
                {energy_of(m_temperature, out, snow_out), out, out * m_wind[0], out * m_wind[1]}} *
                m_cell.mass,
            snow_out * m_cell.mass, m_q};
  }

 private:
  using Population = one_moment::Population<T>;
  using Saturation = one_moment::Saturation<T>;

  /// Nearly `wanted` where that is small, and never more than `most`.
  static GNOMON_INLINE T limited(T wanted, T most) { return wanted * share_of(wanted, most); }
  static GNOMON_INLINE T share_of(T wanted, T most) {
    return most / math::select(wanted + most > 0, wanted + most, T(1));
  }

  GNOMON_INLINE T energy_of(T temperature, T water, T snow) const {
    return water * (m_air.liquid_energy(temperature) + m_cell.geopotential + norm_sqr(m_wind) / 2) -
           snow * m_air.fusion_heat_at(temperature);
  }

  GNOMON_INLINE Saturation saturation(T liquid) const {
    return {m_air, m_cell.density, m_temperature, m_vapour, liquid};
  }
  /// At a fixed density.
  GNOMON_INLINE T heat_of(const Saturation& at) const {
    return at.latent_heat - m_air.vapour_gas * at.temperature;
  }
  /// The size of the exchange with vapour that would saturate the air.
  GNOMON_INLINE T to_saturate(const Saturation& at) const {
    return math::abs(at.vapour - at.saturated) / (1 + heat_of(at) * at.growth / m_capacity);
  }

  GNOMON_INLINE void from_vapour(T& kind, T mass, const Saturation& at) {
    kind = math::max(kind + mass, 0);
    m_vapour -= mass;
    m_temperature += mass * heat_of(at) / m_capacity;
  }
  GNOMON_INLINE void warm_by_freezing(T mass) {
    m_temperature += mass * m_air.fusion_heat_at(m_temperature) / m_capacity;
  }
  GNOMON_INLINE T meltable() const {
    return m_capacity * math::max(m_temperature - m_air.freezing_temperature, 0) /
           m_air.fusion_heat_at(m_temperature);
  }

  GNOMON_INLINE void condense(T& cloud, T liquid, T time) {
    const Saturation at = saturation(liquid);
    const T cp = m_capacity + m_air.gas_constant(m_vapour + m_q.total(), m_vapour);
    const T wanted = m_dt * one_moment::condensation(at, cp, cloud, time), most = to_saturate(at);
    const T grown = math::select(liquid > 0 || m_temperature < m_air.freezing_temperature,
                                 limited(math::max(wanted, 0), most), T(0));
    from_vapour(cloud, grown - limited(math::max(-wanted, 0), math::min(most, cloud)), at);
  }

  // Falling is upwind and implicit too. The rates are those of what stays in the cell.

  GNOMON_INLINE T leaving(T mass, T speed) const {
    return mass * speed * m_dt / (m_cell.thickness + speed * m_dt);
  }
  GNOMON_INLINE Population staying_rain() const {
    const T speed = one_moment::rain_in(m_cell.density, m_q.rain, m_air.gravity, m_c).speed;
    return one_moment::rain_in(m_cell.density, m_q.rain - leaving(m_q.rain, speed), m_air.gravity,
                               m_c);
  }
  /// Its speed hardly depends on its mass, so a typical one serves for the first guess.
  GNOMON_INLINE Population staying_snow() const {
    return one_moment::snow_in(m_cell.density, m_q.snow - leaving(m_q.snow, T(0.8)), m_c);
  }

  /// Returns the cloud water that snow has collected.
  template <class Truth>
  GNOMON_INLINE T spend_cloud(const Population& rain, const Population& snow, const Population& ice,
                              const Truth& is_cold, bool by_growth) {
    const T water = m_q.cloud_water;
    T rained = m_dt * (one_moment::autoconversion(water, m_c.rain_threshold, m_c.rain_time, m_c) +
                       one_moment::accretion(rain, water, m_c.rain_takes_water));
    T rime = m_dt * one_moment::accretion(snow, water, m_c.snow_takes_water);
    const T of_water = share_of(rained + rime, water);
    rained *= of_water;
    rime *= of_water;

    const T converted =
        by_growth ? one_moment::growth_into_snow(ice, saturation(T(0)), m_cell.density,
                                                 m_air.freezing_temperature, m_c)
                  : one_moment::autoconversion(ice.mass, m_c.snow_threshold, m_c.snow_time, m_c);
    T snowed = m_dt * (converted + one_moment::accretion(rain, ice.mass, m_c.rain_takes_ice) +
                       one_moment::accretion(snow, ice.mass, m_c.snow_takes_ice));
    T melted = limited(m_dt * one_moment::melting(ice, m_air, m_temperature, m_c), meltable());
    const T of_ice = share_of(snowed + melted, m_q.cloud_ice);
    snowed *= of_ice;
    melted *= of_ice;

    const T frozen = math::select(is_cold, rime, T(0));
    m_q = {m_q.rain + rained + (rime - frozen), m_q.snow + snowed + frozen,
           water * of_water + melted, m_q.cloud_ice * of_ice};
    warm_by_freezing(frozen - melted);
    return rime;
  }

  GNOMON_INLINE void spend_snow(const Population& snow, T washed_out) {
    if (!math::any_lane(snow.mass != 0)) return;
    const T melted =
        limited(limited(m_dt * one_moment::melting(snow, m_air, m_temperature, m_c) + washed_out,
                        meltable()),
                m_q.snow);
    m_q.snow -= melted;
    m_q.rain += melted;
    warm_by_freezing(-melted);
    const Saturation at = saturation(T(0));
    const T wanted = m_dt * one_moment::deposition(snow, at, m_cell.density, m_c),
            mass = limited(math::abs(wanted), to_saturate(at));
    from_vapour(m_q.snow, math::select(wanted > 0, mass, -limited(mass, m_q.snow)), at);
  }

  GNOMON_INLINE void spend_rain(const Population& rain, T meeting_ice) {
    if (!math::any_lane(rain.mass != 0)) return;
    const T room = m_capacity * math::max(m_air.freezing_temperature - m_temperature, 0) /
                   m_air.fusion_heat_at(m_temperature);
    const T frozen = limited(limited(meeting_ice, room), m_q.rain);
    m_q.rain -= frozen;
    m_q.snow += frozen;
    warm_by_freezing(frozen);
    const Saturation at = saturation(T(1));
    const T wanted = math::max(-m_dt * one_moment::deposition(rain, at, m_cell.density, m_c), 0);
    from_vapour(m_q.rain, -limited(limited(wanted, to_saturate(at)), m_q.rain), at);
  }

  const Thermodynamics<T>& m_air;
  const OneMomentConstants<T>& m_c;
  const Cell<T>& m_cell;
  T m_dt, m_vapour;
  Condensate<T> m_q;
  T m_temperature, m_capacity;
  UVVector<T> m_wind;
};

template <class Real>
struct Descent {
  static constexpr bool accepts_packs = true;
  Thermodynamics<Real> air;
  OneMomentConstants<Real> constants;
  Real dt;
  bool by_growth;

  template <class T>
  GNOMON_INLINE Fall<T> operator()(const Fall<T>& above, const Cell<T>& cell) const {
    const Thermodynamics<T> own_air = with_scalar<T>(air);
    const OneMomentConstants<T> own_constants = with_scalar<T>(constants);
    return CellStep<T>(own_air, own_constants, T(dt), above, cell).take(by_growth);
  }
};

}  // namespace physics_detail::ice

/// Cloud water, cloud ice, rain and snow, all out of equilibrium. One pass down the column changes
/// each cell and lets its rain and snow fall, with their energy and momentum. So at any step,
/// snow melts and rain evaporates on the way, and nothing turns negative.
template <class Space>
class OneMomentMicrophysics {
 public:
  /// The precision of its fields.
  using Real = typename Space::Real;

  /// Makes the scheme, and the field that it works in, for the centres of a space.
  explicit OneMomentMicrophysics(const Space& space, const OneMomentConstants<>& constants = {},
                                 IceAutoconversion form = IceAutoconversion::threshold)
      : m_constants(constants), m_form(form), m_fall(space.faces(), "fall") {}

  /// Adds the rates of each kind of condensate, and counts what reaches the ground.
  void add_sources(const ColumnSources<Space>& sources, const AirColumns<Space>& air) const {
    const physics_detail::ice::Descent<Real> descent{
        with_scalar<Real>(air.constants), with_scalar<Real>(m_constants), static_cast<Real>(air.dt),
        m_form == IceAutoconversion::growth};
    column_scan(
        m_fall, descent, 0,
        pointwise(physics_detail::ice::DescribeCell{}, air.density, air.state, air.specific,
                  air.rain, air.snow, air.cloud_ice, thickness(air.space()),
                  relative_area(air.space()), air.constants.gravity * height(air.space()), air.dt),
        ScanDirection::down);
    const auto flux = m_fall.template member<0>();
    const auto rate = [&](int kind, const auto& before) {
      return air.density *
             (bottom_biased_f2c(m_fall.template member<2>().component(kind)) - before) / air.dt;
    };
    const auto& others = sources.condensate_rates();
    assign(tie(sources.rates, sources.rain_rate, member<0>(others), member<1>(others),
               member<2>(others)),
           sources.rates + net_outflow(flux / relative_area(flux.space())),
           sources.rain_rate + rate(0, air.rain), member<0>(others) + rate(1, air.snow),
           member<1>(others) + rate(2, air.cloud_water()),
           member<2>(others) + rate(3, air.cloud_ice));
    sources.count_flux_from_ground(-lowest(flux));
  }

  /// The lazy flux of snow onto the ground in the last step, counted as the sources' inflow is.
  auto snowfall() const { return lowest(m_fall.template member<1>()); }

 private:
  OneMomentConstants<> m_constants;
  IceAutoconversion m_form;
  Field<physics_detail::ice::Fall<Real>, Space> m_fall;
};

}  // namespace gnomon
