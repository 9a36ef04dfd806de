// The folder that a run writes its numbered states to.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace gnomon::driver {

class OutputFolder {
 public:
  /// Creates the folder. An earlier run's states are moved into a new folder inside it, so that
  /// they are neither overwritten nor mixed with this run's.
  explicit OutputFolder(std::filesystem::path path);

  /// `state_000000.hdf5`, then `state_000001.hdf5`, and so on.
  std::string next_file();

 private:
  std::filesystem::path m_path;
  std::int64_t m_written = 0;
};

}  // namespace gnomon::driver
