// Reads a case's parameters, checks their ranges, and remembers which it has read.
#pragma once

#include <gnomon/io/parameters.hpp>
#include <set>

namespace gnomon::driver {

class ParameterReader {
 public:
  explicit ParameterReader(const Parameters& parameters) : m_parameters(parameters) {}

  double any(const std::string& name, double fallback);
  double positive(const std::string& name, double fallback);
  double not_negative(const std::string& name, double fallback);
  int count(const std::string& name, int fallback, int least, int most);
  /// In degrees.
  double latitude(const std::string& name, double fallback);

  /// Only a given value can be at fault.
  void require(bool holds, const std::string& name, const std::string& what) const;
  void warn_of_unused(const std::string& test_case) const;

 private:
  const Parameters& m_parameters;
  std::set<std::string> m_used;
};

}  // namespace gnomon::driver
