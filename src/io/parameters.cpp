#include <algorithm>
#include <gnomon/core/names.hpp>
#include <gnomon/io/parameters.hpp>

#include "parameter_value.hpp"

namespace gnomon {

Parameters::Parameters(const std::vector<std::vector<std::string>>& valid) {
  for (const std::vector<std::string>& names : valid) allow(names, Kind::number);
}

void Parameters::allow(std::vector<std::string> names, Kind kind) {
  if (names.empty()) fail("Parameters: each needs at least one name.");
  Valid* same = nullptr;
  for (Valid& valid : m_valid) {
    const auto shared =
        std::find_first_of(names.begin(), names.end(), valid.names.begin(), valid.names.end());
    if (shared == names.end()) continue;
    if (shared != names.begin() || valid.kind != kind)
      fail("Parameters: \"", *shared, "\" already names a parameter. Choose another name.");
    same = &valid;
  }
  if (same == nullptr) {
    m_valid.push_back({std::move(names), kind});
    return;
  }
  for (const std::string& name : names) {
    if (std::count(same->names.begin(), same->names.end(), name) == 0) same->names.push_back(name);
  }
}

// Names that differ only in their letter case, such as T and t, must be spelled exactly.
const Parameters::Valid* Parameters::lookup(const std::string& name) const {
  const Valid* alike = nullptr;
  int count = 0;
  for (const Valid& valid : m_valid) {
    if (!is_among(name, valid.names)) continue;
    if (std::count(valid.names.begin(), valid.names.end(), name) > 0) return &valid;
    alike = &valid;
    ++count;
  }
  return count == 1 ? alike : nullptr;
}

const Parameters::Valid& Parameters::resolve(const std::string& name,
                                             const std::string& source) const {
  if (const Valid* const valid = lookup(name)) return *valid;
  std::vector<std::string> all;
  for (const Valid& valid : m_valid) all.insert(all.end(), valid.names.begin(), valid.names.end());
  fail(source, ": unknown parameter \"", name.substr(0, 200), "\". ", suggest_name(name, all));
}

std::optional<Parameters::Kind> Parameters::kind(const std::string& name) const {
  const Valid* const valid = lookup(name);
  return valid == nullptr ? std::nullopt : std::optional(valid->kind);
}

const Parameters::Given* Parameters::find(const std::string& name) const {
  const auto given = m_given.find(resolve(name, "Parameters").names.front());
  return given == m_given.end() ? nullptr : &given->second;
}

const Parameters::Given& Parameters::at(const std::string& name) const {
  const Given* const given = find(name);
  if (given == nullptr) fail("Parameters: \"", name, "\" was not given. Ask has() first.");
  return *given;
}

void Parameters::set(const std::string& name, double value, const std::string& source) {
  const Valid& valid = resolve(name, source);
  m_given.insert_or_assign(
      valid.names.front(),
      Given{detail::ParameterCheck{name, valid.kind, source}.number(value), source});
}

void Parameters::set(const std::string& name, const std::string& value, const std::string& source) {
  const Valid& valid = resolve(name, source);
  m_given.insert_or_assign(
      valid.names.front(),
      Given{detail::ParameterCheck{name, valid.kind, source}.text(value), source});
}

void Parameters::erase(const std::string& name) {
  m_given.erase(resolve(name, "Parameters").names.front());
}

void Parameters::annotate(const std::string& name, const std::string& remark) {
  Given given = at(name);
  given.remark = remark;
  m_given[resolve(name, "Parameters").names.front()] = given;
}

void Parameters::mark_default(const std::string& name) {
  Given given = at(name);
  given.is_default = true;
  m_given[resolve(name, "Parameters").names.front()] = given;
}

bool Parameters::is_default(const std::string& name) const {
  return has(name) && at(name).is_default;
}

void Parameters::erase_defaults() {
  for (auto one = m_given.begin(); one != m_given.end();)
    one = one->second.is_default ? m_given.erase(one) : std::next(one);
}

bool Parameters::has(const std::string& name) const { return find(name) != nullptr; }

double Parameters::get(const std::string& name, double fallback) const {
  const Given* const given = find(name);
  if (given == nullptr) return fallback;
  if (const auto* number = std::get_if<double>(&given->value)) return *number;
  const std::optional<double> word = number_from(std::get<std::string>(given->value));
  if (word && kind(name) == Kind::words) return *word;
  fail(given->source, ": the value of \"", name, "\" must be a number, not a text.");
}

std::string Parameters::text(const std::string& name, const std::string& fallback) const {
  const Given* const given = find(name);
  return given == nullptr ? fallback
                          : detail::text_of(given->value, resolve(name, "Parameters").kind);
}

std::vector<std::string> Parameters::given() const {
  std::vector<std::string> names;
  for (const auto& given : m_given) names.push_back(given.first);
  return names;
}

const std::string& Parameters::source(const std::string& name) const { return at(name).source; }

}  // namespace gnomon
