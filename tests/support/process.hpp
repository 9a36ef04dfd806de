// Running a program as a user would.
#pragma once

#include <functional>

#include "files.hpp"

namespace gnomon::test {

struct Outcome {
  int status;  ///< 128 plus the signal's number, if one ended it
  std::string out, err;

  /// The number on the output line `name: number`. Throws if there is no such line.
  double number(const std::string& name) const;
};

struct Setting {
  std::vector<std::string> environment = {};  ///< as NAME=value
  long file_size_limit = 0;                   ///< in bytes; 0 for none
  bool on_terminal = false;                   ///< whether standard error is one
  int ranks = 0;                              ///< under mpirun, unless it is 0
  /// Called with the id of the process, once that has started.
  std::function<void(int)> meanwhile = {};
};

inline Setting on_ranks(int ranks) { return {{}, 0, false, ranks}; }

/// Waits for a condition, but not for ever.
void wait_until(const std::function<bool()>& condition);

/// Runs `command` in `folder`, with no shell.
Outcome run_in(const Folder& folder, std::vector<std::string> command, const Setting& setting = {});

/// The same for the gnomon program. `arguments` is split at spaces.
Outcome run_gnomon(const Folder& folder, const std::string& arguments, const Setting& setting = {});

}  // namespace gnomon::test
