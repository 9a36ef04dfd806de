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
  GNOMON_MEMBERS(momentum_roughness, heat_roughness, minimum_speed, von_karman, stable_momentum,
                 stable_heat, unstable_momentum, unstable_heat, maximum_stability)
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
};

}  // namespace gnomon
