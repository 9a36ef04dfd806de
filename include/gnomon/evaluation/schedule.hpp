// The two ways in which kernels divide their work, and the switch between them on a CPU.
#pragma once

#include <gnomon/core/gpu_report.hpp>

namespace gnomon {

/// How a kernel's work is shared among threads.
enum class Schedule {
  /// A thread takes whole elements, in packs.
  cpu,
  /// A thread takes one node, and a team shares scratch between barriers.
  gpu,
};

/// The schedule that kernels run on. A GPU has only its own. A CPU uses its own unless a
/// ScheduleScope says otherwise, or the build is for the GPU report.
Schedule schedule();

namespace detail {

void set_schedule(Schedule schedule);

/// Does nothing, and is defined for the library's own width alone. So code with packs of another
/// width, whose inline functions would be mixed up with the library's, does not link.
template <int Bytes>
void library_built_with_GNOMON_PACK_BYTES();

#ifdef GNOMON_GPU_REPORT
inline const bool counts_from_the_start = (set_schedule(Schedule::gpu), start_gpu_report());
#endif

}  // namespace detail

#if defined(GNOMON_STRICT)
/// Selects a schedule for as long as it lives. It exists in strict mode only.
class ScheduleScope {
 public:
  /// Switches kernels to the chosen schedule.
  explicit ScheduleScope(Schedule chosen) : m_before(schedule()) { detail::set_schedule(chosen); }
  ScheduleScope(const ScheduleScope&) = delete;
  ScheduleScope& operator=(const ScheduleScope&) = delete;
  /// Switches back to the schedule before.
  ~ScheduleScope() { detail::set_schedule(m_before); }

 private:
  Schedule m_before;
};
#endif

}  // namespace gnomon
