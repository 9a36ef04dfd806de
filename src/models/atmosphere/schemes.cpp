#include "schemes.hpp"

#include <gnomon/physics/one_moment.hpp>
#include <gnomon/physics/radiative_transfer.hpp>
#include <gnomon/physics/surface_fluxes.hpp>

#include "models/driver/choices.hpp"
#include "models/driver/names_of.hpp"
#include "read_constants.hpp"

namespace gnomon::atmosphere {
namespace {

using driver::read_choice;

// By the names that `Setup::add_scheme` takes.
const std::map<std::string, OurScheme>& our_schemes() {
  static const std::map<std::string, OurScheme> known = {
      {"held_suarez", OurScheme::held_suarez},
      {"monin_obukhov", OurScheme::monin_obukhov},
      {"mass_flux", OurScheme::mass_flux},
      {"boundary_layer", OurScheme::implicit_mixing},
      {"kessler_rain", OurScheme::kessler_rain},
      {"instant_removal", OurScheme::instant_removal},
      {"insolation", OurScheme::insolation},
      {"grey_radiation", OurScheme::grey_radiation},
      {"surface_fluxes", OurScheme::surface_fluxes},
      {"moist_plume", OurScheme::moist_plume},
      {"local_diffusivity", OurScheme::local_diffusivity},
      {"zero_moment", OurScheme::zero_moment},
      {"one_moment", OurScheme::one_moment},
      {"rrtmgp", OurScheme::rrtmgp}};
  return known;
}

std::string read_name(driver::ParameterReader& read, const std::string& key,
                      const std::string& usual, const std::vector<std::string>& names) {
  return read_choice(read, key, usual, names, names);
}

// The case, and each earlier scheme, may have a limit of its own.
void limit_step(Setup& setup, const std::function<double(double)>& limit) {
  setup.step_limit = [limit, before = setup.step_limit](double cell) {
    return std::min(limit(cell), before ? before(cell) : HUGE_VAL);
  };
}

void read_rrtmgp(SchemeChoice& choice, driver::ParameterReader& read) {
  choice.longwave =
      read_choice(read, "longwave", Longwave::one_angle,
                  {Longwave::one_angle, Longwave::three_angles, Longwave::two_streams},
                  {"one_angle", "three_angles", "two_streams"});
  const TableSize size =
      read.flag("full_radiation_tables", false) ? TableSize::full : TableSize::reduced;
  const std::string folder = read.text("radiation_tables");
  if (folder.empty()) {
    fail(
        "The radiation \"rrtmgp\" needs its tables. Run `cmake/bootstrap radiation`, which "
        "installs them from conda-forge's rte_rrtmgp, and give the folder that it names as the "
        "parameter \"radiation_tables\".");
  }
  try {
    read.comm().together([&] {
      choice.tables = std::make_shared<const RadiationTables>(read_radiation_tables(folder, size));
    });
  } catch (const Error& error) {
    choice.why_no_tables = error.what();
  }
}

}  // namespace

Setup::Setup(driver::RunOptions sizes, driver::ParameterReader& read)
    : options(std::move(sizes)), sponge_base(options.z_top * 2 / 3) {
  read_group(read, "air");
}

void Setup::read_group(driver::ParameterReader& read, const std::string& group) {
  read_constants(read, m_constants, group);
}

void Setup::set_default(const std::string& name, double value) {
  set_constant(m_constants, name, value);
}

void Setup::add_scheme(driver::ParameterReader& read, const std::string& name) {
  const std::map<std::string, OurScheme>& known = our_schemes();
  if (known.count(name) == 0) {
    fail("add_scheme: there is no scheme \"", name, "\". ",
         suggest_name(name, driver::keys_of(known)));
  }
  SchemeChoice choice{known.at(name)};
  if (choice.which != OurScheme::instant_removal) read_group(read, name);
  switch (choice.which) {
    case OurScheme::implicit_mixing:
      if (!read.flag("implicit_mixing", true)) {
        choice.which = OurScheme::explicit_mixing;
        // The diffusivity in a strong convective layer, and that from a wind of 50 m/s.
        const bool is_convective = has_scheme(*this, "mass_flux") ||
                                   has_scheme(*this, "moist_plume") ||
                                   has_scheme(*this, "local_diffusivity");
        const double plume = is_convective ? 500 : 0,
                     shear = m_constants.boundary_layer.transfer_coefficient * 50;
        limit_step(*this,
                   [=](double cell) { return cell * cell / (2 * (plume + shear * cell / 2)); });
      }
      break;
    case OurScheme::surface_fluxes:
      choice.roughness = read_choice(read, "roughness", Roughness::fixed,
                                     {Roughness::fixed, Roughness::coare}, {"fixed", "coare"});
      break;
    case OurScheme::local_diffusivity:
      // It lags a step. Gabls keeps a smooth profile at this, and turns to stairs at six times it.
      limit_step(*this, [](double cell) { return 1.5 * cell; });
      break;
    case OurScheme::moist_plume: read_group(read, "mass_flux"); break;
    case OurScheme::zero_moment: phases = Phases::mixed; break;
    case OurScheme::one_moment:
      phases = Phases::prognostic;
      choice.ice_autoconversion = read_choice(
          read, "ice_autoconversion", IceAutoconversion::threshold,
          {IceAutoconversion::threshold, IceAutoconversion::growth}, {"threshold", "growth"});
      break;
    case OurScheme::rrtmgp:
      read_group(read, "insolation");
      read_rrtmgp(choice, read);
      break;
    default: break;
  }
  choice.constants = m_constants;
  choice.fixed_zenith = fixed_zenith;
  schemes.emplace_back(name, [choice](const auto& space, Carried& carried) {
    return start_scheme(choice, space, carried);
  });
}

bool has_scheme(const Setup& setup, const std::string& name) {
  return std::any_of(setup.schemes.begin(), setup.schemes.end(),
                     [&](const ColumnScheme& scheme) { return scheme.name() == name; });
}

bool touches_the_ground(const Setup& setup) {
  return std::any_of(setup.schemes.begin(), setup.schemes.end(),
                     [](const ColumnScheme& scheme) { return scheme.name() != "held_suarez"; });
}

bool has_sun(const Setup& setup) {
  return has_scheme(setup, "insolation") || has_scheme(setup, "rrtmgp");
}

int fields_for_clouds(const Setup& setup) {
  return (has_scheme(setup, "one_moment") ? 13 : 0) + (has_scheme(setup, "moist_plume") ? 17 : 0) +
         (has_scheme(setup, "rrtmgp") ? 20 : 0);
}

// Some of our schemes leave their results for a later one, which may be a user's.
void check_schemes(const Setup& setup) {
  const std::vector<std::string> names = driver::names_of(setup.schemes, &ColumnScheme::name);
  const auto place = [&](const char* name) { return std::find(names.begin(), names.end(), name); };
  const auto require = [&](const char* name, bool holds, const char* cure) {
    if (place(name) != names.end() && !holds)
      fail("The case ", setup.options.test_case, " has the scheme \"", name, "\". ", cure);
  };
  for (const char* name : {"monin_obukhov", "kessler_rain", "instant_removal"})
    require(name, setup.is_moist, "That moves water, so set `is_moist`.");
  require("surface_fluxes", setup.is_moist || setup.constants().surface_fluxes.wetness == 0,
          "That moves water, so set `is_moist`, or make \"surface_wetness\" 0.");
  for (const char* name : {"kessler_rain", "instant_removal"})
    require(name, setup.phases == Phases::warm,
            "That knows no ice. Give the case one microphysics.");
  require("zero_moment", setup.phases != Phases::prognostic,
          "That needs cloud in equilibrium. Give the case one microphysics.");
  require("one_moment", setup.phases == Phases::prognostic,
          "That needs `Phases::prognostic`. Give the case one microphysics.");
  const auto mixes = [](const std::string& name) {
    return name == "boundary_layer" || our_schemes().count(name) == 0;
  };
  for (const char* name :
       {"monin_obukhov", "surface_fluxes", "mass_flux", "moist_plume", "local_diffusivity"})
    require(name, std::any_of(place(name), names.end(), mixes),
            "Add \"boundary_layer\" after it, which takes in what it gives.");
  require("insolation", place("grey_radiation") > place("insolation"),
          "Put it before \"grey_radiation\", which takes in its sunlight.");
  require("moist_plume", place("rrtmgp") > place("moist_plume"),
          "Put it before \"rrtmgp\", which takes in its cloud.");
}

void read_moist_schemes(Setup& setup, driver::ParameterReader& read, const UsualSchemes& usual) {
  setup.is_moist = true;
  const char* const warm = usual.microphysics != nullptr     ? usual.microphysics
                           : read.flag("kessler_rain", true) ? "kessler_rain"
                                                             : "instant_removal";
  const std::string microphysics =
      read_name(read, "microphysics", warm,
                {"none", "instant_removal", "kessler_rain", "zero_moment", "one_moment"});
  if (microphysics == "none") setup.set_default("EDMF_precipitation_threshold", 1);
  if (usual.surface != SurfaceScheme::given) {
    const SurfaceScheme surface =
        read_choice(read, "surface_fluxes", usual.surface,
                    {SurfaceScheme::dyer, SurfaceScheme::businger}, {"dyer", "businger"});
    setup.add_scheme(read, surface == SurfaceScheme::dyer ? "monin_obukhov" : "surface_fluxes");
  }
  if (read.flag("mass_flux", true))
    setup.add_scheme(read,
                     read.flag("moist_plume", usual.has_moist_plume) ? "moist_plume" : "mass_flux");
  if (read.flag("local_diffusivity", usual.has_local_diffusivity))
    setup.add_scheme(read, "local_diffusivity");
  setup.add_scheme(read, "boundary_layer");

  if (microphysics != "none") setup.add_scheme(read, microphysics);
  if (usual.has_radiation) {
    const bool is_grey = read_name(read, "radiation", "grey", {"grey", "rrtmgp"}) == "grey";
    if (is_grey) setup.add_scheme(read, "insolation");
    setup.add_scheme(read, is_grey ? "grey_radiation" : "rrtmgp");
    setup.slab_depth = read.not_negative("slab_ocean_depth", 0);
  }
  setup.statistics.push_back(
      {"least water", Statistic::least, [](const Sample& s) { return s.water; }});
}

}  // namespace gnomon::atmosphere
