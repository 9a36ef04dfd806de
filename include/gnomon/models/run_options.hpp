// What the command line and the parameter files say about a run, whatever the model.
#pragma once

#include <array>
#include <cstdint>
#include <gnomon/core/runtime.hpp>
#include <gnomon/io/state_file.hpp>
#include <gnomon/remap/remap_method.hpp>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace gnomon::driver {

/// The quantities that a run writes to NetCDF as it goes.
struct DiagnosticOptions {
  /// The quantities to write as they are at the end of each interval.
  std::vector<std::string> instants;
  std::vector<std::string> means;  ///< The quantities to write as their means over each interval.
  /// The file and line that named the instants, if any, to begin a message with.
  std::string instants_source;
  /// The file and line that named the means, if any, to begin a message with.
  std::string means_source;
  /// The steps in an interval. With 0, they are as many as between states.
  std::int64_t nsteps = 0;
  /// The cells of a map along longitude, or x. With 0, they are about as fine as the nodes.
  int columns = 0;
  /// The cells of a map along latitude, or y. With 0, they are about as fine as the nodes.
  int rows = 0;
  /// How the maps are made from the nodes' values. Spectra always take `spectral`.
  RemapMethod method = RemapMethod::spectral;
  /// The heights of the maps' levels, in metres. With no heights and no pressures, the levels are
  /// the model's own.
  std::vector<double> heights;
  std::vector<double> pressures;  ///< The pressures of the maps' levels, in Pa.

  /// The quantities whose least values in each interval go with the means.
  std::vector<std::string> minima = {};
  /// The quantities whose greatest values in each interval go with the means.
  std::vector<std::string> maxima = {};
  /// The quantities whose variances in each interval go with the means.
  std::vector<std::string> variances = {};
  /// The pairs, such as "u:temperature", whose covariances go with the means.
  std::vector<std::string> covariances = {};
  int days = 0;  ///< The days of the calendar in an interval. Unless it is 0, it replaces `nsteps`.
  /// The months of the calendar in an interval. Unless it is 0, it replaces `nsteps`.
  int months = 0;
  double start = 0;       ///< The time before which nothing is written or counted, in seconds.
  bool is_zonal = false;  ///< Whether only the means along longitude, or x, are written.

  /// Whether any quantity builds up over an interval.
  bool has_statistics() const {
    return !(means.empty() && minima.empty() && maxima.empty() && variances.empty() &&
             covariances.empty());
  }
  /// Whether there is any quantity to write.
  bool any() const { return !instants.empty() || has_statistics(); }
};

/// The case, the sizes, the times and the output of a run. Most members have a flag of their name.
struct RunOptions {
  std::string test_case;  ///< The name of the case.
  /// Whether the model is in float, as `--float-type Float32` asks.
  bool single_precision = false;
  std::int64_t panel_size = 8;  ///< The elements along each side of a panel, or along x.
  int poly_nodes = 4;           ///< The nodes along each side of an element.
  int levels = 0;               ///< The cells in each column, or 0 for a model that has none.
  double z_top = 0;             ///< The height of the lid, in metres.
  /// The step in seconds, or none to pick a stable one. A case's default also gives way to one
  /// where it is not stable.
  std::optional<double> time_step = 360;
  double time_end = 172800;            ///< The model's time at which to stop, in seconds.
  std::int64_t output_nsteps = 5;      ///< The steps between state files, or 0 for none.
  std::string output_dir = "output";   ///< The folder that the run's files go to.
  WriteOptions output = {};            ///< The format and the compression of state files.
  DiagnosticOptions diagnostics = {};  ///< What the run writes to NetCDF as it goes.
  /// Whether it starts from ClimaShallowWater.jl's states, where they depart from the papers.
  bool compat = false;
  StartMpi start_mpi = StartMpi::if_launched;  ///< When to start MPI, as `--comms` asks.
  std::string restart = {};  ///< The state or the folder to go on from. It is empty for a new run.
  /// The flags that were typed or in a file, and "testcase". A restart takes the others from its
  /// state.
  std::set<std::string> given = {};
  /// The seed with which the first state is perturbed, or 0 for none.
  std::int64_t ensemble_member = 0;
  /// The greatest share of itself by which a value is perturbed.
  double ensemble_amplitude = 1e-5;
  /// The cells along x, y and z, for a model on a rectilinear grid; else 0.
  std::array<int, 3> cells = {};
  /// "centred", "upwind" or "weno", for a model that offers that choice; else empty.
  std::string advection = {};
  /// It has no flag. The driver sets it if the time step is the user's own, in this run or in the
  /// one that it goes on from. A model that adapts its steps should then take that step as it is.
  bool is_step_typed = false;
  /// "cg" for continuous elements or "dg" for discontinuous ones, for a model that offers that
  /// choice; else empty.
  std::string method = {};

  /// Whether the `method` is that of discontinuous elements.
  bool is_discontinuous() const { return method == "dg"; }
};

/// The place of the case with that name. Throws, listing the names, if there is none.
std::size_t case_index(const std::vector<RunOptions>& cases, const std::string& name);

}  // namespace gnomon::driver
