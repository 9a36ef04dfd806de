// The physical constants of each column scheme, with their defaults.
//
// Units are SI unless a comment says otherwise. The templates are passed to kernels whole: as an
// argument of `pointwise`, each takes the fields' precision.
#pragma once

#include <gnomon/core/math.hpp>
#include <gnomon/geometry/value.hpp>

namespace gnomon {

/// The constants of HeldSuarezForcing. With P the pressure over a reference pressure, air relaxes
/// to max(T_min, (T_equator - dT_y sin^2(lat) - dtheta_z log(P) cos^2(lat)) P^(R / c_p)).
template <class T = double>
struct HeldSuarezConstants {
  /// The equilibrium temperature on the equator where P is 1, T_equator, in K.
  T equator_temperature = T(315);
  T equator_pole_difference = T(60);  ///< How much colder the poles are, dT_y, in K.
  /// The rise of potential temperature for each e-folding of pressure, dtheta_z, in K.
  T vertical_difference = T(10);
  T minimum_temperature = T(200);  ///< The least equilibrium temperature, T_min, in K.
  /// The pressure at the top of the boundary layer over that at the surface, sigma_b.
  T boundary_layer_top = T(0.7);
  /// The time of relaxation above the boundary layer, 1 / k_a, in seconds.
  T free_relaxation_time = T(40 * 86400);
  /// The time of relaxation at the surface on the equator, 1 / k_s, in seconds.
  T surface_relaxation_time = T(4 * 86400);
  T friction_time = T(86400);  ///< The time of friction at the surface, 1 / k_f, in seconds.
  GNOMON_MEMBERS(equator_temperature, equator_pole_difference, vertical_difference,
                 minimum_temperature, boundary_layer_top, free_relaxation_time,
                 surface_relaxation_time, friction_time)
};

/// The constants of MoninObukhov. With zeta the height over the Obukhov length, the dimensionless
/// gradients are 1 + a zeta in stable air, and in unstable air (1 - b_m zeta)^(-1/4) for momentum
/// and (1 - b_h zeta)^(-1/2) for heat and water.
template <class T = double>
struct MoninObukhovConstants {
  T momentum_roughness = T(2e-4);  ///< The roughness length for momentum, in metres.
  T heat_roughness = T(2e-4);      ///< The roughness length for heat and water, in metres.
  T minimum_speed = T(1);          ///< The least speed of the wind, in m/s. It stands for gusts.
  T von_karman = T(0.4);           ///< Von Karman's constant, kappa.
  T stable_momentum = T(5);        ///< The slope of momentum's gradient in stable air, a_m.
  T stable_heat = T(5);            ///< The slope of heat's gradient in stable air, a_h.
  T unstable_momentum = T(16);     ///< The coefficient of momentum's gradient in unstable air, b_m.
  T unstable_heat = T(16);         ///< The coefficient of heat's gradient in unstable air, b_h.
  /// The greatest zeta. It stands in past the critical Richardson number, where none is a solution.
  T maximum_stability = T(10);
  /// The gradient of heat and water in neutral air. It multiplies the unstable one, and takes the
  /// place of the 1 in the stable one.
  T neutral_prandtl = T(1);
  GNOMON_MEMBERS(momentum_roughness, heat_roughness, minimum_speed, von_karman, stable_momentum,
                 stable_heat, unstable_momentum, unstable_heat, maximum_stability, neutral_prandtl)
};

/// The constants of SurfaceFluxes.
template <class T = double>
struct SurfaceFluxConstants {
  /// The constants of the profiles, which are those of Businger, Wyngaard, Izumi and Bradley
  /// (1971).
  MoninObukhovConstants<T> similarity = {T(2e-4), T(2e-4), T(1), T(0.4), T(4.7),
                                         T(4.7),  T(15),   T(9), T(100), T(0.74)};
  /// The share of a saturated surface's excess of vapour that this one has: 1 for open water, and 0
  /// for dry ground.
  T wetness = T(1);
  T least_charnock = T(0.011);     ///< Charnock's parameter in light winds.
  T greatest_charnock = T(0.018);  ///< Charnock's parameter in strong winds.
  /// The neutral wind at 10 m, in m/s, from which Charnock's parameter rises.
  T least_charnock_wind = T(10);
  /// The neutral wind at 10 m, in m/s, at which Charnock's parameter stops rising.
  T greatest_charnock_wind = T(18);
  GNOMON_MEMBERS(similarity, wetness, least_charnock, greatest_charnock, least_charnock_wind,
                 greatest_charnock_wind)
};

/// The constants of SlabOcean.
struct SlabOceanConstants {
  double density = 1035;                  ///< The density of seawater, in kg/m^3.
  double specific_heat = 3991.867957119;  ///< The specific heat of seawater, in J/(kg K).
};

/// The constants of EddyDiffusivityMassFlux. Below its top h, the updraft entrains at the rate
/// eps = c_eps (1 / (z + z_0) + 1 / (h - z + z_0)), and its speed obeys
/// (1 - 2 mu) / 2 d(w^2)/dz = B - b eps w^2, where B is its buoyancy. F is the surface buoyancy
/// flux.
template <class T = double>
struct MassFluxConstants {
  T updraft_area = T(0.1);  ///< The updraft's share of the area.
  /// The offset of heights in the rate of entrainment, z_0, in metres. In the paper it is the
  /// cell's thickness.
  T entrainment_offset = T(50);
  T entrainment = T(0.4);    ///< The coefficient of entrainment, c_eps.
  T drag = T(0.5);           ///< The coefficient of the drag by entrainment, b.
  T virtual_mass = T(0.15);  ///< The coefficient of virtual mass, mu.
  /// The factor c_1 in the standard deviation of w near the ground, c_1 (u_*^3 + c_2 F z)^(1/3).
  T sigma_w_scale = T(1.3);
  T sigma_w_convective = T(0.6);  ///< The weight of convection in the standard deviation of w, c_2.
  /// The weight of convection, c_K, in the eddy diffusivity kappa (u_*^3 + c_K kappa F z)^(1/3) z
  /// (1 - z / h)^2.
  T diffusivity_convective = T(39);
  GNOMON_MEMBERS(updraft_area, entrainment_offset, entrainment, drag, virtual_mass, sigma_w_scale,
                 sigma_w_convective, diffusivity_convective)
};

/// The constants that MoistPlume has besides the MassFluxConstants. At the height z it entrains at
/// the rate c_eps / (z + z_0), and in cloud at min(c / (z + z_0), 1 / (tau w)). From the cloud's
/// base z_b to its top z_t, its flux of mass is at most m rho w_* ((z_t - z) / (z_t - z_b))^n,
/// where w_* = (F z_b)^(1/3).
template <class T = double>
struct MoistPlumeConstants {
  T cloud_entrainment = T(1.5);  ///< The coefficient of entrainment in cloud, c.
  T entrainment_time = T(300);   ///< The time scale of entrainment in cloud, tau, in seconds.
  T base_flux = T(0.03);         ///< The flux of mass at the cloud's base over rho w_*, m.
  T flux_exponent = T(1.5);      ///< The exponent of that flux's fall with height, n.
  T rain_threshold = T(1e-3);  ///< The share of the plume's mass over which its cloud precipitates.
  /// The ascent within which cloud over the threshold leaves the plume, in metres.
  T rain_length = T(500);
  GNOMON_MEMBERS(cloud_entrainment, entrainment_time, base_flux, flux_exponent, rain_threshold,
                 rain_length)
};

/// The constants of LocalDiffusivity. Its mixing length l has 1 / l = 1 / (kappa z) + 1 / l_0. With
/// the shear S, the diffusivity is l^2 S (1 - Ri / Ri_c)^2 in stable air, and l^2 S sqrt(1 - b Ri)
/// in unstable air.
template <class T = double>
struct LocalDiffusivityConstants {
  T von_karman = T(0.4);            ///< Von Karman's constant, kappa.
  T greatest_length = T(40);        ///< The mixing length far from the ground, l_0, in metres.
  T critical_richardson = T(0.25);  ///< The Richardson number at which mixing stops, Ri_c.
  T unstable = T(16);               ///< The growth of mixing in unstable air, b.
  GNOMON_MEMBERS(von_karman, greatest_length, critical_richardson, unstable)
};

/// The constants of BoundaryLayerDiffusion. With the lowest centre's speed U and height z, its
/// diffusivity is C_E U z exp(-(max(p_top - p, 0) / p_decay)^2). C_E is ClimaAtmos's; DCMIP's
/// routine for Reed and Jablonowski has 0.0011.
struct BoundaryLayerConstants {
  double transfer_coefficient = 0.0044;  ///< The bulk transfer coefficient, C_E.
  /// The pressure above whose level the diffusivity fades, p_top, in Pa.
  double top_pressure = 85000;
  double decay_pressure = 10000;  ///< The fall of pressure over which it fades, p_decay, in Pa.
};

/// The constants of KesslerRain. As in the paper's formulas, the density rho is in g/cm^3 and the
/// pressure p in hPa. q_c, q_r, q_v and q_s are the mass fractions of cloud, rain, vapour and
/// saturated vapour.
template <class T = double>
struct KesslerConstants {
  /// The time tau in autoconversion, max(q_c - q_0, 0) / tau, in seconds.
  T autoconversion_time = T(1000);
  T autoconversion_threshold = T(1e-3);  ///< The cloud at which autoconversion starts, q_0.
  T accretion_rate = T(2.2);             ///< The rate k in accretion, k q_c q_r^n, in 1/s.
  T accretion_exponent = T(0.875);       ///< The exponent of rain in accretion, n.
  T ventilation_offset = T(1.6);   ///< The term a in the ventilation factor, C = a + b (rho q_r)^n.
  T ventilation_scale = T(124.9);  ///< The factor b in the ventilation factor.
  T ventilation_exponent = T(0.2046);  ///< The exponent n in the ventilation factor.
  /// The exponent n in evaporation, (1 - q_v / q_s) C (rho q_r)^n / (rho (A + B / (p q_s))).
  T evaporation_exponent = T(0.525);
  T evaporation_conduction = T(5.4e5);  ///< The term A in evaporation, for the conduction of heat.
  T evaporation_diffusion = T(2.55e6);  ///< The term B in evaporation, for the diffusion of vapour.
  /// The speed v in the terminal velocity, v (rho q_r)^n sqrt(rho_surface / rho), in m/s.
  T fall_speed_scale = T(36.34);
  T fall_speed_exponent = T(0.1364);  ///< The exponent n in the terminal velocity.
  /// The least q_r in the terminal velocity, so that rain which enters a dry cell keeps falling.
  T fall_speed_minimum_rain = T(1e-6);
  GNOMON_MEMBERS(autoconversion_time, autoconversion_threshold, accretion_rate, accretion_exponent,
                 ventilation_offset, ventilation_scale, ventilation_exponent, evaporation_exponent,
                 evaporation_conduction, evaporation_diffusion, fall_speed_scale,
                 fall_speed_exponent, fall_speed_minimum_rain)
};

/// The constants of ZeroMomentMicrophysics. Condensate is spared up to the threshold plus the share
/// `supersaturation` of the saturation humidity.
template <class T = double>
struct ZeroMomentConstants {
  T time = T(1000);       ///< The time in which cloud over the threshold leaves, in seconds.
  T threshold = T(5e-6);  ///< The share of the mass that may stay as cloud.
  /// The share of the saturation humidity that may stay as cloud besides.
  T supersaturation = T(0);
  GNOMON_MEMBERS(time, threshold, supersaturation)
};

/// The constants of OneMomentMicrophysics. Rain, snow and cloud ice have n_0 exp(-r / size)
/// particles for each unit of volume and of their radius r.
template <class T = double>
struct OneMomentConstants {
  T conductivity = T(0.024);          ///< The thermal conductivity of air, in W/(m K).
  T vapour_diffusivity = T(2.26e-5);  ///< The diffusivity of vapour in air, in m^2/s.
  T viscosity = T(1.6e-5);            ///< The kinematic viscosity of air, in m^2/s.
  T condensation_time = T(10);  ///< The time in which cloud water nears equilibrium, in seconds.
  T deposition_time = T(10);    ///< The time in which cloud ice nears equilibrium, in seconds.
  T rain_threshold = T(5e-4);   ///< The share of the mass over which cloud water turns to rain.
  T rain_time = T(1000);        ///< The time of cloud water's autoconversion, in seconds.
  T snow_threshold = T(1e-6);   ///< The share of the mass over which cloud ice turns to snow.
  T snow_time = T(100);         ///< The time of cloud ice's autoconversion, in seconds.
  T steepness = T(10);          ///< How sharply autoconversion starts at its threshold.
  /// The radius at which a growing crystal becomes snow, in metres, for IceAutoconversion::growth.
  T snow_radius = T(6.25e-5);
  T water_density = T(1000);    ///< The density of a drop, in kg/m^3.
  T ice_density = T(500);       ///< The apparent density of a crystal, in kg/m^3.
  T drop_drag = T(0.55);        ///< The drag coefficient of a falling drop.
  T rain_intercept = T(1.6e7);  ///< The intercept of rain's sizes, n_0, in 1/m^4.
  T ice_intercept = T(2e7);     ///< The intercept of cloud ice's sizes, n_0, in 1/m^4.
  /// The factor mu in the intercept of snow's sizes, n_0 = mu (rho q)^nu.
  T snow_intercept = T(4.36e9);
  T snow_intercept_exponent = T(0.63);  ///< The exponent nu in the intercept of snow's sizes.
  /// The term a in rain's ventilation factor, a + b Sc^(1/3) Re^(1/2).
  T rain_ventilation = T(1.5);
  T rain_wind_ventilation = T(0.53);  ///< The factor b in rain's ventilation factor.
  /// The term a in snow's ventilation factor, a + b Sc^(1/3) Re^(1/2).
  T snow_ventilation = T(0.65);
  T snow_wind_ventilation = T(0.44);  ///< The factor b in snow's ventilation factor.
  T rain_takes_water = T(0.8);        ///< The efficiency with which rain collects cloud water.
  T rain_takes_ice = T(1);            ///< The efficiency with which rain collects cloud ice.
  T snow_takes_water = T(0.1);        ///< The efficiency with which snow collects cloud water.
  T snow_takes_ice = T(0.1);          ///< The efficiency with which snow collects cloud ice.
  T rain_meets_snow = T(1);  ///< The efficiency with which rain and snow collect each other.
  /// The variance of the speeds of rain and snow as they meet, over their squares.
  T speed_dispersion = T(0.2);
  GNOMON_MEMBERS(conductivity, vapour_diffusivity, viscosity, condensation_time, deposition_time,
                 rain_threshold, rain_time, snow_threshold, snow_time, steepness, snow_radius,
                 water_density, ice_density, drop_drag, rain_intercept, ice_intercept,
                 snow_intercept, snow_intercept_exponent, rain_ventilation, rain_wind_ventilation,
                 snow_ventilation, snow_wind_ventilation, rain_takes_water, rain_takes_ice,
                 snow_takes_water, snow_takes_ice, rain_meets_snow, speed_dispersion)
};

/// The sun's apparent orbit. Angles are in radians, at noon on 1 January 2000.
struct Orbit {
  double eccentricity = 0.01671;                   ///< The eccentricity of the ellipse.
  double obliquity = 23.439 * math::pi / 180;      ///< The tilt of the planet's axis.
  double mean_anomaly = 357.528 * math::pi / 180;  ///< The mean sun's angle past perihelion.
  /// The sun's longitude at perihelion, east of the March equinox.
  double perihelion_longitude = 282.932 * math::pi / 180;
  /// The rate of change of the obliquity, in radians for each second.
  double obliquity_rate = -4e-7 * math::pi / 180 / 86400;
  /// The rate of change of the perihelion's longitude, in radians for each second.
  double perihelion_rate = 4.71e-5 * math::pi / 180 / 86400;
  /// The time from one perihelion to the next, in seconds.
  double anomalistic_year = 360 / 0.9856003 * 86400;
  double day = 86400;  ///< The mean solar day, in seconds.
};

/// The constants of Insolation.
struct InsolationConstants {
  double solar_constant = 1361;  ///< The irradiance at the orbit's semi-major axis, in W/m^2.
  Orbit orbit = {};              ///< The sun's apparent orbit, which by default is the Earth's.
};

/// The constants of GreyRadiation. With s the pressure over the surface's, the long-wave optical
/// depth from the top down to s is (tau_e + (tau_p - tau_e) sin^2(lat)) (f s + (1 - f) s^n), and
/// the short-wave one is tau_s s^m.
struct GreyRadiationConstants {
  double equator_depth = 6;       ///< The long-wave optical depth on the equator, tau_e.
  double pole_depth = 1.5;        ///< The long-wave optical depth at the poles, tau_p.
  double linear_fraction = 0.1;   ///< The share of the long-wave depth that is well mixed, f.
  double shortwave_depth = 0.22;  ///< The short-wave optical depth of the whole column, tau_s.
  double longwave_exponent = 4;   ///< The exponent of pressure in the long-wave depth, n.
  double shortwave_exponent = 2;  ///< The exponent of pressure in the short-wave depth, m.
  double stefan_boltzmann = 5.670374419e-8;  ///< The Stefan-Boltzmann constant, in W/(m^2 K^4).
  /// The share of sunlight that the ground reflects, which leaves without warming the air. The
  /// default stands for clouds too.
  double albedo = 0.38;
};

/// The constants of RrtmgpRadiation.
struct RrtmgpConstants {
  double interval = 3600;        ///< The time between solves, in seconds.
  double albedo = 0.07;          ///< The ground's albedo, for the beam and for diffuse light.
  double emissivity = 1;         ///< The ground's emissivity in the long wave.
  double liquid_radius = 14e-6;  ///< The effective radius of droplets, in metres.
  double ice_radius = 25e-6;     ///< The effective radius of crystals, in metres.
  double co2 = 397.547e-6;       ///< The moles of carbon dioxide for each mole of dry air.
  double ch4 = 1.8315e-6;        ///< The moles of methane for each mole of dry air.
  double n2o = 326.99e-9;        ///< The moles of nitrous oxide for each mole of dry air.
  double o2 = 0.209;             ///< The moles of oxygen for each mole of dry air.
  double n2 = 0.781;             ///< The moles of nitrogen for each mole of dry air.
};

}  // namespace gnomon
