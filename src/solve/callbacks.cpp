#include <cmath>
#include <gnomon/core/error.hpp>
#include <gnomon/solve/callbacks.hpp>

namespace gnomon {
namespace {

// A time that misses a multiple only by rounding has reached it.
double intervals_reached(double time, double interval) {
  const double count = time / interval;
  return std::floor(count + 1e-12 * std::max(std::abs(count), 1.0));
}

}  // namespace

void Callbacks::every_steps(Index count, Action action) {
  if (count < 1) fail("every_steps: the count must be 1 or more, not ", count, ".");
  m_entries.push_back({count, 0, std::move(action)});
}

void Callbacks::every_interval(double interval, Action action) {
  if (!(interval > 0)) fail("every_interval: the interval must be positive, not ", interval, ".");
  m_entries.push_back({0, interval, std::move(action)});
}

void Callbacks::run(Index step, double start, double end) const {
  for (const Entry& entry : m_entries) {
    const bool is_due = entry.steps > 0 ? step % entry.steps == 0
                                        : intervals_reached(end, entry.interval) >
                                              intervals_reached(start, entry.interval);
    if (is_due) entry.action(step, end);
  }
}

}  // namespace gnomon
