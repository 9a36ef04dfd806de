// The folder that a run writes its states, diagnostics and parameters to.
#pragma once

#include <cstdint>
#include <filesystem>
#include <gnomon/core/communicator.hpp>
#include <gnomon/models/run_options.hpp>
#include <optional>
#include <vector>

namespace gnomon::driver {

/// The N of `state_N.hdf5`.
std::optional<std::int64_t> state_number(const std::filesystem::path& file);
/// By their numbers, rising.
std::vector<std::filesystem::path> states_in(const std::filesystem::path& folder);
/// A file; or a folder's numbered states in their order, of which there must be one.
std::vector<std::string> states_at(const std::string& path);

/// A restart from a folder goes on in it, unless another is named.
std::string output_folder_of(const RunOptions& typed);

/// Whether a run into the folder would take the file for an earlier run's, and move it.
bool is_output_in(const std::filesystem::path& folder, const std::filesystem::path& file);

/// Without creating it.
bool could_be_written(const std::filesystem::path& folder);

class OutputFolder {
 public:
  /// Collective. Creates the folder, and keeps other runs out of it. An earlier run's files are
  /// moved into a new folder inside it, so that they are neither overwritten nor mixed with this
  /// run's; but if this run `continues` one of its states, at `step`, what was written until then
  /// stays.
  OutputFolder(std::filesystem::path path, const std::string& continues, Index step,
               const Communicator& comm);
  OutputFolder(const OutputFolder&) = delete;
  OutputFolder& operator=(const OutputFolder&) = delete;
  ~OutputFolder();

  /// `state_000000.hdf5`, then `state_000001.hdf5`, and so on. A restart keeps the numbers going.
  std::string next_file();
  std::string diagnostics_file(Index step, bool of_means) const;
  /// A run that goes on in the folder has one of its own, under the number of the state it starts
  /// from.
  const std::string& parameters_file() const { return m_parameters_file; }
  /// Whether it already holds the state that the run starts from.
  bool is_continued() const { return m_is_continued; }

 private:
  void prepare(const std::string& continues, Index step);

  std::filesystem::path m_path;
  std::string m_parameters_file;
  std::int64_t m_next = 0;
  bool m_is_continued = false;
  int m_lock = -1;
};

}  // namespace gnomon::driver
