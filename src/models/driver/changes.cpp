#include "changes.hpp"

#include <algorithm>
#include <sstream>

#include "settings.hpp"

namespace gnomon::driver {

std::set<std::string> parameters_changed_in(const Run& run) {
  const auto& notes = run.restart->info().notes;
  std::set<std::string> names;
  if (notes.count("test_case") == 0) return names;
  if (const auto note = notes.find(changed_parameters_note); note != notes.end()) {
    std::istringstream list(note->second);
    for (std::string name; std::getline(list >> std::ws, name, ',');) names.insert(name);
  }
  const Parameters& given = run.parameters;
  for (const std::string& name : given.given()) {
    const auto note = notes.find("parameter " + name);
    if (!given.is_default(name) && (note == notes.end() || note->second != given.text(name)))
      names.insert(name);
  }
  return names;
}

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
  return has("time_step") || has("float_type") ||
         std::any_of(m_keys.begin(), m_keys.end(), is_parameter);
}

}  // namespace gnomon::driver
