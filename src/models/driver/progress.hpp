// A line on the terminal that shows how far a run is, and the time left.
#pragma once

#include <chrono>
#include <cstdint>

namespace gnomon::driver {

/// Silent unless standard error is a terminal. It clears its line when it is destroyed.
class Progress {
 public:
  explicit Progress(std::int64_t step_count);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void show(std::int64_t step);

 private:
  using Clock = std::chrono::steady_clock;
  std::int64_t m_step_count;
  bool m_on_terminal;
  Clock::time_point m_start = Clock::now(), m_next_update = m_start;
};

}  // namespace gnomon::driver
