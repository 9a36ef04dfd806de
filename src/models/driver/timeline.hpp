// The steps of a run: how long each is, and which of them write a state.
#pragma once

#include <gnomon/models/model.hpp>
#include <gnomon/models/run_options.hpp>

namespace gnomon::driver {

class Timeline {
 public:
  /// Takes the step from the options, or below `stability_limit` if they leave it open. Warns if
  /// it is past that limit. `start` is of the state that the run starts from.
  Timeline(const RunOptions& options, double stability_limit, const StateInfo& start = {});

  /// That of a restart after one of these steps, to another end.
  Timeline from(Index step, double end) const;

  double time_step() const { return m_step; }
  /// Steps are numbered through restarts. This run takes those after the first, up to the last.
  Index first_step() const { return m_first; }
  Index last_step() const { return m_last; }
  Index step_count() const { return m_last - m_first; }
  /// The last step is cut short to end on time.
  double time_after(Index step) const;
  double length_of(Index step) const;
  /// At every `nsteps`th step, unless that is 0, and at the end.
  bool is_due(Index step, Index nsteps) const;
  /// Throws, with the time and what to try, if the model has seen a fault.
  void check(const Model& model) const;

  /// What a restart needs to count time as this run does.
  std::map<std::string, std::string> notes() const;

 private:
  void count_steps();
  std::string advice() const;
  double on_schedule(Index step) const;

  double m_limit, m_step, m_start, m_end;
  Index m_first, m_last = 0;
  /// Times count whole steps from here, so that no rounding builds up.
  double m_origin_time;
  Index m_origin_step;
  const char* m_other_cures;
};

}  // namespace gnomon::driver
