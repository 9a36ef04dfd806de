// Shallow water with a case of one's own, offered to C, Fortran and Python as the model "dyed".
#include <gnomon/bindings/offer_model.hpp>
#include <gnomon/models/shallow_water.hpp>

using namespace gnomon;

namespace {

void add_dye(shallow_water::Setup& setup, driver::ParameterReader&) {
  setup.tracers.push_back({"dye", [](const LonLat<double>& p) { return (90 + p.lat) / 180; }});
}

driver::ModelDefinition dyed_model() {
  const auto dyed = shallow_water::case_named("RossbyHaurwitz").extended("DyedWave", add_dye);
  driver::ModelDefinition model = shallow_water::definition({dyed});
  model.name = "dyed";
  return model;
}

[[maybe_unused]] const bool is_offered = offer_model(dyed_model());

}  // namespace
