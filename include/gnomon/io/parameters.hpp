// Numeric parameters from TOML files, in CliMA's form or as plain `name = value` lines.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace gnomon {

class Parameters {
 public:
  /// Each valid parameter is a list of the names that it goes by, the main one first.
  explicit Parameters(std::vector<std::vector<std::string>> valid);

  /// Reads a file, whose values replace those of earlier files. A table is known by its `alias`,
  /// or else by its own name, in any letter case. Throws, naming the file and the line, on anything
  /// but finite numbers under valid names; nothing is then taken from that file.
  void read(const std::string& path);

  /// Gives one, as a file would. `source` says where it came from, for messages.
  void set(const std::string& name, double value, const std::string& source);

  /// The value given under a main name, if there was one, or else `fallback`.
  double get(const std::string& name, double fallback) const;
  bool has(const std::string& name) const { return m_given.count(name) > 0; }

  /// The main names of the parameters that were given.
  std::vector<std::string> given() const;
  /// Where one was given, as "file:line".
  const std::string& source(const std::string& name) const { return m_given.at(name).source; }

 private:
  struct Given {
    double value;
    std::string source;
  };

  std::vector<std::vector<std::string>> m_valid;
  std::map<std::string, Given> m_given;
};

}  // namespace gnomon
