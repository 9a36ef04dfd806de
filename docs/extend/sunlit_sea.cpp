// The ocean's mixed layer under a rising wind, with sunlight that reaches below the surface.
// It takes every flag of `gnomon ocean`, as in `sunlit_sea --means heat_flux_up`.
#include <gnomon/models/ocean.hpp>

using namespace gnomon;

constexpr double heat_capacity = 1026 * 3991;  // of a cubic metre

void add_sunlight(ocean::Setup& setup, driver::ParameterReader& read) {
  const double sunlight = read.not_negative("sunlight", 400) / heat_capacity;
  setup.forcings.emplace_back([sunlight](const auto& rate, const auto& now, double) {
    const auto downward = sunlight * exp(position<dir::z>(now.w.space()) / 10);
    rate.tracer("T") += ddz(downward);
  });
  setup.u.walls.at(0).factor = setup.in_time([](double time) { return std::tanh(time / 600); });
  setup.diagnostics.emplace_back("heat_flux_up", "W m-2", [](const auto& now) {
    const auto t = now.tracer("T");
    return heat_capacity * now.w * (t - average<dir::x, dir::y>(t));
  });
}

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  const auto sunlit = ocean::case_named("WindMixing").extended("SunlitSea", add_sunlight);
  driver::ModelDefinition model = ocean::definition({sunlit});
  model.parameters.allow({"sunlight"}, Parameters::Kind::number);
  return driver::run_program(model, argc, argv);
}
