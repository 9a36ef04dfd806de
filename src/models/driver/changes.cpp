#include "changes.hpp"

#include <algorithm>

#include "settings.hpp"

namespace gnomon::driver {

Changes::Changes(const Run& run) {
  if (!run.restart) return;
  const std::map<std::string, std::string>&before = run.restart->info().notes, now = run.notes();
  for (const auto& [key, text] : now) {
    if (before.count(key) == 0 || before.at(key) != text) m_keys.insert(key);
  }
  for (const Setting& setting : settings_of(run.model)) {
    if (before.count(setting.key) > now.count(setting.key)) m_keys.insert(setting.key);
  }
  if (run.options.single_precision != run.restart->is_single_precision())
    m_keys.insert("float_type");
}

bool Changes::alter_the_steps() const {
  const auto is_parameter = [](const std::string& key) { return key.rfind("parameter ", 0) == 0; };
  return has("time_step") || has("float_type") || has("ensemble_member") || has("advection") ||
         std::any_of(m_keys.begin(), m_keys.end(), is_parameter);
}

}  // namespace gnomon::driver
