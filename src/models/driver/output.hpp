// The files of a run: its states, its diagnostics and its parameters. All is collective.
#pragma once

#include "diagnostics.hpp"
#include "output_folder.hpp"
#include "run.hpp"
#include "timeline.hpp"

namespace gnomon::driver {

class Output {
 public:
  /// Writes what is due before the first step.
  Output(const Run& run, const Timeline& timeline, const Model& model);

  /// Whether a file may be written after a step.
  bool is_due(Index step) const;
  /// Writes what is due after a step. If the run `stops` there, that is all of a mean so far.
  void after(Index step, bool stops);
  /// Returns the file that holds the step's state.
  const std::string& write_state(Index step, FileFormat format);

 private:
  OutputFolder& folder();
  bool maps_are_due(Index step) const;
  bool state_is_due(Index step) const;
  bool lacks_first_instants();
  void write_parameters();
  void write_maps(Index step, bool of_means);

  Run m_run;  ///< with the step that was picked
  const Timeline& m_timeline;
  const Model& m_model;
  std::optional<Diagnostics> m_diagnostics;
  std::map<std::string, std::string> m_notes;
  std::optional<OutputFolder> m_folder;
  std::pair<Index, FileFormat> m_written = {-1, FileFormat::gnomon};
  std::string m_written_file;
  bool m_wrote_parameters = false;
  Index m_mean_start;
};

}  // namespace gnomon::driver
