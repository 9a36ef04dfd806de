// Held and Suarez's climate, with a pool of heating over the equator and a diagnostic of its own.
// It takes every flag of `gnomon atmosphere`, as in `warm_pool --means dry_static_energy`.
#include <gnomon/models/atmosphere.hpp>

using namespace gnomon;

// Warms the air at constant pressure, by up to `rate` K/s at 6 km over 0 E, 0 N.
struct WarmPool {
  double rate;

  template <class Space>
  void add_sources(const ColumnSources<Space>& sources, const AirColumns<Space>& air) const {
    const auto lon = member<0>(air.place), lat = member<1>(air.place);
    const auto z = height(air.space());
    const auto shape = exp(-square(lon / 40) - square(lat / 15) - square((z - 6000) / 3000));
    sources.add_from_outside(amounts(air.density * air.constants.dry_cp() * rate * shape));
  }
};

void add_warm_pool(atmosphere::Setup& setup, driver::ParameterReader& read) {
  const double kelvins_per_day = read.any("pool_heating", 2);
  setup.schemes.emplace_back("warm_pool", WarmPool{kelvins_per_day / 86400});
  setup.diagnostics.emplace_back("dry_static_energy", "J kg-1", [](const auto& now) {
    const Thermodynamics<>& air = now.constants.air;
    return air.dry_cp() * now.temperature + air.gravity * height(now.rho.space());
  });
}

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  const auto heated = atmosphere::case_named("HeldSuarez").extended("WarmPool", add_warm_pool);
  driver::ModelDefinition model = atmosphere::definition({heated});
  model.parameters.allow({"pool_heating"}, Parameters::Kind::number);
  return driver::run_program(model, argc, argv);
}
