// One step of each model.
#include <gnomon/models/atmosphere.hpp>
#include <gnomon/models/shallow_water.hpp>

#include "measure.hpp"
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
Work steps_of(const driver::ModelDefinition& definition, driver::RunOptions options,
              const Parameters& parameters, const Needs& needs) {
  options.single_precision = std::is_same_v<T, float>;
  const std::shared_ptr<Model> model = make_model(definition, options, parameters);
  const double dt = model->stability_limit() / 2;
  return {model->state().front().total_node_count() / Communicator::world().size(), needs,
          [=] { model->step(0, dt); }};
}

template <class T>
Work shallow_water_work() {
  const driver::ModelDefinition definition = shallow_water::definition();
  driver::RunOptions options = definition.defaults("SteadyState");
  options.panel_size = scaled(128);
  return steps_of<T>(definition, options, definition.parameters, shallow_water_step);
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

template <class T, int MountainHeight = 0>
Work atmosphere_work() {
  const driver::ModelDefinition definition = atmosphere::definition();
  driver::RunOptions options = definition.defaults("BaroclinicWave");
  options.panel_size = scaled(16);
  options.levels = 63;
  Parameters parameters = definition.parameters;
  parameters.set("mountain_height", MountainHeight, "the benchmark");
  return steps_of<T>(definition, options, parameters, atmosphere_step);
}

bool add_all() {
  add_benchmark<double>("step/shallow_water", shallow_water_work<double>);
  add_benchmark<float>("step/shallow_water", shallow_water_work<float>);
  add_benchmark<double>("step/atmosphere", atmosphere_work<double>);
  add_benchmark<float>("step/atmosphere", atmosphere_work<float>);
  add_benchmark<double>("step/atmosphere_over_terrain", atmosphere_work<double, 1000>);
  add_benchmark<float>("step/atmosphere_over_terrain", atmosphere_work<float, 1000>);
  return true;
}

[[maybe_unused]] const bool added = add_all();

}  // namespace
}  // namespace gnomon::perf
