// The quantities of a running model that were chosen by name, as maps. All is collective.
#pragma once

#include "statistics.hpp"

namespace gnomon::driver {

/// Throws if the model lacks a quantity that the options name. Levels of pressure need one that is
/// called "pressure".
void check_names(const Model& model, const DiagnosticOptions& options);

/// Its frames have no times yet.
class Diagnostics {
 public:
  /// The topic of the note with which a checkpoint lists its statistics in progress.
  static constexpr const char* in_progress_note = "means in progress";

  /// Throws if the model or its mesh cannot give what the options ask for. `grid` takes the place
  /// of the one that they describe.
  Diagnostics(const Model& model, const DiagnosticOptions& options, const Communicator& comm,
              std::optional<MapGrid> grid = {});
  Diagnostics(const Diagnostics&) = delete;
  Diagnostics& operator=(const Diagnostics&) = delete;

  MapFrame instants() const;
  /// Counts the present state in the statistics, for that long.
  void add(double seconds);
  /// Counts the last step, which was that long, in the statistics of fluxes.
  void add_step(double seconds);
  /// Of what was added since the last call.
  MapFrame statistics();

  /// Adds the statistics in progress to a checkpoint.
  void save(StateInfo& info, WriteOptions& options) const;
  /// Goes on from those in a checkpoint, if they are the same ones. Returns whether so.
  bool resume(const StateFile& file);

 private:
  void make_statistics(const DiagnosticOptions& options, const Communicator& comm);
  void add_to_statistics(double seconds, bool of_last_step);
  std::string in_progress() const;

  const Model& m_model;
  QuantityMaps m_maps;
  std::vector<Choice> m_instants;
  std::vector<std::unique_ptr<Statistic>> m_statistics;
  /// Each is there only if the levels are pressures.
  QuantityMaps::Pressure m_pressure;
  std::optional<RunningMean> m_mean_pressure;
  /// What spectra in progress were taken on.
  std::string m_places_of_spectra;
};

}  // namespace gnomon::driver
