// The folder that a run writes its states, diagnostics and parameters to.
#pragma once

#include <gnomon/core/communicator.hpp>
#include <gnomon/models/run_options.hpp>

#include "run_files.hpp"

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

/// Where a run begins.
struct Beginning {
  std::string state;  ///< empty for a new run
  Index step = 0;
  /// Set if that state is a checkpoint: one that is off the schedule, and has the number of the
  /// next state until that replaces it.
  std::optional<std::int64_t> checkpoint_number = {};
  /// Whether a mean was in progress, so that no file of means may end at its step.
  bool is_within_a_mean = false;
  /// Whether the run will write, to the bit, what the one that wrote that state went on to write.
  bool repeats = false;
  /// The same, of a restart from that state whose record is in the folder.
  bool repeats_a_restart = false;
};

/// All but the names of files is collective.
class OutputFolder {
 public:
  /// Creates the folder, and keeps other runs out of it. An earlier run's files are moved into a
  /// new folder inside it, so that they are neither overwritten nor mixed with this run's; but if
  /// this run begins from one of its states, what was written until then stays.
  OutputFolder(std::filesystem::path path, const Beginning& beginning, Communicator comm);
  OutputFolder(const OutputFolder&) = delete;
  OutputFolder& operator=(const OutputFolder&) = delete;
  ~OutputFolder();

  std::string path_of(const RunFile& file) const { return m_path / file.name(); }
  /// Whether it already holds the state that the run starts from.
  bool is_continued() const { return m_is_continued; }
  bool has(const RunFile& file) const;
  bool has_any(RunFile::Kind kind) const;

  /// Has `write_record` and `write_state` make the first two files of a folder. A restart from that
  /// state finds the record, whenever a kill came.
  void begin(const std::function<void(const std::string&)>& write_record,
             const std::function<void()>& write_state) const;

  /// That of the next state. A restart keeps the numbers going.
  std::int64_t next_number() const { return m_next; }
  /// Has `write` make the next state. A checkpoint does not use the number up.
  std::string add_state(bool is_checkpoint, const std::function<void(const std::string&)>& write);
  /// Removes the checkpoint, if no state has replaced it.
  void remove_checkpoint();
  /// Removes the exact twins of the states before that number, but one that a record starts from.
  void remove_twins_before(std::int64_t number) const;

 private:
  void lock();
  void find_place(const Beginning& beginning);
  bool is_later(const RunFile& file, const Beginning& beginning) const;
  void move_later_files_aside(const Beginning& beginning) const;
  void on_root(const std::function<void()>& work) const;

  std::filesystem::path m_path;
  Communicator m_comm;
  std::int64_t m_next = 0;
  bool m_is_continued = false, m_holds_checkpoint = false;
  int m_lock = -1;
};

}  // namespace gnomon::driver
