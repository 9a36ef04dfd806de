#include "cases.hpp"

#include "model.hpp"
#include "models/driver/input_maps.hpp"
#include "read_constants.hpp"

namespace gnomon::atmosphere {
namespace {

Case make_case(const char* name, const Case::Define& define, int panel_size, int levels,
               double z_top, double time_end, int output_nsteps,
               std::optional<double> time_step = {}) {
  driver::RunOptions options;
  options.test_case = name;
  options.panel_size = panel_size;
  options.levels = levels;
  options.z_top = z_top;
  options.time_step = time_step;
  options.time_end = time_end;
  options.output_nsteps = output_nsteps;
  return {options, define};
}

Parameters valid_parameters() {
  Parameters valid({{"planet_radius"},
                    {"rotation_rate", "angular_velocity_planet_rotation"},
                    {"hyperdiffusion_speed"},
                    {"viscosity"},
                    {"sponge_rate"},
                    {"sponge_base"},
                    {"newton_iterations"},
                    {"tracer_count"},
                    {"domain_width"},
                    {"domain_breadth"},
                    {"mountain_height"},
                    {"wind_speed"},
                    {"bubble_amplitude"},
                    {"lowest_cell"},
                    {"latitude"},
                    {"surface_temperature"},
                    {"slab_ocean_depth"}});
  for (const char* name : {"kessler_rain", "mass_flux", "implicit_mixing", "moist_plume",
                           "local_diffusivity", "full_radiation_tables"})
    valid.allow({name}, Parameters::Kind::flag);
  for (const char* name : {"surface_fluxes", "roughness", "microphysics", "ice_autoconversion",
                           "radiation", "longwave"})
    valid.allow({name}, Parameters::Kind::text);
  valid.allow({"radiation_tables"}, Parameters::Kind::path);
  driver::allow_input_maps(valid,
                           {"pressure", "temperature", "water", "geopotential_height", "orog"});
  driver::allow_input_series(valid, "sea_temperature");
  allow_constants(valid);
  return valid;
}

}  // namespace

std::vector<Case> cases() {
  constexpr double day = 86400;
  return {make_case("BalancedFlow", balanced_flow, 6, 15, 30e3, day, 100),
          make_case("BaroclinicWave", baroclinic_wave, 12, 30, 30e3, 15 * day, 500),
          make_case("HeldSuarez", held_suarez, 6, 30, 30e3, 30 * day, 500),
          make_case("RisingBubble", rising_bubble, 66, 100, 10e3, 1000, 1000),
          make_case("DensityCurrent", density_current, 170, 64, 6400, 900, 1000),
          make_case("MountainWave", mountain_wave, 80, 80, 24e3, 4 * 3600, 5000),
          make_case("TracerTransport", tracer_transport, 12, 60, 12e3, day, 72, 300),
          make_case("MoistAquaplanet", moist_aquaplanet, 6, 30, 30e3, 10 * day, 500),
          make_case("SingleColumn", single_column, 1, 60, 15e3, day, 360, 60),
          make_case("RadiativeConvective", radiative_convective, 1, 60, 33e3, 100 * day, 2880, 300),
          make_case("Bomex", bomex, 1, 75, 3000, 6 * 3600, 360, 10),
          make_case("Dycoms", dycoms, 1, 75, 1500, 4 * 3600, 720, 5),
          make_case("Gabls", gabls, 1, 64, 400, 9 * 3600, 1800, 2)};
}

Case case_named(const std::string& name) { return extension::case_named(cases(), name); }

driver::ModelDefinition definition(const std::vector<Case>& offered) {
  const auto build = [](const Case& chosen, const driver::Inputs& inputs) {
    const auto make =
        inputs.options.single_precision ? make_atmosphere<float> : make_atmosphere<double>;
    return make(complete_setup(chosen, inputs.options, inputs.parameters), inputs.comm);
  };
  return extension::definition_of("atmosphere", offered, valid_parameters(), build);
}

}  // namespace gnomon::atmosphere
