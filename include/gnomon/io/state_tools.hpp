// Converting, describing and comparing state files. Each runs on one process, and needs no Runtime.
#pragma once

#include <gnomon/io/state_file.hpp>

namespace gnomon {

/// Writes the named fields, or all of them, to another state file.
void convert_state(const StateFile& file, const std::string& path, const WriteOptions& options = {},
                   const std::vector<std::string>& fields = {});

/// Writes the named fields, or all of them, as CSV with a row for each point. They must be on one
/// space.
void write_table(const StateFile& file, const std::string& path,
                 const std::vector<std::string>& fields = {});

/// Prints a tree of a file's spaces and their fields, with the least, mean and greatest of each
/// component.
std::ostream& operator<<(std::ostream& out, const StateFile& file);

/// One way in which two state files differ.
struct StateDifference {
  /// What differs: a field, one of its components, or "time".
  std::string name;
  /// The largest difference over the largest magnitude. It is infinite if the two cannot be
  /// compared.
  double relative;
  /// The difference in words, with its place.
  std::string description;
};

/// Lists how two files differ, the largest difference first. Formats, precisions, frames, units and
/// notes do not count.
std::vector<StateDifference> compare_states(const StateFile& a, const StateFile& b);

}  // namespace gnomon
