#include <algorithm>
#include <gnomon/core/number_text.hpp>
#include <gnomon/io/carried.hpp>

namespace gnomon {

void Carried::add(const AnyField& field) {
  add_item({field.name(), true,
            [field](StateInfo&, WriteOptions& options) { options.restart.push_back(field); },
            [field](const StateFile& file) {
              const std::vector<std::string>& names = file.restart_names();
              const bool is_there = std::count(names.begin(), names.end(), field.name()) > 0;
              if (is_there) file.read(field);
              return is_there;
            }});
}

void Carried::add(const std::string& name, const RunningMean& mean) {
  const std::string stored = "carried " + name;
  add_item({name, true,
            [=](StateInfo& info, WriteOptions& options) { mean.save(stored, info, options); },
            [stored, shared = mean](const StateFile& file) mutable {
              const bool is_there = RunningMean::is_in(file, stored);
              if (is_there) shared.load(stored, file);
              return is_there;
            }});
}

void Carried::add_text(const std::string& name, const std::function<std::string()>& get,
                       const std::function<void(const std::string&)>& set) {
  const std::string topic = "carried " + name;
  add_item({name, false, [=](StateInfo& info, WriteOptions&) { info.notes[topic] = get(); },
            [=](const StateFile& file) {
              const std::optional<std::string> text = file.info().note(topic);
              if (text) set(*text);
              return text.has_value();
            }});
}

void Carried::add_item(Item item) {
  const auto is_namesake = [&](const Item& other) { return other.name == item.name; };
  if (item.name.empty() || item.name.find('/') != std::string::npos)
    fail("Carried: \"", item.name, "\" is no name for a file to hold. Give one with no slash.");
  if (std::any_of(m_items.begin(), m_items.end(), is_namesake))
    fail("Carried: two things are named \"", item.name, "\". Give each its own name.");
  m_items.push_back(std::move(item));
}

void Carried::save(StateInfo& info, WriteOptions& options) const {
  for (const Item& item : m_items) {
    if (!item.has_fields || options.format == FileFormat::gnomon) item.save(info, options);
  }
}

std::vector<std::string> Carried::load(const StateFile& file) const {
  std::vector<std::string> missing;
  for (const Item& item : m_items) {
    if (!item.load(file)) missing.push_back(item.name);
  }
  return missing;
}

bool Carried::has_fields() const {
  return std::any_of(m_items.begin(), m_items.end(),
                     [](const Item& item) { return item.has_fields; });
}

double Carried::number_in(const std::string& name, const std::string& text) {
  const std::optional<double> value = double_from(text);
  if (!value) refuse(name, text);
  return *value;
}

void Carried::refuse(const std::string& name, const std::string& text) {
  fail("Carried: the file has \"", text.substr(0, 60), "\" for \"", name,
       "\", which is no value of its type. If its type has changed, give it a new name.");
}

}  // namespace gnomon
