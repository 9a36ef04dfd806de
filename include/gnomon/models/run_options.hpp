// What the command line and the parameter files say about a run, whatever the model.
#pragma once

#include <array>
#include <cstdint>
#include <gnomon/core/runtime.hpp>
#include <gnomon/io/state_file.hpp>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace gnomon::driver {

/// The quantities that a run writes to NetCDF as it goes.
struct DiagnosticOptions {
  std::vector<std::string> instants, means;
  std::string instants_source, means_source;  ///< to begin a message with, if from a file
  std::int64_t nsteps = 0;                    ///< 0: as often as the states
  int columns = 0, rows = 0;                  ///< 0: about as fine as the nodes
  bool conserves = false;
  std::vector<double> heights, pressures;  ///< neither: the model's own levels

  /// They are written with the means. A covariance is of two names, as in "u:temperature".
  std::vector<std::string> minima = {}, maxima = {}, variances = {}, covariances = {};
  int days = 0, months = 0;  ///< either takes the place of `nsteps`
  double start = 0;          ///< the time before which nothing is written or counted
  bool is_zonal = false;     ///< `--diagnostics-zonal`

  /// Whether any builds up over an interval.
  bool has_statistics() const {
    return !(means.empty() && minima.empty() && maxima.empty() && variances.empty() &&
             covariances.empty());
  }
  bool any() const { return !instants.empty() || has_statistics(); }
};

/// The case, the sizes, the times and the output of a run. Each member has a flag of its name.
struct RunOptions {
  std::string test_case;
  bool single_precision = false;  ///< `--float-type Float32`
  std::int64_t panel_size = 8;
  int poly_nodes = 4;
  int levels = 0;  ///< 0 for a model that has none
  double z_top = 0;
  /// None: pick a stable one. A case's default also gives way to one where it is not stable.
  std::optional<double> time_step = 360;
  double time_end = 172800;
  std::int64_t output_nsteps = 5;
  std::string output_dir = "output";
  WriteOptions output = {};
  DiagnosticOptions diagnostics = {};
  bool compat = false;
  StartMpi start_mpi = StartMpi::if_launched;
  std::string restart = {};  ///< a file or a folder; empty for a new run
  /// The flags that were typed or in a file, and "testcase". A restart takes the others from its
  /// state.
  std::set<std::string> given = {};
  /// Unless it is 0, the seed with which the state is perturbed, by up to that share of itself.
  std::int64_t ensemble_member = 0;
  double ensemble_amplitude = 1e-5;
  /// Along x, y and z, for a model on a rectilinear grid; else 0.
  std::array<int, 3> cells = {};
  /// "centred", "upwind" or "weno", for a model that offers that choice; else empty.
  std::string advection = {};
  /// It has no flag. The driver sets it if the time step is the user's own, in this run or in the
  /// one that it goes on from. A model that adapts its steps should then take that step as it is.
  bool is_step_typed = false;
  /// "cg" for continuous elements or "dg" for discontinuous ones, for a model that offers that
  /// choice; else empty.
  std::string method = {};
};

/// The place of the case with that name. Throws, listing the names, if there is none.
std::size_t case_index(const std::vector<RunOptions>& cases, const std::string& name);

}  // namespace gnomon::driver
