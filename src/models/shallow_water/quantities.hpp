// What a run can write as diagnostics. docs/results.md lists them.
#pragma once

#include "model.hpp"
#include "models/driver/gauges_on.hpp"

namespace gnomon::shallow_water {

template <class Space>
std::unique_ptr<driver::Gauges> gauges_of(const Model<Space>& model,
                                          const driver::DiagnosticOptions& options) {
  using Gauges = driver::GaugesOn<Space, UVVector<typename Space::Real>>;
  using Scalars = typename Gauges::Scalars;
  const Scalars& h = get<0>(model.state());
  const auto& u = get<1>(model.state());
  const Scalars& ground = model.dynamics().ground();
  const Scalars coriolis = model.dynamics().coriolis().component(0);
  const auto vorticity = [=](const Scalars& x) {
    assign(x, member<0>(curl(u)));
    dss(x);
    return x;
  };
  const std::vector<typename Gauges::Shown> offered = {
      {"h", "m", [=](const Scalars&) { return h; }},
      {"u", "m s-1", [=](const Scalars&) { return u; }},
      {"ground", "m", [=](const Scalars&) { return ground; }},
      {"surface", "m",
       [=](const Scalars& x) {
         assign(x, h + ground);
         return x;
       }},
      {"vorticity", "s-1", vorticity},
      {"divergence", "s-1",
       [=](const Scalars& x) {
         assign(x, div(u));
         dss(x);
         return x;
       }},
      {"potential_vorticity", "m-1 s-1", [=](const Scalars& x) {
         assign(x, (vorticity(x) + coriolis) / h);
         return x;
       }}};
  const Space& space = model.space();
  return std::make_unique<Gauges>(
      space, driver::diagnostics_grid(options, space.mesh(), space.quadrature()), options, offered);
}

}  // namespace gnomon::shallow_water
