#include <cmath>
#include <filesystem>
#include <gnomon/core/error.hpp>
#include <gnomon/models/parameter_reader.hpp>

#include "report.hpp"

namespace gnomon::driver {
namespace {

// As `Parameters::read` gives it.
std::string plain_path(const std::string& path) {
  std::error_code unknown;
  const std::filesystem::path whole = std::filesystem::absolute(path),
                              plain = weakly_canonical(whole, unknown);
  return unknown ? whole : plain;
}

}  // namespace

ParameterReader::ParameterReader(const Parameters& parameters, Communicator comm)
    : m_parameters(parameters), m_used(parameters), m_comm(std::move(comm)) {
  for (const std::string& name : parameters.given()) m_used.erase(name);
}

bool ParameterReader::is_given(const std::string& name) const {
  return m_parameters.has(name) && !m_parameters.is_default(name);
}

void ParameterReader::record(const std::string& name, const std::string& value,
                             const std::string& fallback) {
  std::set<std::string>& fallbacks = m_fallbacks[name];
  fallbacks.insert(fallback);
  // One line could not give two readers their own defaults again.
  if (!m_parameters.has(name) && fallbacks.size() > 1) {
    m_used.erase(name);
    return;
  }
  // The record lies in another folder than the current one.
  const bool is_path = m_used.kind(name) == Parameters::Kind::path && !value.empty();
  m_used.set(name, is_path ? plain_path(value) : value, source(name));
  if (!is_given(name)) m_used.mark_default(name);
}

double ParameterReader::any(const std::string& name, double fallback) {
  const double value = m_parameters.get(name, fallback);
  // A default that overflows makes a state that is refused, with its place.
  if (!std::isfinite(value)) return value;
  m_used.set(name, value, source(name));  // refuses a parameter that is no number
  record(name, shortest_text(value), shortest_text(fallback));
  return value;
}

std::string ParameterReader::text(const std::string& name, const std::string& fallback) {
  std::string value = m_parameters.text(name, fallback);
  if (!value.empty() || m_parameters.has(name)) record(name, value, fallback);
  return value;
}

void ParameterReader::pass_over(const std::string& name, const std::string& reason) const {
  const auto read = m_fallbacks.find(name);
  if (read != m_fallbacks.end() && is_given(name) &&
      read->second.count(m_parameters.text(name)) == 0)
    warn(concatenate(source(name), ": \"", name, "\" has no effect, because ", reason, "."),
         m_comm);
}

std::string ParameterReader::source(const std::string& name) const {
  return m_parameters.has(name) ? m_parameters.source(name) : "The defaults";
}

double ParameterReader::positive(const std::string& name, double fallback) {
  require(any(name, fallback) > 0, name, "positive");
  return any(name, fallback);
}

double ParameterReader::not_negative(const std::string& name, double fallback) {
  require(any(name, fallback) >= 0, name, "0 or more");
  return any(name, fallback);
}

int ParameterReader::count(const std::string& name, int fallback, int least, int most) {
  const double value = any(name, fallback);
  require(value >= least && value <= most && value == std::floor(value), name,
          concatenate("a whole number from ", least, " to ", most));
  return static_cast<int>(value);
}

double ParameterReader::latitude(const std::string& name, double fallback) {
  require(std::abs(any(name, fallback)) <= 90, name, "from -90 to 90 degrees");
  return any(name, fallback);
}

void ParameterReader::require(bool holds, const std::string& name, const std::string& what) const {
  if (!holds && is_given(name)) {
    fail(m_parameters.source(name), ": \"", name, "\" must be ", what, ", not ",
         m_parameters.text(name), ".");
  }
}

const Parameters& ParameterReader::finish(const std::string& test_case,
                                          const Parameters& presets) const {
  for (const std::string& name : m_parameters.given()) {
    const bool is_preset =
        presets.kind(name) && presets.has(name) && presets.text(name) == m_parameters.text(name);
    if (m_used.has(name) || !is_given(name) || is_preset) continue;
    warn(concatenate(m_parameters.source(name), ": ", test_case, " does not use \"", name, "\"."),
         m_comm);
  }
  return m_used;
}

}  // namespace gnomon::driver
