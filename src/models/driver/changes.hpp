// How a restart differs from the run that wrote its state.
#pragma once

#include "run.hpp"

namespace gnomon::driver {

/// The note in which a state lists the parameters that restarts have changed.
constexpr const char* changed_parameters_note = "changed parameters";

/// Those that this restart changes, or an earlier one did. The run's parameters must still be only
/// those from its files.
std::set<std::string> parameters_changed_in(const Run& run);

class Changes {
 public:
  /// The run has its time step, and its model has read the parameters.
  explicit Changes(const Run& run);

  bool any() const { return !m_keys.empty(); }
  /// Whether the setting with that key has changed.
  bool has(const std::string& key) const { return m_keys.count(key) > 0; }
  /// Whether the model will take other steps, rather than only more of them or with other output.
  bool alter_the_steps() const;

 private:
  std::set<std::string> m_keys;
};

}  // namespace gnomon::driver
