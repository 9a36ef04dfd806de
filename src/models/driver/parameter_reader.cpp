#include <cmath>
#include <gnomon/core/error.hpp>
#include <gnomon/models/parameter_reader.hpp>

#include "report.hpp"

namespace gnomon::driver {

ParameterReader::ParameterReader(const Parameters& parameters, Communicator comm)
    : m_parameters(parameters), m_used(parameters), m_comm(std::move(comm)) {
  for (const std::string& name : parameters.given()) m_used.erase(name);
}

double ParameterReader::any(const std::string& name, double fallback) {
  const double value = m_parameters.get(name, fallback);
  // A default that overflows makes a state that is refused, with its place.
  if (std::isfinite(value)) m_used.set(name, value, source(name));
  return value;
}

std::string ParameterReader::text(const std::string& name, const std::string& fallback) {
  std::string value = m_parameters.text(name, fallback);
  if (!value.empty() || m_parameters.has(name)) m_used.set(name, value, source(name));
  return value;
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
  if (!holds && m_parameters.has(name)) {
    fail(m_parameters.source(name), ": \"", name, "\" must be ", what, ", not ",
         m_parameters.text(name), ".");
  }
}

const Parameters& ParameterReader::finish(const std::string& test_case) const {
  for (const std::string& name : m_parameters.given()) {
    if (m_used.has(name)) continue;
    warn(concatenate(m_parameters.source(name), ": ", test_case, " does not use \"", name, "\"."),
         m_comm);
  }
  return m_used;
}

}  // namespace gnomon::driver
