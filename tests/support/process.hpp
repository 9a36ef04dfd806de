// Running a program as a user would.
#pragma once

#include <functional>

#include "files.hpp"

namespace gnomon::test {

/// How a program ended, and what it wrote to standard output and standard error.
struct Outcome {
  int status;  ///< 128 plus the signal's number, if one ended it
  std::string out, err;

  /// The number on the output line `name: number`. Throws if there is no such line.
  double number(const std::string& name) const;
};

/// The circumstances in which a program runs.
struct Setting {
  std::vector<std::string> environment = {};  ///< as NAME=value
  long file_size_limit = 0;                   ///< in bytes; 0 for none
  bool on_terminal = false;                   ///< whether standard error is one
  int ranks = 0;                              ///< under mpirun, unless it is 0
  /// Called with the id of the process, once that has started.
  std::function<void(int)> meanwhile = {};
};

inline Setting on_ranks(int ranks) { return {{}, 0, false, ranks}; }

/// Under mpirun where the build has MPI, and as one process where it has not.
inline Setting on_ranks_or_alone([[maybe_unused]] int ranks) {
#ifdef GNOMON_HAS_MPI
  return on_ranks(ranks);
#else
  return {};
#endif
}

/// Waits for a condition, but not for ever.
void wait_until(const std::function<bool()>& condition);

/// Runs `command` in `folder`, with no shell.
Outcome run_in(const Folder& folder, std::vector<std::string> command, const Setting& setting = {});

/// Whether a program is on the PATH.
inline bool is_installed(const std::string& program) {
  return run_in(Folder(), {"which", program}).status == 0;
}

/// `run_in` for the gnomon program. `arguments` is split at spaces.
Outcome run_gnomon(const Folder& folder, const std::string& arguments, const Setting& setting = {});

}  // namespace gnomon::test
