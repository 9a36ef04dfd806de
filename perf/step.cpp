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

// Other node counts have about as many nodes in all. They and the discontinuous method are held to
// the same bytes, and their operations are not counted.
template <class T>
Work shallow_water_work(int nodes, const std::string& method) {
  const driver::ModelDefinition definition = shallow_water::definition();
  driver::RunOptions options = definition.defaults("SteadyState");
  options.panel_size = scaled(512 / nodes);
  options.poly_nodes = nodes;
  options.method = method;
  return steps_of<T>(definition, options, definition.parameters,
                     {shallow_water_step.scalars,
                      nodes == 4 && method == "cg" ? shallow_water_step.operations : 0});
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

struct Air {
  const char *name, *test_case;
  int nodes = 4;
  double mountain_height = 0, tracers = 0;
  int levels = 63;
};

// Every case is held to the bytes of the dry step.
template <class T>
Work atmosphere_work(const Air& air) {
  const driver::ModelDefinition definition = atmosphere::definition();
  driver::RunOptions options = definition.defaults(air.test_case);
  options.panel_size = scaled(64 / air.nodes);
  options.poly_nodes = air.nodes;
  options.levels = air.levels;
  Parameters parameters = definition.parameters;
  parameters.set("mountain_height", air.mountain_height, "the benchmark");
  parameters.set("tracer_count", air.tracers, "the benchmark");
  const bool is_counted =
      air.nodes == 4 && air.tracers == 0 && options.test_case == "BaroclinicWave";
  return steps_of<T>(definition, options, parameters,
                     {atmosphere_step.scalars, is_counted ? atmosphere_step.operations : 0});
}

template <class T>
bool add_all() {
  for (const int nodes : {4, 2, 3, 5, 6, 7, 8, 16}) {
    const std::string size = nodes == 4 ? "" : concatenate('_', nodes, "_nodes");
    add_benchmark<T>("step/shallow_water" + size,
                     [=] { return shallow_water_work<T>(nodes, "cg"); });
    add_benchmark<T>("step/shallow_water_dg" + size,
                     [=] { return shallow_water_work<T>(nodes, "dg"); });
  }
  const Air cases[] = {{"atmosphere", "BaroclinicWave"},
                       {"atmosphere_over_terrain", "BaroclinicWave", 4, 1000},
                       {"atmosphere_5_nodes", "BaroclinicWave", 5},
                       {"atmosphere_10_levels", "BaroclinicWave", 4, 0, 0, 10},
                       {"atmosphere_137_levels", "BaroclinicWave", 4, 0, 0, 137},
                       {"atmosphere_1_tracer", "BaroclinicWave", 4, 0, 1},
                       {"atmosphere_10_tracers", "BaroclinicWave", 4, 0, 10},
                       {"held_suarez", "HeldSuarez"},
                       {"moist_aquaplanet", "MoistAquaplanet"}};
  for (const Air& air : cases)
    add_benchmark<T>(std::string("step/") + air.name, [=] { return atmosphere_work<T>(air); });
  return true;
}

[[maybe_unused]] const bool added = add_all<double>() && add_all<float>();

}  // namespace
}  // namespace gnomon::perf
