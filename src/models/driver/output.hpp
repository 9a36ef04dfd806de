// The files of a run: its states, its diagnostics and its parameters. All is collective.
#pragma once

#include "changes.hpp"
#include "diagnostics_output.hpp"

namespace gnomon::driver {

class Output {
 public:
  /// Writes what is due before the first step.
  Output(const Run& run, const Timeline& timeline, const Model& model);

  /// Whether a file may be written after a step.
  bool is_due(Index step) const { return m_maps.is_due(step) || state_is_due(step); }
  /// Writes what is due after a step.
  void after(Index step);

  // One of these three follows the start, and each step.

  /// Prepares for the step after that one.
  void go_on(Index step) { m_maps.count(step); }
  /// Returns a file that holds the run as it is after that step.
  std::string stop(Index step);
  /// Removes what only a run on its way needs.
  void finish();

 private:
  bool state_is_due(Index step) const;
  bool owns_its_checkpoint() const;
  void write_state(Index step);
  void write_checkpoint(Index step);
  void write(const std::string& path, Index step, FileFormat format,
             std::optional<std::int64_t> checkpoint_number = {}) const;
  std::string write_elsewhere(Index step, const std::string& reason) const;
  void begin_folder();
  void continue_folder();
  void write_record(const std::string& path, const std::string& start) const;
  std::string state_to_repeat_from() const;

  Run m_run;  ///< with the step that was picked
  const Timeline& m_timeline;
  const Model& m_model;
  Changes m_changes;
  DiagnosticsOutput m_maps;
  Beginning m_beginning;
  std::map<std::string, std::string> m_notes;
  std::optional<OutputFolder> m_folder;
  /// The latest step that a numbered state holds exactly, and that file.
  std::pair<Index, std::string> m_exact = {-1, ""};
};

}  // namespace gnomon::driver
