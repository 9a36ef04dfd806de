// States for ParaView and other readers of VTK. Each function runs on one process.
#pragma once

#include <gnomon/io/state_file.hpp>

namespace gnomon {

/// What `write_vtk` writes, and how.
struct VtkOptions {
  /// The names of the fields to write. If there are none, all are written.
  std::vector<std::string> fields = {};
  /// Heights are multiplied by this, so that a thin atmosphere can be seen.
  double exaggeration = 1;
};

/// Writes the collection `path`, which should end in .pvd, and a folder of grids beside it: one for
/// each of these state files and each of their spaces. The collection appears last.
void write_vtk(const std::vector<std::string>& states, const std::string& path,
               const VtkOptions& options = {});

}  // namespace gnomon
