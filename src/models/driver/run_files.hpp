// The names of the files that runs, and the tools after them, leave in an output folder.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

namespace gnomon::driver {

struct RunFile {
  /// In the order in which they are moved aside.
  enum Kind {
    state,
    picture,     ///< of the state with its number
    exact_twin,  ///< in Gnomon's format, of the state with its number, which is in ClimaCore's
    animation,
    instants,         ///< at the step with its number
    means,            ///< up to that step
    kept_checkpoint,  ///< at that step, where a restart changed the run
    step_record,      ///< the parameters of a restart from a checkpoint at that step
    state_record,     ///< those of a restart from the state with its number
    first_record
  };

  Kind kind;
  std::int64_t number = 0;

  std::string name() const;
  /// Nothing, unless the file has such a name.
  static std::optional<RunFile> named(const std::filesystem::path& file);
};

/// That of a restart from a checkpoint at that step, or else from the state with that number.
inline RunFile record_of_restart(bool is_from_checkpoint, std::int64_t step, std::int64_t state) {
  return is_from_checkpoint ? RunFile{RunFile::step_record, step}
                            : RunFile{RunFile::state_record, state};
}

/// By kind, and then by falling number.
std::vector<std::pair<RunFile, std::filesystem::path>> run_files_in(
    const std::filesystem::path& folder);

}  // namespace gnomon::driver
