// The options of a run that can be a flag, a line of a parameter file or a note in a state.
#pragma once

#include <gnomon/models/driver.hpp>

namespace gnomon::driver {

/// The key, with dashes.
std::string flag_for(const std::string& key);

struct Setting {
  /// What it is in a run's records. What a restart `inherits` is a note in each state.
  enum class Record { none, parameter, inherited };

  std::string key;  ///< in files and notes
  Parameters::Kind kind;
  Record record;
  std::string placeholder, help;
  /// Throws if the text is no value for it, calling it `name`.
  void (*parse)(const std::string& name, const std::string& text, RunOptions& options);
  std::string (*print)(const RunOptions& options);
  /// Whether it is a list of the model's quantities.
  bool lists_names = false;

  std::string flag() const { return flag_for(key); }
};

/// All but the case, whose names are the model's.
std::vector<Setting> settings_of(const ModelDefinition& model);

/// The counts along x, y and z. Throws unless there are three, calling the list `name`.
std::array<int, 3> cells_in(const std::string& name, const std::string& text);
std::string text_of_cells(const std::array<int, 3>& cells);

/// Throws unless the text names a method, calling the flag `name`.
RemapMethod remap_method_in(const std::string& name, const std::string& text);

/// Those in a list between commas. Throws unless they rise or fall, calling the list `name`.
std::vector<double> pressures_in(const std::string& name, const std::string& text);

/// The keys of the settings that say the same in other ways, as days do for steps. One that is
/// given takes the place of any that would be inherited.
std::vector<std::string> rivals_of(const std::string& key);

/// Makes the case and the settings valid keys.
void allow_settings(Parameters& parameters, const ModelDefinition& model);

}  // namespace gnomon::driver
