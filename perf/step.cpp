// One step of each model.
#include "measure.hpp"
#include "models/atmosphere/model.hpp"
#include "models/shallow_water/model.hpp"
#include "operation_counts.hpp"

namespace gnomon::perf {
namespace {

namespace count = operations;

// A stage's first pass moves the state, the metric, the DSS weights and the Laplacian: 11 scalars.
// Its second moves 16, and in the last two stages also the step's starting state. Beside its
// operators, a stage has 34 operations at each point.
constexpr Needs shallow_water_step{
    3 * (11 + 16) + 2 * 3, 3 * (2 * (count::laplacian + count::vector_laplacian) + 2 * count::div +
                                count::grad + 6 * count::dss + 34)};

template <class T>
Work shallow_water_work() {
  using namespace shallow_water;
  using Space = SpectralSpace<T, 4>;
  const TestCase test = make_test_case("SteadyState", valid_parameters(), false);
  const Model<Space> model(
      test, Space(CubedSphere(test.planet.radius, scaled(128)), Communicator::world()));
  const double dt = model.stability_limit() / 2;
  return {model.space().node_count(), shallow_water_step, [=] { model.step(dt); }};
}

// The state is 5 scalars. Each of 4 explicit stages reads it twice, writes and reads 4 Laplacians,
// and writes a rate. Each of 3 implicit ones reads it, and writes 4 of it and their rates. The 4
// sums of stages read and write it, and have 15 terms in all. The operations outside the spectral
// operators are rough: 70 and 135 for each kind of stage.
constexpr Needs atmosphere_step{
    4 * (2 * 5 + 2 * 4 + 5) + 3 * (5 + 2 * 4) + (4 * 2 + 15) * 5,
    4 * (4 * count::laplacian + 2 * count::vector_laplacian + 3 * count::grad + 2 * count::div +
         count::split_div + 9 * count::dss + 70) +
        3 * 135 + 15 * 2 * 5};

template <class T>
Work atmosphere_work() {
  using namespace atmosphere;
  driver::RunOptions options = defaults_of("BaroclinicWave");
  options.panel_size = scaled(16);
  options.levels = 63;
  const Communicator world = Communicator::world();
  const std::shared_ptr<Model> model = make_instance<T, Kind::tuned_sphere>(
      make_test_case(options, valid_parameters()), options, world);
  return {static_cast<Index>(model->setup().points) / world.size(), atmosphere_step,
          [=] { model->step(0, 10 / scale); }};
}

bool add_all() {
  add_benchmark<double>("step/shallow_water", shallow_water_work<double>);
  add_benchmark<float>("step/shallow_water", shallow_water_work<float>);
#ifdef PERF_DOUBLE_ATMOSPHERE
  add_benchmark<double>("step/atmosphere", atmosphere_work<double>);
#endif
  add_benchmark<float>("step/atmosphere", atmosphere_work<float>);
  return true;
}

[[maybe_unused]] const bool added = add_all();

}  // namespace
}  // namespace gnomon::perf
