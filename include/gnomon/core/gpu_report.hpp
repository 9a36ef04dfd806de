// What a program's kernels would do on a GPU, counted on a CPU. Build with GNOMON_GPU_REPORT to
// have it; docs/guide/gpu_report.md says how to read it.
#pragma once

#include <gnomon/core/kokkos.hpp>
#include <string>
#include <vector>

namespace gnomon {

/// What this rank's kernels would do on a GPU, as counted on a CPU. No count is a time.
struct GpuReport {
  /// How often something happened.
  struct Count {
    ///@{
    /// The occurrences inside time steps, and outside them. A step is a ProfilingRegion named
    /// "step".
    Index in_steps = 0, outside_steps = 0;
    ///@}
  };

  /// The counts of one kernel, over all its launches.
  struct Kernel {
    /// The text of the kernel's Label.
    std::string name;
    /// How often the kernel was launched.
    Count launches = {};
    /// The most threads in one team or tile.
    int threads = 0;
    /// The most shared memory that one team has, in bytes.
    std::size_t shared_bytes = 0;
    /// The bytes of a team's scratch that is too large for shared memory, and lies in main memory.
    std::size_t slow_scratch_bytes = 0;
    ///@{
    /// The loads and stores that the kernel's threads made, and those that they would have made if
    /// each were as busy as the busiest that it waits for.
    Index accesses = 0, possible_accesses = 0;
    ///@}
    ///@{
    /// The bytes of main memory that the kernel used, and those that were fetched for it. Memory
    /// moves in sectors of 32 bytes.
    Index used_bytes = 0, fetched_bytes = 0;
    ///@}

    /// How busy the threads were: `accesses / possible_accesses`, or NaN if nothing was counted.
    double share_with_work() const;
    /// How well memory was used: `used_bytes / fetched_bytes`, or NaN if nothing was counted.
    double share_of_bytes_used() const;
  };

  /// A point at which the host waits until the GPU has nothing left to do.
  struct Wait {
    /// Why the host waited, such as "a copy to the host".
    std::string reason;
    /// The name of the last kernel that was launched before the wait.
    std::string after;
    /// How often the host waited there.
    Count count = {};
  };

  /// The number of time steps that were counted.
  Index steps = 0;
  /// The kernels, in the order of their first launches.
  std::vector<Kernel> kernels;
  /// The waits, in the order in which they first came.
  std::vector<Wait> waits;

  /// The tables that a Runtime prints as it ends.
  std::string text() const;
};

/// The counts since the start, or since the last `clear_gpu_report`. They are empty in a build
/// without GNOMON_GPU_REPORT.
GpuReport gpu_report();
/// Sets the counts of the GPU report back to none, for instance to leave out the set-up.
void clear_gpu_report();

namespace detail {

bool start_gpu_report();
void count_wait(const char* reason);

}  // namespace detail
}  // namespace gnomon
