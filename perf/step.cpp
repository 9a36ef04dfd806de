// One step of the shallow-water model, by panel size.
#include "measure.hpp"
#include "models/shallow_water/model.hpp"

namespace gnomon::perf {
namespace {

template <class T>
void step(benchmark::State& state) {
  using namespace shallow_water;
  using Space = SpectralSpace<T, 4>;
  const TestCase test = make_test_case("SteadyState", valid_parameters(), false);
  const Model<Space> model(test, Space(CubedSphere(test.planet.radius, state.range(0))));
  const double dt = model.stability_limit() / 2;
  // A stage's first pass moves the state, the metric, the DSS weights and the Laplacian: 11
  // scalars. Its second moves 16, and in the last two stages also the step's starting state.
  constexpr double scalars = 3 * (11 + 16) + 2 * 3;
  measure(state, model.space().node_count(), scalars * sizeof(T), [&] { model.step(dt); });
}

void sizes(benchmark::internal::Benchmark* cases) {
  for (const int panel_size : {16, 64, 128, 256, 400}) cases->Arg(panel_size);
  cases->Iterations(20)->Unit(benchmark::kMillisecond);
}

BENCHMARK(step<double>)->Name("step/Float64")->Apply(sizes);
BENCHMARK(step<float>)->Name("step/Float32")->Apply(sizes);

}  // namespace
}  // namespace gnomon::perf
