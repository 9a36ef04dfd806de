#include "timeline.hpp"

#include <cmath>
#include <gnomon/core/error.hpp>

#include "report.hpp"

namespace gnomon::driver {
namespace {

// Rounds down to that many significant digits.
double round_down(double value, int digits) {
  const double exponent = std::floor(std::log10(value)) + 1 - digits;
  const double scale = std::pow(10.0, std::abs(exponent));
  return exponent < 0 ? std::floor(value * scale) / scale : std::floor(value / scale) * scale;
}

// The limit holds for the initial state. The margin is for winds and waves that grow from it.
double safe_step(double limit) { return round_down(0.8 * limit, 2); }

}  // namespace

Timeline::Timeline(const RunOptions& options, double stability_limit)
    : m_limit(stability_limit),
      m_step(options.time_step.value_or(safe_step(stability_limit))),
      m_end(options.time_end),
      m_output_nsteps(options.output_nsteps) {
  // An end that misses a whole number of steps only by rounding takes no extra step.
  const double count = std::ceil(m_end / m_step * (1 - 1e-14));
  if (!(count < 1e13)) {
    fail("Reaching ", shortest(m_end), " s in steps of ", shortest(m_step), " s would take ",
         shortest(count), " steps. Check --time-end and --time-step.");
  }
  m_count = static_cast<std::int64_t>(count);
  if (m_count > 0 && m_step > m_limit) {
    warn(concatenate("the time step of ", shortest(m_step),
                     " s is past the stability limit of about ", shortest(round_down(m_limit, 3)),
                     " s, so the run is likely to fail. ", advice()));
  }
}

double Timeline::time_after(std::int64_t step) const {
  return step == m_count ? m_end : static_cast<double>(step) * m_step;
}

double Timeline::length_of(std::int64_t step) const {
  return step == m_count ? m_end - time_after(step - 1) : m_step;
}

bool Timeline::writes_after(std::int64_t step) const {
  return m_output_nsteps > 0 && (step % m_output_nsteps == 0 || step == m_count);
}

std::string Timeline::advice() const {
  if (m_step <= safe_step(m_limit)) return "Try a shorter --time-step, or more hyperdiffusion.";
  return concatenate("A stable step is ", shortest(safe_step(m_limit)), " s: use --time-step ",
                     shortest(safe_step(m_limit)), ", or --time-step auto.");
}

}  // namespace gnomon::driver
