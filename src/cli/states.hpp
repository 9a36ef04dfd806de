// The states that a command is given.
#pragma once

#include <gnomon/core/error.hpp>

#include "models/driver/output_folder.hpp"

namespace gnomon::cli {

/// A file, or a folder's numbered states in their order.
inline std::vector<std::string> states_at(const std::string& path) {
  std::error_code unknown;
  if (!std::filesystem::is_directory(path, unknown)) return {path};
  const std::vector<std::filesystem::path> states = driver::states_in(path);
  if (states.empty())
    fail("\"", path,
         "\" holds no file named state_N.hdf5. Name a state, or a run's output folder.");
  return {states.begin(), states.end()};
}

}  // namespace gnomon::cli
