#include "start.hpp"

#include "definition.hpp"
#include "ensemble.hpp"
#include "input_maps.hpp"
#include "record.hpp"

namespace gnomon::driver {
namespace {

std::string source_of_initial_state(const Run& run) {
  return concatenate(
      run.model.has_levels() ? "--z-top and " : "", "the parameters",
      input_file_keys(run.parameters).empty() ? "" : ", and the maps in the files that they name");
}

void restore(Model& model, const StateFile& file) {
  try {
    model.read(file);
  } catch (const SpaceMismatch& mismatch) {
    fail(mismatch.cause(), " Parameters that shape the grid cannot change in a restart.");
  }
  model.check_initial_state('"' + file.path() + '"');
}

}  // namespace

Start start(Run& run) {
  std::unique_ptr<Model> model = build_model(run.model, run.options, run.parameters, run.comm,
                                             run.restart ? &*run.restart : nullptr);
  take_in_new_parameters(run);
  // The limit, and any totals that the model keeps itself, are those of the initial state, unless
  // that is not the one that the run began with.
  const bool has_its_start = run.knows_its_start() && run.changed_parameters.empty();
  has_its_start ? model->check_initial_state(source_of_initial_state(run))
                : restore(*model, *run.restart);
  const bool adapts = model->inner_steps().has_value();
  const double limit = adapts ? HUGE_VAL : model->stability_limit();
  if (adapts && !run.options.time_step)
    run.options.time_step = run.model.defaults(run.options.test_case).time_step;
  choose_step(run, limit);
  const Timeline timeline(run.options, limit, run.restart ? run.restart->info() : StateInfo{});
  if (!run.restart) perturb_for_ensemble(*model, run.options, nullptr);
  const bool counts_from_here = !has_its_start && !model->has_budgets();
  if (has_its_start || counts_from_here) model->start_budgets();
  if (has_its_start && run.restart) restore(*model, *run.restart);
  if (run.restart) perturb_for_ensemble(*model, run.options, &*run.restart);
  model->set_changed_parameters(run.changed_parameters);
  return {std::move(model), timeline, counts_from_here};
}

}  // namespace gnomon::driver
