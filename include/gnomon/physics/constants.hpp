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
  T equator_temperature = T(315);     ///< T_equator
  T equator_pole_difference = T(60);  ///< dT_y
  T vertical_difference = T(10);      ///< dtheta_z
  T minimum_temperature = T(200);     ///< T_min
  /// sigma_b, the pressure at the top of the boundary layer over that at the surface.
  T boundary_layer_top = T(0.7);
  T free_relaxation_time = T(40 * 86400);    ///< 1 / k_a, above the boundary layer
  T surface_relaxation_time = T(4 * 86400);  ///< 1 / k_s, at the surface on the equator
  T friction_time = T(86400);                ///< 1 / k_f, at the surface
  GNOMON_MEMBERS(equator_temperature, equator_pole_difference, vertical_difference,
                 minimum_temperature, boundary_layer_top, free_relaxation_time,
                 surface_relaxation_time, friction_time)
};

/// The constants of MoninObukhov. With zeta the height over the Obukhov length, the dimensionless
/// gradients are 1 + a zeta in stable air, and in unstable air (1 - b_m zeta)^(-1/4) for momentum
/// and (1 - b_h zeta)^(-1/2) for heat and water.
template <class T = double>
struct MoninObukhovConstants {
  T momentum_roughness = T(2e-4), heat_roughness = T(2e-4);
  T minimum_speed = T(1);  ///< of the wind; it stands for gusts
  T von_karman = T(0.4);
  T stable_momentum = T(5), stable_heat = T(5);        ///< a_m and a_h
  T unstable_momentum = T(16), unstable_heat = T(16);  ///< b_m and b_h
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
  /// Those of Businger, Wyngaard, Izumi and Bradley (1971).
  MoninObukhovConstants<T> similarity = {T(2e-4), T(2e-4), T(1), T(0.4), T(4.7),
                                         T(4.7),  T(15),   T(9), T(100), T(0.74)};
  /// 1 for open water, and 0 for ground that exchanges no water.
  T wetness = T(1);
  /// Charnock's parameter rises from the first to the second, as the neutral wind at 10 m does.
  T least_charnock = T(0.011), greatest_charnock = T(0.018);
  T least_charnock_wind = T(10), greatest_charnock_wind = T(18);
  GNOMON_MEMBERS(similarity, wetness, least_charnock, greatest_charnock, least_charnock_wind,
                 greatest_charnock_wind)
};

/// The constants of SlabOcean.
struct SlabOceanConstants {
  double density = 1035, specific_heat = 3991.867957119;
};

/// The constants of EddyDiffusivityMassFlux. Below its top h, the updraft entrains at the rate
/// eps = c_eps (1 / (z + z_0) + 1 / (h - z + z_0)), and its speed obeys
/// (1 - 2 mu) / 2 d(w^2)/dz = B - b eps w^2, where B is its buoyancy. F is the surface buoyancy
/// flux.
template <class T = double>
struct MassFluxConstants {
  T updraft_area = T(0.1);       ///< as a fraction
  T entrainment_offset = T(50);  ///< z_0, which in the paper is the cell's thickness
  T entrainment = T(0.4);        ///< c_eps
  T drag = T(0.5);               ///< b
  T virtual_mass = T(0.15);      ///< mu
  /// c_1 and c_2 in the standard deviation of w near the ground, c_1 (u_*^3 + c_2 F z)^(1/3).
  T sigma_w_scale = T(1.3), sigma_w_convective = T(0.6);
  /// c_K in the eddy diffusivity, kappa (u_*^3 + c_K kappa F z)^(1/3) z (1 - z / h)^2.
  T diffusivity_convective = T(39);
  GNOMON_MEMBERS(updraft_area, entrainment_offset, entrainment, drag, virtual_mass, sigma_w_scale,
                 sigma_w_convective, diffusivity_convective)
};

/// What MoistPlume has besides the MassFluxConstants. At the height z it entrains at the rate
/// c_eps / (z + z_0), and in cloud at min(c / (z + z_0), 1 / (tau w)). From the cloud's base z_b to
/// its top z_t, its flux of mass is at most m rho w_* ((z_t - z) / (z_t - z_b))^n, where w_* = (F
/// z_b)^(1/3).
template <class T = double>
struct MoistPlumeConstants {
  T cloud_entrainment = T(1.5), entrainment_time = T(300);  ///< c and tau
  T base_flux = T(0.03), flux_exponent = T(1.5);            ///< m and n
  /// Cloud over the threshold leaves the plume as precipitation, within this length of its ascent.
  T rain_threshold = T(1e-3), rain_length = T(500);
  GNOMON_MEMBERS(cloud_entrainment, entrainment_time, base_flux, flux_exponent, rain_threshold,
                 rain_length)
};

/// The constants of LocalDiffusivity. Its mixing length l has 1 / l = 1 / (kappa z) + 1 / l_0. With
/// the shear S, the diffusivity is l^2 S (1 - Ri / Ri_c)^2 in stable air, and l^2 S sqrt(1 - b Ri)
/// in unstable air.
template <class T = double>
struct LocalDiffusivityConstants {
  T von_karman = T(0.4);
  T greatest_length = T(40);        ///< l_0
  T critical_richardson = T(0.25);  ///< Ri_c
  T unstable = T(16);               ///< b
  GNOMON_MEMBERS(von_karman, greatest_length, critical_richardson, unstable)
};

/// The constants of BoundaryLayerDiffusion. With the lowest centre's speed U and height z, its
/// diffusivity is C_E U z exp(-(max(p_top - p, 0) / p_decay)^2). C_E is ClimaAtmos's; DCMIP's
/// routine for Reed and Jablonowski has 0.0011.
struct BoundaryLayerConstants {
  double transfer_coefficient = 0.0044;  ///< C_E
  double top_pressure = 85000;           ///< p_top
  double decay_pressure = 10000;         ///< p_decay
};

/// The constants of KesslerRain. As in the paper's formulas, the density rho is in g/cm^3 and the
/// pressure p in hPa. q_c, q_r, q_v and q_s are the mass fractions of cloud, rain, vapour and
/// saturated vapour.
template <class T = double>
struct KesslerConstants {
  /// Autoconversion is max(q_c - threshold, 0) / time.
  T autoconversion_time = T(1000), autoconversion_threshold = T(1e-3);
  /// Accretion is rate q_c q_r^exponent.
  T accretion_rate = T(2.2), accretion_exponent = T(0.875);
  /// The ventilation factor is C = offset + scale (rho q_r)^exponent.
  T ventilation_offset = T(1.6), ventilation_scale = T(124.9), ventilation_exponent = T(0.2046);
  /// Evaporation is (1 - q_v / q_s) C (rho q_r)^exponent / (rho (conduction + diffusion / (p
  /// q_s))).
  T evaporation_exponent = T(0.525), evaporation_conduction = T(5.4e5),
    evaporation_diffusion = T(2.55e6);
  /// The terminal velocity is scale (rho q_r)^exponent sqrt(rho_surface / rho), in m/s.
  T fall_speed_scale = T(36.34), fall_speed_exponent = T(0.1364);
  /// The least q_r in that formula, so that rain which enters a dry cell keeps falling.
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
  T time = T(1000), threshold = T(5e-6), supersaturation = T(0);
  GNOMON_MEMBERS(time, threshold, supersaturation)
};

/// The constants of OneMomentMicrophysics. Rain, snow and cloud ice have n_0 exp(-r / size)
/// particles for each unit of volume and of their radius r.
template <class T = double>
struct OneMomentConstants {
  T conductivity = T(0.024), vapour_diffusivity = T(2.26e-5), viscosity = T(1.6e-5);  ///< of air
  T condensation_time = T(10), deposition_time = T(10);  ///< of cloud water, and of cloud ice
  T rain_threshold = T(5e-4), rain_time = T(1000);       ///< of autoconversion
  T snow_threshold = T(1e-6), snow_time = T(100);
  T steepness = T(10);  ///< of the start of autoconversion at its threshold
  /// For the other form of ice's autoconversion: the radius at which a crystal becomes snow.
  T snow_radius = T(6.25e-5);
  T water_density = T(1000), ice_density = T(500), drop_drag = T(0.55);
  T rain_intercept = T(1.6e7), ice_intercept = T(2e7);  ///< n_0
  /// Snow's n_0 is this times (rho q)^exponent.
  T snow_intercept = T(4.36e9), snow_intercept_exponent = T(0.63);
  /// a and b in the ventilation factor, a + b Sc^(1/3) Re^(1/2).
  T rain_ventilation = T(1.5), rain_wind_ventilation = T(0.53);
  T snow_ventilation = T(0.65), snow_wind_ventilation = T(0.44);
  /// The efficiencies of collection.
  T rain_takes_water = T(0.8), rain_takes_ice = T(1), snow_takes_water = T(0.1),
    snow_takes_ice = T(0.1), rain_meets_snow = T(1);
  T speed_dispersion = T(0.2);  ///< of rain and snow, as they meet
  GNOMON_MEMBERS(conductivity, vapour_diffusivity, viscosity, condensation_time, deposition_time,
                 rain_threshold, rain_time, snow_threshold, snow_time, steepness, snow_radius,
                 water_density, ice_density, drop_drag, rain_intercept, ice_intercept,
                 snow_intercept, snow_intercept_exponent, rain_ventilation, rain_wind_ventilation,
                 snow_ventilation, snow_wind_ventilation, rain_takes_water, rain_takes_ice,
                 snow_takes_water, snow_takes_ice, rain_meets_snow, speed_dispersion)
};

/// The sun's apparent orbit. Angles are in radians, at noon on 1 January 2000.
struct Orbit {
  double eccentricity = 0.01671;
  double obliquity = 23.439 * math::pi / 180;
  double mean_anomaly = 357.528 * math::pi / 180;
  double perihelion_longitude = 282.932 * math::pi / 180;  ///< east of the March equinox
  double obliquity_rate = -4e-7 * math::pi / 180 / 86400;
  double perihelion_rate = 4.71e-5 * math::pi / 180 / 86400;
  double anomalistic_year = 360 / 0.9856003 * 86400;  ///< from one perihelion to the next
  double day = 86400;                                 ///< the mean solar day
};

/// The constants of Insolation.
struct InsolationConstants {
  double solar_constant = 1361;  ///< the irradiance at the orbit's semi-major axis
  Orbit orbit = {};
};

/// The constants of GreyRadiation. With s the pressure over the surface's, the long-wave optical
/// depth from the top down to s is (tau_e + (tau_p - tau_e) sin^2(lat)) (f s + (1 - f) s^n), and
/// the short-wave one is tau_s s^m.
struct GreyRadiationConstants {
  double equator_depth = 6, pole_depth = 1.5;  ///< tau_e and tau_p
  double linear_fraction = 0.1;                ///< f
  double shortwave_depth = 0.22;               ///< tau_s
  double longwave_exponent = 4;                ///< n
  double shortwave_exponent = 2;               ///< m
  double stefan_boltzmann = 5.670374419e-8;
  /// What the ground reflects leaves without warming the air. The default stands for clouds too.
  double albedo = 0.38;
};

/// The constants of RrtmgpRadiation.
struct RrtmgpConstants {
  double interval = 3600;  ///< between its solves
  double albedo = 0.07, emissivity = 1;
  double liquid_radius = 14e-6, ice_radius = 25e-6;  ///< effective ones
  /// In moles for each mole of dry air.
  double co2 = 397.547e-6, ch4 = 1.8315e-6, n2o = 326.99e-9, o2 = 0.209, n2 = 0.781;
};

}  // namespace gnomon
