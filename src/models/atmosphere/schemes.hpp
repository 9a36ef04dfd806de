// Our own column schemes, which are compiled once for each precision.
#pragma once

#include <gnomon/models/atmosphere/setup.hpp>

namespace gnomon {

struct RadiationTables;
enum class IceAutoconversion;
enum class Longwave;
enum class Roughness;

namespace atmosphere {

enum class OurScheme {
  held_suarez,
  monin_obukhov,
  mass_flux,
  implicit_mixing,
  explicit_mixing,
  kessler_rain,
  instant_removal,
  insolation,
  grey_radiation,
  surface_fluxes,
  moist_plume,
  local_diffusivity,
  zero_moment,
  one_moment,
  rrtmgp
};

/// All that a scheme is made from.
struct SchemeChoice {
  OurScheme which;
  Constants constants = {};
  std::optional<double> fixed_zenith = {};
  Roughness roughness = {};
  IceAutoconversion ice_autoconversion = {};
  Longwave longwave = {};
  std::shared_ptr<const RadiationTables> tables = {};
  /// Only a step needs them, so a state can be drawn on a machine that has none.
  std::string why_no_tables = {};
};

template <class T>
ColumnScheme::Running<T> start_scheme(const SchemeChoice& choice, const Columns<T>& space,
                                      Carried& carried);
/// The same for those from `surface_fluxes` on.
template <class T>
ColumnScheme::Running<T> start_cloud_scheme(const SchemeChoice& choice, const Columns<T>& space,
                                            Carried& carried);

bool has_scheme(const Setup& setup, const std::string& name);
/// Whether any scheme may exchange something with the ground. Held and Suarez's forcing does not.
bool touches_the_ground(const Setup& setup);
/// Whether a scheme has read the date.
bool has_sun(const Setup& setup);
/// The scalar fields that ice, cloudy plumes and correlated-k radiation add to a model.
int fields_for_clouds(const Setup& setup);

/// Throws unless each of our schemes has what it needs, and what it gives is taken in.
void check_schemes(const Setup& setup);

/// Where the fluxes from the surface come from: the case, `MoninObukhov` or `SurfaceFluxes`.
enum class SurfaceScheme { given, dyer, businger };

/// What a moist case has, unless parameters say otherwise.
struct UsualSchemes {
  SurfaceScheme surface = SurfaceScheme::dyer;
  bool has_moist_plume = false, has_local_diffusivity = false;
  const char* microphysics = nullptr;  ///< if null, the flag "kessler_rain" chooses
  bool has_radiation = true;
};

/// Makes the case moist, and appends the schemes that the parameters choose.
void read_moist_schemes(Setup& setup, driver::ParameterReader& read,
                        const UsualSchemes& usual = {});

}  // namespace atmosphere
}  // namespace gnomon
