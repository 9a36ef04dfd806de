#include "crowding.hpp"

#include <algorithm>
#include <gnomon/core/runtime.hpp>

#include "environment.hpp"

#if defined(_OPENMP) && !GNOMON_DETAIL_GPU_COMPILER
#include <omp.h>

namespace gnomon::detail {
namespace {

class Crowding {
 public:
  using Clock = LaunchTimer::Clock;

  const int threads = concurrency();
  // So many more would outnumber the cores. OpenMP ends a program whose threads cannot start, so
  // one that uses a small part of a machine gets none.
  const int sleepers = omp_get_num_procs() - threads + 2;
  const bool is_watched = threads > 1 && sleepers >= 2 && sleepers <= threads + 2 &&
                          !has_variable("OMP_WAIT_POLICY") && !has_variable("GOMP_SPINCOUNT");

  // It takes two stalls close together, so that a quiet machine's odd one changes nothing.
  void note_stall(Clock::time_point now, Clock::duration lost) {
    using namespace std::chrono_literals;
    if (now < m_rest_ends) return;
    m_lost = std::max(m_lost - (now - m_last_stall) / 4, Clock::duration{}) +
             std::min<Clock::duration>(lost, 3ms);
    m_last_stall = now;
    if (m_lost < 4ms) return;
    // Only spinning again shows whether the cores are free, so each rest is longer than the last.
    m_rest = now < m_rest_ends + m_rest ? std::min<Clock::duration>(2 * m_rest, 2s) : 125ms;
    m_rest_ends = now + m_rest;
    m_lost = {};
    // OpenMP reads its variables before any of our code runs. But its manual says that it hardly
    // spins while it has more threads than there are cores.
    add_sleeping_threads(sleepers, m_rest_ends);
  }

 private:
  Clock::time_point m_last_stall, m_rest_ends;
  Clock::duration m_lost{}, m_rest{};
};

Crowding& crowding() {
  static Crowding only;
  return only;
}

}  // namespace

LaunchTimer::LaunchTimer(Index parts)
    : m_parts(parts), m_is_timed(crowding().is_watched && omp_in_parallel() == 0) {
  if (m_is_timed) m_start = Clock::now();
}

LaunchTimer::~LaunchTimer() {
  if (!m_is_timed) return;
  const Clock::time_point now = Clock::now();
  const Index own_parts = (m_parts + crowding().threads - 1) / crowding().threads;
  const Clock::duration lost = now - m_start - 2 * own_parts * m_first_part;
  if (lost > std::chrono::microseconds(500)) crowding().note_stall(now, lost);
}

}  // namespace gnomon::detail

#else

namespace gnomon::detail {

LaunchTimer::LaunchTimer(Index parts) : m_parts(parts), m_is_timed(false) {}
LaunchTimer::~LaunchTimer() { static_cast<void>(m_parts); }

}  // namespace gnomon::detail

#endif
