// Statistics of a state. They are worked out on the host, so only at the start and the end of a
// run.
#pragma once

#include "flow.hpp"

namespace gnomon::atmosphere {

/// `flow` is that of `y`, and `passive` is the place of the first passive tracer.
template <class T>
std::vector<double> measure(const std::vector<Statistic>& statistics, const State<T>& y,
                            const Flow<T>& flow, std::size_t passive) {
  const Scalars<T>& density = y.rho;
  const std::vector<Scalars<T>>& tracers = y.tracers;
  const Columns<T>& space = density.space();
  const auto rho = host_mirror(density), p = host_mirror(flow.pressure()),
             w = host_mirror(y.w.component(0));
  const auto east = host_mirror(flow.wind(y).component(0)),
             north = host_mirror(flow.wind(y).component(1));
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
                     at(north),
                     (at(w) + at(w, 1)) / 2,
                     flow.is_moist ? at(water) / at(rho) : 0};
    return Sample{position_of(space.point(k, i, j, e)), air, k, at(tracer) / at(rho)};
  };

  const HostMirror<T, Columns<T>> values(space);
  const Scalars<T> field(space, "statistic");
  assign(field, 1);
  const double volume = sum(field);
  std::vector<double> results;
  for (const Statistic& statistic : statistics) {
    const double sign = statistic.kind == Statistic::least ? -1 : 1;
    const bool is_mean = statistic.kind == Statistic::root_mean_square;
    for (Index e = 0; e < space.element_count(); ++e) {
      for (int node = 0; node < space.nodes_per_element(); ++node) {
        for (int k = 0, i = node % space.ni(), j = node / space.ni(); k < space.level_count();
             ++k) {
          const double value = statistic.value(sample(k, i, j, e));
          values.view()(k, i, j, 0, e) = static_cast<T>(is_mean ? value * value : sign * value);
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
