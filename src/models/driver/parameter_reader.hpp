// Reads a case's parameters, checks their ranges, and remembers which it has read.
#pragma once

#include <gnomon/io/parameters.hpp>

namespace gnomon::driver {

class ParameterReader {
 public:
  explicit ParameterReader(const Parameters& parameters);

  double any(const std::string& name, double fallback);
  double positive(const std::string& name, double fallback);
  double not_negative(const std::string& name, double fallback);
  int count(const std::string& name, int fallback, int least, int most);
  /// In degrees.
  double latitude(const std::string& name, double fallback);

  bool flag(const std::string& name, bool fallback) { return any(name, fallback ? 1 : 0) != 0; }
  /// Or a path.
  std::string text(const std::string& name, const std::string& fallback = "");

  /// Counts this as the value that was used.
  void replace(const std::string& name, const std::string& value) {
    m_used.set(name, value, source(name));
  }

  /// Where one was given, to begin a message with.
  std::string source(const std::string& name) const;
  /// Only a given value can be at fault.
  void require(bool holds, const std::string& name, const std::string& what) const;
  /// All that were read, defaults too. Warns of given ones that were not.
  const Parameters& finish(const std::string& test_case) const;

 private:
  const Parameters& m_parameters;
  Parameters m_used;
};

}  // namespace gnomon::driver
