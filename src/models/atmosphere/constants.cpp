#include <algorithm>
#include <cmath>
#include <cstdio>
#include <gnomon/core/names.hpp>
#include <gnomon/core/number_text.hpp>

#include "models/driver/start_date.hpp"
#include "read_constants.hpp"

namespace gnomon::atmosphere {
namespace {

struct AllowedRange {
  bool (*holds)(double);
  const char* text;
};

constexpr AllowedRange any_number = {[](double) { return true; }, "finite"};
constexpr AllowedRange positive = {[](double x) { return x > 0; }, "positive"};
constexpr AllowedRange not_negative = {[](double x) { return x >= 0; }, "0 or more"};
constexpr AllowedRange fraction = {[](double x) { return x >= 0 && x <= 1; }, "from 0 to 1"};
constexpr AllowedRange below_one = {[](double x) { return x >= 0 && x < 1; },
                                    "0 or more, and below 1"};
constexpr AllowedRange below_half = {[](double x) { return x >= 0 && x < 0.5; },
                                     "0 or more, and below 0.5"};
constexpr AllowedRange mole_ratio = {fraction.holds, "in moles for each mole of air, from 0 to 1"};
constexpr AllowedRange particle_radius = {[](double x) { return x > 0 && x < 1e-2; },
                                          "in metres, positive and below 0.01"};
constexpr AllowedRange denser_than_air = {[](double x) { return x > 100; },
                                          "in kg/m^3, and over 100"};
// The orbit is a series in the eccentricity.
constexpr AllowedRange nearly_circular = {[](double x) { return x >= 0 && x <= 0.2; },
                                          "from 0 to 0.2"};
constexpr AllowedRange half_turn = {[](double x) { return x >= 0 && x <= math::pi; },
                                    "in radians, from 0 to pi"};
constexpr AllowedRange angle = {[](double x) { return std::abs(x) <= 2 * math::pi; },
                                "in radians, from -2 pi to 2 pi"};

struct ConstantRow {
  std::vector<std::string> names;  ///< the parameter's, then its aliases
  double* member;
  AllowedRange range;
  /// Where the parameter is a c_p and the member its c_v, they differ by this one of an earlier
  /// row.
  const double* gas_constant = nullptr;

  double offset() const { return gas_constant != nullptr ? *gas_constant : 0; }
};

struct ConstantGroup {
  std::string name;
  std::vector<ConstantRow> rows;
};

std::vector<ConstantRow> rows_of(MoninObukhovConstants<>& c) {
  return {{{"default_momentum_roughness_length"}, &c.momentum_roughness, positive},
          {{"default_scalar_roughness_length"}, &c.heat_roughness, positive},
          {{"gustiness"}, &c.minimum_speed, positive},
          {{"von_karman_constant"}, &c.von_karman, positive},
          {{"coefficient_a_m_businger"}, &c.stable_momentum, not_negative},
          {{"coefficient_a_h_businger"}, &c.stable_heat, not_negative},
          {{"coefficient_b_m_businger"}, &c.unstable_momentum, positive},
          {{"coefficient_b_h_businger"}, &c.unstable_heat, positive},
          {{"most_maximum_stability"}, &c.maximum_stability, positive},
          {{"prandtl_number_0_businger"}, &c.neutral_prandtl, positive}};
}

// The names are those of ClimaParams.jl, where it has the constant.
std::vector<ConstantGroup> table_of(Constants& c) {
  OneMomentConstants<>& cloud = c.one_moment;
  std::vector<ConstantRow> surface_rows = rows_of(c.surface_fluxes.similarity);
  surface_rows.insert(
      surface_rows.end(),
      {{{"surface_wetness"}, &c.surface_fluxes.wetness, fraction},
       {{"charnock_parameter_low"}, &c.surface_fluxes.least_charnock, not_negative},
       {{"charnock_parameter_high"}, &c.surface_fluxes.greatest_charnock, not_negative},
       {{"charnock_wind_low"}, &c.surface_fluxes.least_charnock_wind, not_negative},
       {{"charnock_wind_high"}, &c.surface_fluxes.greatest_charnock_wind, positive}});
  return {
      {"air",
       {{{"grav", "gravitational_acceleration"}, &c.air.gravity, positive},
        {{"gas_constant_dry_air", "R_d"}, &c.air.dry_gas, positive},
        {{"isobaric_specific_heat_dry_air", "cp_d"}, &c.air.dry_cv, positive, &c.air.dry_gas},
        {{"gas_constant_vapor", "R_v"}, &c.air.vapour_gas, positive},
        {{"isobaric_specific_heat_vapor", "cp_v"}, &c.air.vapour_cv, positive, &c.air.vapour_gas},
        {{"isobaric_specific_heat_liquid", "cp_l"}, &c.air.liquid_cv, positive},
        {{"temperature_triple_point", "T_triple"}, &c.air.triple_temperature, positive},
        {{"pressure_triple_point", "press_triple"}, &c.air.triple_pressure, positive},
        {{"latent_heat_vaporization_at_reference", "LH_v0"}, &c.air.latent_heat, positive},
        {{"potential_temperature_reference_pressure", "reference_pressure"},
         &c.reference_pressure,
         positive}}},
      {"held_suarez",
       {{{"held_suarez_T_equator_dry"}, &c.held_suarez.equator_temperature, positive},
        {{"equator_pole_temperature_gradient_dry"},
         &c.held_suarez.equator_pole_difference,
         any_number},
        {{"potential_temp_vertical_gradient"}, &c.held_suarez.vertical_difference, not_negative},
        {{"held_suarez_minimum_temperature"}, &c.held_suarez.minimum_temperature, positive},
        {{"drag_layer_vertical_extent"}, &c.held_suarez.boundary_layer_top, below_one},
        {{"held_suarez_free_relaxation_timescale"}, &c.held_suarez.free_relaxation_time, positive},
        {{"held_suarez_surface_relaxation_timescale"},
         &c.held_suarez.surface_relaxation_time,
         positive},
        {{"held_suarez_friction_timescale"}, &c.held_suarez.friction_time, positive}}},
      {"monin_obukhov", rows_of(c.monin_obukhov)},
      {"mass_flux",
       {{{"EDMF_updraft_area"}, &c.mass_flux.updraft_area, below_one},
        {{"EDMF_entrainment_coefficient"}, &c.mass_flux.entrainment, not_negative},
        {{"EDMF_entrainment_offset"}, &c.mass_flux.entrainment_offset, positive},
        {{"EDMF_drag_coefficient"}, &c.mass_flux.drag, not_negative},
        {{"EDMF_virtual_mass_coefficient"}, &c.mass_flux.virtual_mass, below_half},
        {{"EDMF_sigma_w_coefficient"}, &c.mass_flux.sigma_w_scale, positive},
        {{"EDMF_sigma_w_convective_coefficient"}, &c.mass_flux.sigma_w_convective, positive},
        {{"EDMF_diffusivity_convective_coefficient"},
         &c.mass_flux.diffusivity_convective,
         not_negative},
        {{"von_karman_constant"}, &c.monin_obukhov.von_karman, positive}}},
      {"boundary_layer",
       {{{"C_E"}, &c.boundary_layer.transfer_coefficient, not_negative},
        {{"boundary_layer_top_pressure"}, &c.boundary_layer.top_pressure, not_negative},
        {{"boundary_layer_decay_pressure"}, &c.boundary_layer.decay_pressure, positive}}},
      {"kessler_rain",
       {{{"rain_autoconversion_timescale"}, &c.kessler_rain.autoconversion_time, positive},
        {{"cloud_liquid_water_specific_humidity_autoconversion_threshold",
          "rain_autoconversion_threshold"},
         &c.kessler_rain.autoconversion_threshold,
         below_one},
        {{"kessler_accretion_rate"}, &c.kessler_rain.accretion_rate, not_negative},
        {{"kessler_accretion_exponent"}, &c.kessler_rain.accretion_exponent, positive},
        {{"kessler_ventilation_offset"}, &c.kessler_rain.ventilation_offset, not_negative},
        {{"kessler_ventilation_coefficient"}, &c.kessler_rain.ventilation_scale, not_negative},
        {{"kessler_ventilation_exponent"}, &c.kessler_rain.ventilation_exponent, positive},
        {{"kessler_evaporation_exponent"}, &c.kessler_rain.evaporation_exponent, positive},
        {{"kessler_evaporation_conduction"}, &c.kessler_rain.evaporation_conduction, positive},
        {{"kessler_evaporation_diffusion"}, &c.kessler_rain.evaporation_diffusion, not_negative},
        {{"kessler_fall_speed_coefficient"}, &c.kessler_rain.fall_speed_scale, not_negative},
        {{"kessler_fall_speed_exponent"}, &c.kessler_rain.fall_speed_exponent, not_negative},
        {{"kessler_fall_speed_minimum_rain"}, &c.kessler_rain.fall_speed_minimum_rain, below_one}}},
      {"insolation",
       {{{"total_solar_irradiance", "solar_constant"}, &c.insolation.solar_constant, not_negative},
        {{"orbit_eccentricity_at_epoch"}, &c.insolation.orbit.eccentricity, nearly_circular},
        {{"orbit_obliquity_at_epoch"}, &c.insolation.orbit.obliquity, half_turn},
        {{"mean_anomaly_at_epoch"}, &c.insolation.orbit.mean_anomaly, angle},
        {{"longitude_perihelion_at_epoch"}, &c.insolation.orbit.perihelion_longitude, angle},
        {{"orbit_obliquity_rate"}, &c.insolation.orbit.obliquity_rate, any_number},
        {{"longitude_perihelion_rate"}, &c.insolation.orbit.perihelion_rate, any_number},
        {{"anomalistic_year_length"}, &c.insolation.orbit.anomalistic_year, positive},
        {{"day"}, &c.insolation.orbit.day, positive}}},
      {"grey_radiation",
       {{{"longwave_optical_depth_equator"}, &c.grey_radiation.equator_depth, not_negative},
        {{"longwave_optical_depth_pole"}, &c.grey_radiation.pole_depth, not_negative},
        {{"longwave_linear_fraction"}, &c.grey_radiation.linear_fraction, fraction},
        {{"longwave_pressure_exponent"}, &c.grey_radiation.longwave_exponent, positive},
        {{"shortwave_optical_depth"}, &c.grey_radiation.shortwave_depth, not_negative},
        {{"shortwave_pressure_exponent"}, &c.grey_radiation.shortwave_exponent, positive},
        {{"stefan_boltzmann_constant"}, &c.grey_radiation.stefan_boltzmann, positive},
        {{"idealized_ocean_albedo"}, &c.grey_radiation.albedo, fraction}}},
      {"surface_fluxes", surface_rows},
      {"ice",
       {{{"isobaric_specific_heat_ice"}, &c.air.ice_cv, positive},
        {{"latent_heat_sublimation_at_reference"}, &c.air.sublimation_heat, positive},
        {{"temperature_water_freeze"}, &c.air.freezing_temperature, positive},
        {{"temperature_homogenous_nucleation"}, &c.air.nucleation_temperature, positive}}},
      {"moist_plume",
       {{{"EDMF_cloud_entrainment_coefficient"}, &c.moist_plume.cloud_entrainment, not_negative},
        {{"EDMF_cloud_entrainment_timescale"}, &c.moist_plume.entrainment_time, positive},
        {{"EDMF_cloud_flux_exponent"}, &c.moist_plume.flux_exponent, not_negative},
        {{"EDMF_precipitation_threshold"}, &c.moist_plume.rain_threshold, fraction},
        {{"EDMF_precipitation_length"}, &c.moist_plume.rain_length, positive},
        {{"EDMF_cloud_base_flux_coefficient"}, &c.moist_plume.base_flux, not_negative}}},
      {"local_diffusivity",
       {{{"von_karman_constant"}, &c.local_diffusivity.von_karman, positive},
        {{"mixing_length_maximum"}, &c.local_diffusivity.greatest_length, positive},
        {{"mixing_length_Ri_crit"}, &c.local_diffusivity.critical_richardson, positive},
        {{"mixing_length_unstable_coefficient"}, &c.local_diffusivity.unstable, not_negative}}},
      {"zero_moment",
       {{{"precipitation_timescale"}, &c.zero_moment.time, positive},
        {{"specific_humidity_precipitation_threshold"}, &c.zero_moment.threshold, below_one},
        {{"supersaturation_precipitation_threshold"},
         &c.zero_moment.supersaturation,
         not_negative}}},
      {"one_moment",
       {{{"thermal_conductivity_of_air"}, &cloud.conductivity, positive},
        {{"diffusivity_of_water_vapor"}, &cloud.vapour_diffusivity, positive},
        {{"kinematic_viscosity_of_air"}, &cloud.viscosity, positive},
        {{"condensation_evaporation_timescale"}, &cloud.condensation_time, positive},
        {{"sublimation_deposition_timescale"}, &cloud.deposition_time, positive},
        {{"cloud_liquid_water_specific_humidity_autoconversion_threshold"},
         &cloud.rain_threshold,
         positive},
        {{"rain_autoconversion_timescale"}, &cloud.rain_time, positive},
        {{"cloud_ice_specific_humidity_autoconversion_threshold"}, &cloud.snow_threshold, positive},
        {{"snow_autoconversion_timescale"}, &cloud.snow_time, positive},
        {{"threshold_smooth_transition_steepness"}, &cloud.steepness, positive},
        {{"ice_snow_threshold_radius"}, &cloud.snow_radius, positive},
        {{"density_liquid_water"}, &cloud.water_density, denser_than_air},
        {{"cloud_ice_apparent_density"}, &cloud.ice_density, positive},
        {{"rain_drop_drag_coefficient"}, &cloud.drop_drag, positive},
        {{"rain_drop_size_distribution_coefficient_n0"}, &cloud.rain_intercept, positive},
        {{"cloud_ice_size_distribution_coefficient_n0"}, &cloud.ice_intercept, positive},
        {{"snow_flake_size_distribution_coefficient_mu"}, &cloud.snow_intercept, positive},
        {{"snow_flake_size_distribution_coefficient_nu"},
         &cloud.snow_intercept_exponent,
         below_one},
        {{"rain_ventilation_coefficient_a"}, &cloud.rain_ventilation, not_negative},
        {{"rain_ventilation_coefficient_b"}, &cloud.rain_wind_ventilation, not_negative},
        {{"snow_ventilation_coefficient_a"}, &cloud.snow_ventilation, not_negative},
        {{"snow_ventilation_coefficient_b"}, &cloud.snow_wind_ventilation, not_negative},
        {{"cloud_liquid_rain_collision_efficiency"}, &cloud.rain_takes_water, fraction},
        {{"cloud_ice_rain_collision_efficiency"}, &cloud.rain_takes_ice, fraction},
        {{"cloud_liquid_snow_collision_efficiency"}, &cloud.snow_takes_water, fraction},
        {{"cloud_ice_snow_collision_efficiency"}, &cloud.snow_takes_ice, fraction},
        {{"rain_snow_collision_efficiency"}, &cloud.rain_meets_snow, fraction},
        {{"rain_snow_velocity_dispersion_coefficient"}, &cloud.speed_dispersion, not_negative}}},
      {"rrtmgp",
       {{{"radiation_interval"}, &c.rrtmgp.interval, positive},
        {{"idealized_ocean_albedo"}, &c.rrtmgp.albedo, fraction},
        {{"surface_emissivity"}, &c.rrtmgp.emissivity, fraction},
        {{"liquid_cloud_effective_radius"}, &c.rrtmgp.liquid_radius, particle_radius},
        {{"ice_cloud_effective_radius"}, &c.rrtmgp.ice_radius, particle_radius},
        {{"CO2_fixed_value"}, &c.rrtmgp.co2, mole_ratio},
        {{"CH4_fixed_value"}, &c.rrtmgp.ch4, mole_ratio},
        {{"N2O_fixed_value"}, &c.rrtmgp.n2o, mole_ratio},
        {{"O2_fixed_value"}, &c.rrtmgp.o2, mole_ratio},
        {{"N2_fixed_value"}, &c.rrtmgp.n2, mole_ratio}}},
      {"slab_ocean",
       {{{"density_ocean_reference"}, &c.slab_ocean.density, positive},
        {{"specific_heat_ocean"}, &c.slab_ocean.specific_heat, positive}}},
  };
}

// The conditions on several constants at once, as far as they concern these rows.
void check_together(const driver::ParameterReader& read, const std::vector<ConstantRow>& rows,
                    const Constants& c) {
  const auto require = [&](bool holds, const std::vector<const double*>& members,
                           const char* what) {
    if (holds) return;
    std::string values;
    for (const ConstantRow& row : rows) {
      if (std::find(members.begin(), members.end(), row.member) == members.end()) continue;
      values += concatenate(' ', read.source(row.names[0]), ": \"", row.names[0], "\" is ",
                            *row.member + row.offset(), '.');
    }
    if (!values.empty()) fail(what, values);
  };
  const Thermodynamics<>& air = c.air;
  require(air.dry_cv > 0, {&air.dry_gas, &air.dry_cv},
          "The isobaric specific heat of dry air must exceed its gas constant.");
  require(air.vapour_cv > 0, {&air.vapour_gas, &air.vapour_cv},
          "The isobaric specific heat of vapour must exceed its gas constant.");
  require(air.vapour_energy() > 0, {&air.latent_heat, &air.vapour_gas, &air.triple_temperature},
          "The latent heat must exceed the gas constant of vapour times the triple point's "
          "temperature.");
  require(air.sublimation_heat > air.latent_heat, {&air.sublimation_heat},
          "The latent heat of sublimation must exceed that of vaporization.");
  require(air.nucleation_temperature < air.freezing_temperature,
          {&air.nucleation_temperature, &air.freezing_temperature},
          "The temperature of nucleation must be below that of freezing.");
  const SurfaceFluxConstants<>& sea = c.surface_fluxes;
  require(sea.least_charnock_wind < sea.greatest_charnock_wind,
          {&sea.least_charnock_wind, &sea.greatest_charnock_wind},
          "Charnock's low wind must be below the high one.");
  const HeldSuarezConstants<>& forcing = c.held_suarez;
  require(forcing.minimum_temperature <= forcing.equator_temperature,
          {&forcing.minimum_temperature, &forcing.equator_temperature},
          "Held and Suarez's minimum temperature must not exceed that of the equator.");
}

}  // namespace

void allow_constants(Parameters& parameters) {
  Constants constants;
  for (const ConstantGroup& group : table_of(constants)) {
    for (const ConstantRow& row : group.rows) parameters.allow(row.names, Parameters::Kind::number);
  }
  parameters.allow({driver::start_date_key}, Parameters::Kind::text);
}

void set_constant(Constants& constants, const std::string& name, double value) {
  std::vector<std::string> names;
  for (const ConstantGroup& group : table_of(constants)) {
    if (group.name == "air") continue;
    for (const ConstantRow& row : group.rows) {
      names.push_back(row.names[0]);
      if (row.names[0] == name) *row.member = value;
    }
  }
  if (std::find(names.begin(), names.end(), name) == names.end())
    fail("set_default: no scheme has a constant \"", name, "\". ", suggest_name(name, names));
}

void read_constants(driver::ParameterReader& read, Constants& constants, const std::string& group) {
  Constants result = constants;
  std::vector<std::string> groups;
  std::vector<ConstantRow> rows;
  for (ConstantGroup& one : table_of(result)) {
    groups.push_back(one.name);
    if (one.name == group) rows = std::move(one.rows);
  }
  if (rows.empty())
    fail("There is no group of constants \"", group, "\". ", suggest_name(group, groups));

  // All are read before any is stored, so that a new gas constant leaves c_p as it was.
  std::vector<double> values;
  for (const ConstantRow& row : rows) {
    const std::string& name = row.names[0];
    const double value = read.any(name, *row.member + row.offset());
    if (!std::isfinite(value) || !row.range.holds(value)) {
      fail(read.source(name), ": \"", name, "\" must be ", row.range.text, ", not ",
           shortest_text(value), ".");
    }
    values.push_back(value);
  }
  // A c_v comes from the recorded c_p even if that was not given, so a restart gets the same bits.
  for (std::size_t k = 0; k < rows.size(); ++k) *rows[k].member = values[k] - rows[k].offset();
  check_together(read, rows, result);
  if (group == "insolation") result.start = driver::read_start_date(read, result.start);
  constants = result;
}

}  // namespace gnomon::atmosphere
