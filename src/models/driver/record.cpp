#include "record.hpp"

#include <cmath>
#include <filesystem>
#include <gnomon/core/names.hpp>
#include <sstream>

#include "notes.hpp"
#include "output_folder.hpp"
#include "report.hpp"
#include "settings.hpp"

namespace gnomon::driver {
namespace {

const std::string parameter_prefix = "parameter ";
constexpr const char* changed_note = "changed parameters";

std::set<std::string> names_noted_in(const StateFile& file, const std::string& topic) {
  std::set<std::string> names;
  std::istringstream list(file.info().note(topic).value_or(""));
  for (std::string name; std::getline(list >> std::ws, name, ',');) names.insert(name);
  return names;
}

bool has_given_rival(const std::string& key, const RunOptions& options) {
  const std::vector<std::string> rivals = rivals_of(key);
  return std::any_of(rivals.begin(), rivals.end(), [&](const std::string& rival) {
    return options.given.count(flag_for(rival)) > 0;
  });
}

bool is_worth_noting(const Setting& setting, const RunOptions& options) {
  return !setting.print(options).empty() &&
         (options.ensemble_member > 0 || setting.key.rfind("ensemble_", 0) != 0) &&
         (options.diagnostics.any() || setting.key.rfind("diagnostics_", 0) != 0);
}

// Returns whether the run was given any that differs from its state's.
bool inherit_settings(Run& run) {
  RunOptions& options = run.options;
  const StateFile& state = *run.restart;
  const auto is_given = [&](const std::string& flag) { return options.given.count(flag) > 0; };
  bool has_changed =
      is_given("--float-type") && options.single_precision != state.is_single_precision();
  for (const Setting& setting : settings_of(run.model)) {
    if (setting.record != Setting::Record::inherited) continue;
    const std::string& key = setting.key;
    std::optional<std::string> note = state.info().note(key);
    // An empty list leaves no note.
    if (!note && state.info().note("test_case") && setting.lists_names) note = "";
    if (is_given(setting.flag())) {
      const std::string text = setting.print(options);
      has_changed |= text != note && text != state.info().note(key + "_choice");
    } else if (note && !has_given_rival(key, options)) {
      setting.parse(concatenate("The note \"", key, "\" in \"", state.path(), '"'), *note, options);
    }
  }
  return has_changed;
}

void inherit_parameters(Run& run) {
  Parameters& parameters = run.parameters;
  const StateFile& state = *run.restart;
  parameters.erase_defaults();
  const Parameters typed = parameters;
  for (const std::string& name : typed.given()) parameters.erase(name);
  const std::set<std::string> defaults = names_noted_in(state, "defaults");
  for (const auto& [topic, text] : state.info().notes) {
    if (topic.rfind(parameter_prefix, 0) != 0) continue;
    const std::string name = topic.substr(parameter_prefix.size());
    parameters.set(name, text, state.path());
    if (defaults.count(name) > 0) parameters.mark_default(name);
  }
  for (const std::string& name : typed.given()) {
    if (parameters.text(name) != typed.text(name)) run.new_parameters.insert(name);
    parameters.set(name, typed.text(name), typed.source(name));
  }
  run.changed_parameters = names_noted_in(state, changed_note);
}

// To type `auto` again asks for nothing new.
void inherit_step(Run& run) {
  const std::optional<double> step = noted_number(run.restart->info(), "time_step");
  const std::optional<std::string> note = run.restart->info().note("time_step_choice");
  const StepChoice before = note == "auto"      ? StepChoice::automatic
                            : note == "default" ? StepChoice::by_default
                                                : StepChoice::typed;
  run.keeps_its_step =
      step > 0.0 && (run.step_choice == StepChoice::by_default ||
                     (before == StepChoice::automatic && run.step_choice == before));
  if (!run.keeps_its_step) return;
  run.step_choice = before;
  run.options.time_step = step;
}

// Takes the settings out of a restart's record. Returns whether those that the options were already
// given are all the record's.
bool take_up_settings(Parameters& record, RunOptions& options, const ModelDefinition& model) {
  const RunOptions typed = options;
  bool are_alike = true;
  for (const Setting& setting : settings_of(model)) {
    const std::string& key = setting.key;
    const auto parse_into = [&](RunOptions& some) {
      setting.parse(concatenate(record.source(key), ": \"", key, '"'), record.text(key), some);
    };
    const bool may_change = setting.record == Setting::Record::inherited || key == "float_type";
    if (may_change && typed.given.count(setting.flag()) > 0) {
      RunOptions recorded;
      if (record.has(key)) parse_into(recorded);
      are_alike = are_alike && setting.print(recorded) == setting.print(typed);
    } else if (may_change && record.has(key) && !record.is_default(key) &&
               !has_given_rival(key, typed)) {
      parse_into(options);
      options.given.insert(setting.flag());
    }
    record.erase(key);
  }
  return are_alike;
}

}  // namespace

void take_up_killed_restart(Run& run) {
  const StateInfo& info = run.restart->info();
  const std::string path =
      std::filesystem::path(run.restart_name)
          .replace_filename(record_of_restart(info.notes.count(Run::checkpoint_note) > 0, info.step,
                                              state_number(run.restart_name).value_or(0))
                                .name());
  std::error_code unknown;
  if (!run.comm.any(run.comm.is_root() && std::filesystem::exists(path, unknown))) return;
  Parameters record = run.parameters;
  for (const std::string& name : record.given()) record.erase(name);
  record.read(path, run.comm);
  // Such a restart may have ended as it should.
  if (record.get("output_nsteps", 1) == 0 || record.get("time_end", HUGE_VAL) <= info.time) return;
  report("flags and parameters from", path);

  run.parameters.erase_defaults();
  run.repeats_a_restart = take_up_settings(record, run.options, run.model);
  run.step_choice = step_choice_of(run.options);
  for (const std::string& name : run.parameters.given())
    run.repeats_a_restart &= record.text(name) == run.parameters.text(name);
  record.erase("test_case");
  record.erase_defaults();
  for (const std::string& name : record.given()) {
    if (!run.parameters.has(name)) run.parameters.set(name, record.text(name), record.source(name));
  }
}

void inherit_from_state(Run& run) {
  const bool has_new_settings = inherit_settings(run);
  inherit_parameters(run);
  if (has_new_settings || !run.new_parameters.empty()) run.parameters.erase_defaults();
  inherit_step(run);
}

void take_in_new_parameters(Run& run) {
  if (!run.restart || !run.restart->info().note("test_case")) return;
  for (const std::string& name : run.new_parameters) {
    if (!run.parameters.has(name)) continue;
    warn(concatenate(run.parameters.source(name), ": \"", name, "\" was ",
                     run.restart->info().note(parameter_prefix + name).value_or("not given"),
                     " before the restart."));
    run.changed_parameters.insert(name);
    if (run.step_choice == StepChoice::typed) continue;
    run.keeps_its_step = false;
    run.options.time_step = run.step_choice == StepChoice::automatic
                                ? std::nullopt
                                : run.model.defaults(run.options.test_case).time_step;
  }
}

void warn_of_new_defaults(const Parameters& used, const StateFile& restart) {
  for (const std::string& name : used.given()) {
    const std::optional<std::string> before = restart.info().note(parameter_prefix + name);
    if (!used.is_default(name) || !before || before == used.text(name)) continue;
    warn(concatenate("the default of \"", name, "\" is now ", used.text(name), ". It was ", *before,
                     " before the restart."));
  }
}

std::map<std::string, std::string> notes_of(const Run& run) {
  const RunOptions& options = run.options;
  std::map<std::string, std::string> all = {{"model", run.model.name},
                                            {"test_case", options.test_case},
                                            {"compat", options.compat ? "true" : "false"}};
  for (const Setting& setting : settings_of(run.model)) {
    if (setting.record == Setting::Record::inherited && is_worth_noting(setting, options))
      all[setting.key] = setting.print(options);
  }
  if (options.is_discontinuous()) all["method"] = options.method;
  if (run.step_choice != StepChoice::typed)
    all["time_step_choice"] = run.step_choice == StepChoice::automatic ? "auto" : "default";
  if (run.model.has_cells()) {
    all["cells"] = text_of_cells(options.cells);
  } else if (!run.model.has_compat) {
    all.insert({{"panel_size", std::to_string(options.panel_size)},
                {"poly_nodes", std::to_string(options.poly_nodes)}});
  }
  if (run.model.has_levels())
    all.insert(
        {{"levels", std::to_string(options.levels)}, {"z_top", shortest_text(options.z_top)}});
  if (!run.knows_its_start()) all["began_from"] = "a state that names no case";
  std::vector<std::string> defaults;
  for (const std::string& name : run.parameters.given()) {
    all[parameter_prefix + name] = run.parameters.text(name);
    if (run.parameters.is_default(name)) defaults.push_back(name);
  }
  if (!defaults.empty()) all["defaults"] = join_names(defaults);
  if (const auto& names = run.changed_parameters; !names.empty())
    all[changed_note] = join_names({names.begin(), names.end()});
  return all;
}

Parameters record_of(const Run& run) {
  const RunOptions &options = run.options, usual = run.model.defaults(options.test_case);
  const std::string& source = run.model.name;
  Parameters all = run.parameters;
  all.set("test_case", options.test_case, source);
  for (const Setting& setting : settings_of(run.model)) {
    const std::string &key = setting.key, text = setting.print(options);
    // An empty list must be written too, where the case or a restart would otherwise give one.
    const bool is_needed = is_worth_noting(setting, options) || is_worth_noting(setting, usual) ||
                           (run.restart && run.restart->info().note(key));
    if (setting.record == Setting::Record::none || !is_needed) continue;
    all.set(key, text, source);
    const bool is_usual =
        key == "time_step" ? run.step_choice != StepChoice::typed : text == setting.print(usual);
    if (is_usual && options.given.count(setting.flag()) == 0) all.mark_default(key);
  }
  if (run.step_choice == StepChoice::automatic && !all.is_default("time_step")) {
    const std::string step = all.text("time_step");
    all.set("time_step", "auto", source);
    all.annotate("time_step", step + " s");
  }
  if (run.restart) {
    const std::filesystem::path state = std::filesystem::absolute(run.restart->path());
    all.set("restart", weakly_canonical(state).string(), source);
  }
  return all;
}

}  // namespace gnomon::driver
