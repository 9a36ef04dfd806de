// Threads that share their cores with other work.
//
// A thread of GCC's OpenMP spins for milliseconds while it waits for the others. If one of those
// needs its core, every kernel takes a whole slice of the scheduler's time.
#pragma once

#include <chrono>
#include <gnomon/core/kokkos.hpp>

namespace gnomon::detail {

/// Times a launch of `parts` on the host. If launches keep taking far longer than their work,
/// waiting threads sleep for a while and do not spin. `OMP_WAIT_POLICY` turns this off.
class LaunchTimer {
 public:
  using Clock = std::chrono::steady_clock;

  explicit LaunchTimer(Index parts);
  LaunchTimer(const LaunchTimer&) = delete;
  LaunchTimer& operator=(const LaunchTimer&) = delete;
  ~LaunchTimer();

  /// The first part is the launching thread's own, and stands for them all.
  template <class F>
  void run(Index part, const F& work) const {
    if (part != 0 || !m_is_timed) return work();
    const Clock::time_point start = Clock::now();
    work();
    m_first_part = Clock::now() - start;
  }

 private:
  Index m_parts;
  bool m_is_timed;
  Clock::time_point m_start;
  mutable Clock::duration m_first_part{};
};

/// Gives OpenMP a further team of so many threads, which sleep until then. It returns at once.
void add_sleeping_threads(int count, LaunchTimer::Clock::time_point end);

}  // namespace gnomon::detail
