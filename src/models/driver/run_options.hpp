// What the command line says about a run, whatever the model.
#pragma once

#include <cstdint>
#include <gnomon/core/runtime.hpp>
#include <gnomon/io/state_file.hpp>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace gnomon::driver {

struct RunOptions {
  std::string test_case;
  bool single_precision = false;
  std::int64_t panel_size = 8;
  int poly_nodes = 4;
  int levels = 0;  ///< 0 for a model that has none
  double z_top = 0;
  std::optional<double> time_step = 360;  ///< none: pick a stable one
  double time_end = 172800;
  std::int64_t output_nsteps = 5;
  std::string output_dir = "output";
  WriteOptions output;
  std::vector<std::string> parameter_files;
  bool compat = false;
  StartMpi start_mpi = StartMpi::if_launched;
  std::string restart;  ///< a file or a folder; empty for a new run
  /// The flags that were typed, and "testcase". A restart takes the others from its file.
  std::set<std::string> given;
};

}  // namespace gnomon::driver
