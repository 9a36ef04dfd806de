// Parameters from TOML files, in CliMA's form or as plain `name = value` lines.
#pragma once

#include <map>
#include <string>
#include <variant>
#include <vector>

namespace gnomon {

class Parameters {
 public:
  enum class Kind {
    number,
    flag,  ///< true or false, which are the numbers 1 and 0
    text,
    path,   ///< a text, made absolute from the folder of the file that gives it
    words,  ///< a number, a text, or an array of them, which becomes one text with commas
  };

  /// Each valid parameter is a list of the names that it goes by, the main one first. These are
  /// numbers.
  explicit Parameters(const std::vector<std::vector<std::string>>& valid = {});
  /// Makes one more valid.
  void allow(std::vector<std::string> names, Kind kind);

  /// Reads a file, whose values replace those of earlier files. A table is known by its `alias`,
  /// or else by its own name, in any letter case. Throws, naming the file, the line and the key, on
  /// an unknown name or a value of another kind; nothing is then taken from that file.
  void read(const std::string& path);
  /// Writes the given ones as a file that reads back the same, under a line of `comment`. The file
  /// appears whole or not at all.
  void write(const std::string& path, const std::string& comment = "") const;

  // Each gives one, as a file would. `source` says where it came from, for messages.
  void set(const std::string& name, double value, const std::string& source);
  /// Any kind can be given as its `text`.
  void set(const std::string& name, const std::string& value, const std::string& source);
  void erase(const std::string& name);

  /// The number or flag that was given, if there was one, or else `fallback`.
  double get(const std::string& name, double fallback) const;
  /// The same for any kind. A number has all its digits, and a flag is "true" or "false".
  std::string text(const std::string& name, const std::string& fallback = "") const;
  bool has(const std::string& name) const;

  /// The main names of the parameters that were given.
  std::vector<std::string> given() const;
  /// Where one was given, as "file:line".
  const std::string& source(const std::string& name) const;

 private:
  struct Valid {
    std::vector<std::string> names;
    Kind kind;
  };
  struct Given {
    std::variant<double, std::string> value;
    std::string source;
  };

  /// By the first of the spellings that is valid.
  const Valid& resolve(const std::vector<std::string>& spellings, const std::string& source) const;
  const Given* find(const std::string& name) const;

  std::vector<Valid> m_valid;
  std::map<std::string, Given> m_given;
};

}  // namespace gnomon
