// Remapping a field to longitude and latitude, against the building of its weights.
#include <gnomon/gnomon.hpp>
#include <gnomon/remap/state_mapper.hpp>

#include "measure.hpp"

namespace gnomon::perf {
namespace {

// The field is read, and the map is written in double precision and copied to the host.
void remap(benchmark::State& state, RemapMethod method) {
  constexpr int levels = 30;
  const SpectralSpace<float, 4> sphere(CubedSphere(6.371e6, 30));
  const ExtrudedSpace air(sphere, Levels(0, 30e3, levels));
  const auto field = make_field(air, [](const LonLatZ<double>& p) { return p.lat + p.z; });
  const MapGrid grid = grid_over(sphere.mesh(), sphere.quadrature());
  const Kokkos::Timer timer;
  const Remapper remapper(sphere, grid, method);
  state.counters["ms_to_build"] = 1e3 * timer.seconds();
  const double places_per_node =
      static_cast<double>(grid.size()) / static_cast<double>(sphere.node_count());
  measure(state, sphere.node_count() * levels, 4 + 3 * 8 * places_per_node,
          [&] { benchmark::DoNotOptimize(remapper(field)); });
}

BENCHMARK_CAPTURE(remap, spectral, RemapMethod::spectral)->UseRealTime();
BENCHMARK_CAPTURE(remap, conservative, RemapMethod::conservative)->UseRealTime();

}  // namespace
}  // namespace gnomon::perf
