// A run of any model, as its flags, its parameter files and any state to restart from describe it.
#pragma once

#include <gnomon/models/driver.hpp>

#include "default_step.hpp"

namespace gnomon::driver {

struct Run {
  /// Collective. `from_files` accepts the model's parameters and the settings.
  Run(const ModelDefinition& definition, std::string program, RunOptions typed,
      Parameters from_files, Communicator ranks);

  /// What a restart needs to go on without being told again.
  std::map<std::string, std::string> notes() const;
  /// The parameters and the settings, as a file gives them to repeat the run.
  Parameters record() const;
  /// Whether the run began, before any restarts, from the initial state of its case.
  bool knows_its_start() const {
    return !restart || (is_noted("test_case") && !is_noted("began_from"));
  }

  bool writes_files() const { return options.output_nsteps > 0 || options.diagnostics.any(); }

  static constexpr const char* plot_note = "plot";
  static constexpr const char* checkpoint_note = "checkpoint before state";

  const ModelDefinition& model;
  /// What was typed before the flags, such as "gnomon atmosphere".
  std::string command;
  RunOptions options;
  StepChoice step_choice = step_choice_of(options);
  /// Once the model has read them, it puts here those that it used.
  Parameters parameters;
  Communicator comm;
  /// Every checksum in it holds.
  std::optional<StateFile> restart;
  /// The state that was asked for. `restart` is its exact twin, if it has one.
  std::string restart_name;
  /// Those that it was given with other values than its state has. The model may not use them all.
  std::set<std::string> new_parameters;
  /// Those of the model's that this restart changes, or an earlier one did.
  std::set<std::string> changed_parameters;
  /// Whether it has the step of its state, which is then not chosen again.
  bool keeps_its_step = false;
  /// Whether it is, in all, a restart that was killed before it wrote a state.
  bool repeats_a_restart = false;
  /// Whether it ends with a picture of its last state.
  bool plots = false;

 private:
  bool is_noted(const char* topic) const {
    return restart && restart->info().notes.count(topic) > 0;
  }
  void adopt_space();
  void adopt_noted_sizes();
  void adopt_notes();
};

}  // namespace gnomon::driver
