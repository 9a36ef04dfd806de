// How a restart differs from the run that wrote its state.
#pragma once

#include "run.hpp"

namespace gnomon::driver {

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
