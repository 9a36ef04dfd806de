// Parameters from TOML files, in CliMA's form or as plain `name = value` lines.
#pragma once

#include <gnomon/core/communicator.hpp>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace gnomon {

/// A set of named parameters, read from TOML files or set by a program. It knows which names are
/// valid, and where each value came from.
class Parameters {
 public:
  /// The kind of value that a parameter takes.
  enum class Kind {
    number,  ///< It is a real number.
    flag,    ///< It is true or false, which are the numbers 1 and 0.
    text,    ///< It is any text.
    path,    ///< It is a text, made absolute from the folder of the file that gives it.
    words,   ///< It is a number, a text, or an array of them, which becomes one text with commas.
  };

  /// A set in which these numbers are valid, and none is given yet. Each is a list of the names
  /// that it goes by, the main one first.
  explicit Parameters(const std::vector<std::vector<std::string>>& valid = {});
  /// Makes one more parameter valid, or gives a valid one more names. Throws if a name is
  /// another's.
  void allow(std::vector<std::string> names, Kind kind);
  /// The kind of a parameter, or nothing if none has that name.
  std::optional<Kind> kind(const std::string& name) const;

  /// Reads a file, whose values replace those of earlier files. A table is known by its `alias`,
  /// or else by its own name, in any letter case. Throws, naming the file, the line and the key, on
  /// an unknown name or a value of another kind; nothing is then taken from that file. It is
  /// collective, and only the root opens the file, so that may be a pipe.
  void read(const std::string& path, const Communicator& comm = {});
  /// Writes the given parameters as a file that reads back the same, under a line of `comment`. The
  /// file appears whole or not at all.
  void write(const std::string& path, const std::string& comment = "") const;

  /// Gives a parameter a number, as a file would. `source` says where it came from, for messages.
  void set(const std::string& name, double value, const std::string& source);
  /// Gives a parameter of any kind a value, in the form that `text` returns.
  void set(const std::string& name, const std::string& value, const std::string& source);
  /// Forgets the value that a parameter was given. Its name stays valid.
  void erase(const std::string& name);
  /// Has `write` put a remark beside a parameter that was given.
  void annotate(const std::string& name, const std::string& remark);

  /// Says that nobody chose this value, so it may follow from the others. A written file keeps the
  /// mark. Reading erases such values if that file was edited, or if another file changes any
  /// value.
  void mark_default(const std::string& name);
  /// Whether a parameter was given, and has the mark of `mark_default`.
  bool is_default(const std::string& name) const;
  /// Erases the values that have the mark of `mark_default`.
  void erase_defaults();

  /// The number or flag that was given, if there was one, or else `fallback`.
  double get(const std::string& name, double fallback) const;
  /// The value of any kind that was given, as text, or else `fallback`. A number has all its
  /// digits, and a flag is "true" or "false".
  std::string text(const std::string& name, const std::string& fallback = "") const;
  /// Whether a parameter was given a value.
  bool has(const std::string& name) const;

  /// The main names of the parameters that were given.
  std::vector<std::string> given() const;
  /// Where a parameter was given, as "file:line".
  const std::string& source(const std::string& name) const;

 private:
  struct Valid {
    std::vector<std::string> names;
    Kind kind;
  };
  struct Given {
    std::variant<double, std::string> value;
    std::string source;
    bool is_default = false;
    std::string remark = {};
  };
  using GivenByName = std::map<std::string, Given>;

  /// Null if the name is not valid.
  const Valid* lookup(const std::string& name) const;
  const Valid& resolve(const std::string& name, const std::string& source) const;
  const Given* find(const std::string& name) const;
  /// Throws if it was not given.
  const Given& at(const std::string& name) const;
  void merge(const GivenByName& later, bool keeps_its_defaults);

  std::vector<Valid> m_valid;
  GivenByName m_given;
};

}  // namespace gnomon
