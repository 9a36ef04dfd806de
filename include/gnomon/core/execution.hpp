// The queue that kernels and copies go to, and the phases that profilers show.
#pragma once

#include <gnomon/core/kokkos.hpp>

namespace gnomon {

/// The instance that Gnomon's kernels and copies run on, in order. On a GPU that is a stream.
const ExecutionSpace& execution_space();

/// Makes Gnomon run on a caller's instance for as long as it lives. At both ends it waits for the
/// instance that it leaves, so kernels keep their order.
class ExecutionScope {
 public:
  /// Waits for the present instance, and switches Gnomon to this one.
  explicit ExecutionScope(const ExecutionSpace& instance);
  ExecutionScope(const ExecutionScope&) = delete;
  ExecutionScope& operator=(const ExecutionScope&) = delete;
  /// Waits for this instance, and switches back to the one before.
  ~ExecutionScope();

 private:
  ExecutionSpace m_instance;
  const ExecutionSpace* m_before;
};

/// Names a phase to Kokkos Tools for as long as it lives. The GPU report takes each outermost
/// region that is named "step" for a time step.
class ProfilingRegion {
 public:
  /// Opens a region of this name.
  explicit ProfilingRegion(const char* name);
  ProfilingRegion(const ProfilingRegion&) = delete;
  ProfilingRegion& operator=(const ProfilingRegion&) = delete;
  /// Closes the region.
  ~ProfilingRegion();

 private:
  bool m_is_step, m_is_pushed;
};

namespace detail {

/// Waits for all that is on the instance. The GPU report shows the `reason`.
void wait_for_device(const char* reason);

}  // namespace detail
}  // namespace gnomon
