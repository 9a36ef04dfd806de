#include "definition.hpp"

#include "models/driver/choices.hpp"

namespace gnomon::ocean {
namespace {

using Reader = driver::ParameterReader;

using driver::read_choice;

void read_mixing(Setup& setup, Reader& read) {
  setup.viscosity = read.not_negative("viscosity", setup.viscosity);
  setup.vertical_viscosity = read.not_negative("vertical_viscosity", setup.vertical_viscosity);
  setup.drag_coefficient = read.not_negative("drag_coefficient", setup.drag_coefficient);
  if (!setup.tracers.empty()) {
    setup.diffusivity = read.not_negative("diffusivity", setup.diffusivity);
    setup.vertical_diffusivity =
        read.not_negative("vertical_diffusivity", setup.vertical_diffusivity);
  }
  setup.closure = read_choice(read, "closure", setup.closure,
                              {Closure::none, Closure::smagorinsky_lilly, Closure::amd},
                              {"none", "smagorinsky_lilly", "amd"});
  if (setup.closure == Closure::amd)
    setup.amd_constant = read.not_negative("amd_constant", setup.amd_constant);
  if (setup.closure != Closure::smagorinsky_lilly) return;
  setup.smagorinsky.c = read.not_negative("smagorinsky_constant", setup.smagorinsky.c);
  setup.smagorinsky.c_b = read.not_negative("lilly_constant", setup.smagorinsky.c_b);
  setup.prandtl_number = read.positive("prandtl_number", setup.prandtl_number);
}

void read_seawater(Setup& setup, Reader& read) {
  if (setup.buoyancy != Buoyancy::linear && setup.buoyancy != Buoyancy::teos10) return;
  setup.buoyancy = read_choice(read, "equation_of_state", setup.buoyancy,
                               {Buoyancy::linear, Buoyancy::teos10}, {"linear", "teos10"});
  LinearSeawater& water = setup.seawater;
  water.gravity = read.positive("gravitational_acceleration", water.gravity);
  if (setup.buoyancy == Buoyancy::teos10) {
    setup.reference_density = read.positive("reference_density", setup.reference_density);
  } else {
    water.thermal_expansion = read.any("thermal_expansion", water.thermal_expansion);
    water.haline_contraction = read.any("haline_contraction", water.haline_contraction);
  }
}

void read_steps(Setup& setup, Reader& read) {
  setup.time_stepper = read_choice(read, "time_stepper", setup.time_stepper,
                                   {Scheme::wray3, Scheme::ab2}, {"wray3", "ab2"});
  const double usual =
      setup.courant_number.value_or(setup.time_stepper == Scheme::wray3 ? 0.7 : 0.2);
  setup.courant_number =
      read.not_negative("courant_number", setup.options.is_step_typed ? 0 : usual);
  read.require(*setup.courant_number <= 2, "courant_number", "at most 2");
  setup.projection.tolerance = read.not_negative("pressure_tolerance", setup.projection.tolerance);
  read.require(setup.projection.tolerance < 1, "pressure_tolerance", "under 1");
}

void check_walls(const Setup& setup, const Variable& variable, const std::string& name,
                 int own_direction) {
  const Extent* const extents[] = {&setup.x, &setup.y, &setup.z};
  for (const WallCondition& wall : variable.walls) {
    const auto direction = static_cast<std::size_t>(wall.side / 2);
    if (wall.side / 2 == own_direction)
      fail("The case ", setup.options.test_case, " lets \"", name,
           "\" cross a wall, but the model's are closed. Use a sponge.");
    if (!extents[direction]->is_periodic && setup.options.cells[direction] == 1) {
      fail("The case ", setup.options.test_case, " has a condition on a wall along ",
           "xyz"[direction], ", so --cells must give that direction 2 or more.");
    }
  }
}

void check_setup(Setup& setup) {
  const bool has_bottom = !setup.z.is_periodic && setup.options.cells[2] > 1;
  if (!has_bottom &&
      setup.vertical_viscosity + setup.vertical_diffusivity + setup.drag_coefficient > 0) {
    fail(
        "vertical_viscosity, vertical_diffusivity and drag_coefficient need a bottom and a top, "
        "which ",
        setup.options.test_case, " lacks with these cells. Set them to 0.");
  }
  check_walls(setup, setup.u, "u", dir::x);
  check_walls(setup, setup.v, "v", dir::y);
  check_walls(setup, setup.w, "w", dir::z);
  for (Tracer& tracer : setup.tracers) {
    check_walls(setup, tracer, tracer.name, -1);
    tracer.diffusivity = tracer.diffusivity.value_or(setup.diffusivity);
    if (!(*tracer.diffusivity >= 0 && std::isfinite(*tracer.diffusivity))) {
      fail("The tracer \"", tracer.name, "\" has a diffusivity of ", *tracer.diffusivity,
           ". Give one that is finite and not negative.");
    }
  }
  if (setup.buoyancy == Buoyancy::tracer) setup.tracer("b");
  if (setup.buoyancy == Buoyancy::linear || setup.buoyancy == Buoyancy::teos10) {
    setup.tracer("T");
    setup.tracer("S");
  }
}

}  // namespace

Tracer& Setup::tracer(const std::string& name) {
  for (Tracer& one : tracers) {
    if (one.name == name) return one;
  }
  fail("The case ", options.test_case, " needs a tracer \"", name,
       "\". Add it to the setup's tracers.");
}

Parameters valid_parameters() {
  Parameters valid;
  for (const char* name : {"viscosity",
                           "diffusivity",
                           "vertical_viscosity",
                           "vertical_diffusivity",
                           "drag_coefficient",
                           "smagorinsky_constant",
                           "lilly_constant",
                           "prandtl_number",
                           "amd_constant",
                           "coriolis_parameter",
                           "beta",
                           "gravitational_acceleration",
                           "reference_density",
                           "thermal_expansion",
                           "haline_contraction",
                           "courant_number",
                           "pressure_tolerance",
                           "mixed_layer_threshold",
                           "seed",
                           "reynolds_number",
                           "rayleigh_number",
                           "wind_stress",
                           "heat_flux",
                           "tidal_speed"})
    valid.allow({name}, Parameters::Kind::number);
  for (const char* name : {"closure", "equation_of_state", "time_stepper"})
    valid.allow({name}, Parameters::Kind::text);
  return valid;
}

Setup complete_setup(const Case& chosen, const driver::RunOptions& options, Reader& read) {
  if (*std::min_element(options.cells.begin(), options.cells.end()) < 1)
    fail("The ocean needs one cell or more along each direction. Set the options' `cells`.");
  Setup setup(options);
  setup.options.advection =
      driver::one_of("advection", options.advection, {"centred", "upwind", "weno"});
  chosen.define(setup, read);
  read_mixing(setup, read);
  read_seawater(setup, read);
  read_steps(setup, read);
  setup.coriolis_parameter = read.any("coriolis_parameter", setup.coriolis_parameter);
  setup.beta = read.any("beta", setup.beta);
  if (setup.buoyancy != Buoyancy::none)
    setup.mixed_layer_threshold =
        read.positive("mixed_layer_threshold", setup.mixed_layer_threshold);
  setup.seed =
      static_cast<std::uint64_t>(read.count("seed", static_cast<int>(setup.seed), 0, 1 << 30));
  check_setup(setup);
  return setup;
}

Case case_named(const std::string& name) { return extension::case_named(cases(), name); }

driver::ModelDefinition definition(const std::vector<Case>& offered) {
  const auto build = [](const Case& chosen, const driver::Inputs& inputs) {
    const auto make = inputs.options.single_precision ? make_ocean<float> : make_ocean<double>;
    return make(complete_setup(chosen, inputs.options, inputs.parameters), inputs.comm);
  };
  return extension::definition_of("ocean", offered, valid_parameters(), build);
}

}  // namespace gnomon::ocean
