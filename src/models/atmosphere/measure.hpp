// A case's diagnostics of a state. They are worked out on the host, once, at the end of a run.
#pragma once

#include "flow.hpp"

namespace gnomon::atmosphere {

/// `passive` is the place of the first passive tracer.
template <class Space>
std::vector<double> measure_state(const std::vector<Diagnostic>& diagnostics, const State<Space>& y,
                                  const Flow<Space>& flow, std::size_t passive) {
  flow.update(y);
  const auto& [density, rho_e, u, updraught, tracers] = y;
  const Space& space = density.space();
  const auto rho = host_mirror(density), p = host_mirror(flow.pressure()),
             w = host_mirror(updraught.component(0));
  const auto east = host_mirror(flow.wind(y).component(0)),
             north = host_mirror(flow.wind(y).component(u.component_count - 1));
  const auto tracer = host_mirror(passive < tracers.size() ? tracers[passive] : density);
  const auto water = host_mirror(flow.is_moist ? tracers[all_water] : density);
  const auto temperature = host_mirror(flow.is_moist ? flow.moist_air().component(0) : density);
  const auto sample = [&](int k, int i, int j, Index e) {
    const auto at = [&](const auto& mirror, int above = 0) {
      return static_cast<double>(mirror.view()(k + above, i, j, 0, e));
    };
    const Air air = {at(p),
                     flow.is_moist ? at(temperature) : at(p) / (flow.constants.dry_gas * at(rho)),
                     at(east),
                     is_slice<Space> ? 0 : at(north),
                     (at(w) + at(w, 1)) / 2,
                     flow.is_moist ? at(water) / at(rho) : 0};
    return Sample{place_of(space.point(k, i, j, e)), air, k, at(tracer) / at(rho)};
  };

  const HostMirror<typename Space::Real, Space> values(space);
  const Scalars<Space> field(space, "diagnostic");
  assign(field, 1);
  const double volume = sum(field);
  std::vector<double> results;
  for (const Diagnostic& diagnostic : diagnostics) {
    const double sign = diagnostic.kind == Diagnostic::least ? -1 : 1;
    const bool is_mean = diagnostic.kind == Diagnostic::root_mean_square;
    for (Index e = 0; e < space.element_count(); ++e) {
      for (int node = 0; node < space.nodes_per_element(); ++node) {
        for (int k = 0, i = node % space.ni(), j = node / space.ni(); k < space.level_count();
             ++k) {
          const double value = diagnostic.value(sample(k, i, j, e));
          values.view()(k, i, j, 0, e) =
              static_cast<typename Space::Real>(is_mean ? value * value : sign * value);
        }
      }
    }
    values.copy_to(field);
    results.push_back(is_mean ? std::sqrt(sum(field) / volume)
                              : sign * static_cast<double>(locate_max(field).value));
  }
  return results;
}

}  // namespace gnomon::atmosphere
