// The steps of a run: how long each is, and which of them write a state.
#pragma once

#include <cstdint>

#include "run_options.hpp"

namespace gnomon::driver {

class Timeline {
 public:
  /// Takes the step from the options, or below `stability_limit` if they leave it open. Warns if
  /// it is past that limit.
  Timeline(const RunOptions& options, double stability_limit);

  double time_step() const { return m_step; }
  std::int64_t step_count() const { return m_count; }
  /// The time after `step` steps. The last step is cut short to end on time.
  double time_after(std::int64_t step) const;
  double length_of(std::int64_t step) const;
  /// At the start, at every `output_nsteps`th step, and at the end.
  bool writes_after(std::int64_t step) const;
  /// What to try when the state has turned non-finite.
  std::string advice() const;

 private:
  double m_limit, m_step, m_end;
  std::int64_t m_count, m_output_nsteps;
};

}  // namespace gnomon::driver
