// Reads a case's parameters, checks their ranges, and remembers which it has read.
#pragma once

#include <gnomon/core/communicator.hpp>
#include <gnomon/io/parameters.hpp>
#include <set>

namespace gnomon::driver {

/// A model's view of a run's parameters. Each reading function gives the value that was given, or
/// else `fallback`. It throws, naming the file and the line, if a given value is out of its range.
/// A fallback may follow from other values: a run records it as a default, and works it out again
/// when any of those changes.
class ParameterReader {
 public:
  /// Makes a reader that refers to `parameters`, which all the ranks of `comm` read together.
  explicit ParameterReader(const Parameters& parameters, Communicator comm = {});

  /// The ranks that read together.
  const Communicator& comm() const { return m_comm; }

  /// Reads a number of either sign.
  double any(const std::string& name, double fallback);
  /// Reads a number that is over 0.
  double positive(const std::string& name, double fallback);
  /// Reads a number that is 0 or more.
  double not_negative(const std::string& name, double fallback);
  /// Reads a whole number from `least` to `most`.
  int count(const std::string& name, int fallback, int least, int most);
  /// Reads a latitude in degrees, from -90 to 90.
  double latitude(const std::string& name, double fallback);

  /// Reads a parameter that is true or false.
  bool flag(const std::string& name, bool fallback) { return any(name, fallback ? 1 : 0) != 0; }
  /// Reads a text or a path.
  std::string text(const std::string& name, const std::string& fallback = "");

  /// Counts this as the value that was used, and as given, so that restarts and repeats keep it.
  void replace(const std::string& name, const std::string& value) {
    m_used.set(name, value, source(name));
  }
  /// Says that a parameter that was read has no effect, and why. That is a warning, if it was given
  /// another value than its default.
  void pass_over(const std::string& name, const std::string& reason) const;

  /// Where a parameter was given, to begin a message with.
  std::string source(const std::string& name) const;
  /// Throws, saying that the parameter must be `what`, if it was given and the condition fails.
  void require(bool holds, const std::string& name, const std::string& what) const;
  /// All the parameters that were read, defaults too. It warns of given ones that were not, unless
  /// they are among the `presets` that the model itself gives.
  const Parameters& finish(const std::string& test_case,
                           const Parameters& presets = Parameters()) const;

 private:
  bool is_given(const std::string& name) const;
  void record(const std::string& name, const std::string& value, const std::string& fallback);

  const Parameters& m_parameters;
  Parameters m_used;
  Communicator m_comm;
  /// Those with which each name was read.
  std::map<std::string, std::set<std::string>> m_fallbacks;
};

}  // namespace gnomon::driver
