#include "progress.hpp"

#include <unistd.h>

#include <cinttypes>
#include <cmath>
#include <cstdio>
#include <gnomon/core/communicator.hpp>

namespace gnomon::driver {
namespace {

constexpr const char* clear_line = "\r\033[K";

}  // namespace

Progress::Progress(std::int64_t step_count)
    : m_step_count(step_count),
      m_on_terminal(Communicator::world().is_root() && isatty(STDERR_FILENO) != 0) {}

Progress::~Progress() {
  if (m_on_terminal) std::fputs(clear_line, stderr);
}

void Progress::show(std::int64_t step) {
  const Clock::time_point now = Clock::now();
  if (!m_on_terminal || now < m_next_update) return;
  m_next_update = now + std::chrono::milliseconds(200);
  const double done = static_cast<double>(step) / static_cast<double>(m_step_count);
  const long left =
      std::lround(std::chrono::duration<double>(now - m_start).count() * (1 - done) / done);
  std::fprintf(stderr, "%sstep %" PRId64 " of %" PRId64 " (%.0f%%), %ld:%02ld:%02ld left",
               clear_line, step, m_step_count, 100 * done, left / 3600, left / 60 % 60, left % 60);
}

}  // namespace gnomon::driver
