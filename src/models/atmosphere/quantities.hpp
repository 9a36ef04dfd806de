// What a run can write as diagnostics, all on centres. docs/results.md lists them.
#pragma once

#include "flow.hpp"
#include "models/driver/gauges_on.hpp"

namespace gnomon::atmosphere {

template <class Space>
std::unique_ptr<driver::Gauges> gauges_of(const State<Space>& y, const Flow<Space>& flow,
                                          const driver::DiagnosticOptions& options) {
  using Gauges = driver::GaugesOn<Space, typename Winds<Space>::value_type>;
  using Spare = const Scalars<Space>&;
  Spare rho = std::get<0>(y);
  const Thermodynamics<>& air = flow.constants;
  const auto temperature = [&](Spare x) {
    if (flow.is_moist) return flow.moist_air().component(0);
    assign(x, flow.pressure() / (air.dry_gas * rho));
    return x;
  };
  const auto theta = [&, temperature](Spare x) {
    assign(x,
           temperature(x) * pow(reference_pressure / flow.pressure(), air.dry_gas / air.dry_cp()));
    return x;
  };
  std::vector<typename Gauges::Shown> offered = {
      {"rho", "kg m-3", [&](Spare) { return rho; }},
      {"pressure", "Pa", [&](Spare) { return flow.pressure(); }},
      {"temperature", "K", temperature},
      {"theta", "K", theta},
      {"u", "m s-1", [&](Spare) { return flow.wind(y); }},
      {"w", "m s-1",
       [&](Spare x) {
         assign(x, interp_f2c(std::get<3>(y).component(0)));
         return x;
       }},
      {"height", "m", [&](Spare x) {
         assign(x, height(x.space()));
         return x;
       }}};
  if constexpr (Space::dimension == 2 && !is_column<Space>) {
    offered.push_back({"vorticity", "s-1", [&](Spare x) {
                         assign(x, member<0>(curl(std::get<2>(y))));
                         dss(x);
                         return x;
                       }});
  }
  for (Spare tracer : std::get<4>(y)) {
    offered.push_back({tracer.name().substr(std::string("rho_").size()), "1", [&](Spare x) {
                         assign(x, tracer / rho);
                         return x;
                       }});
  }
  const auto& surface = rho.space().horizontal();
  return std::make_unique<Gauges>(
      rho.space(), driver::diagnostics_grid(options, surface.mesh(), surface.quadrature()), options,
      offered, [&] { flow.update(y); });
}

}  // namespace gnomon::atmosphere
