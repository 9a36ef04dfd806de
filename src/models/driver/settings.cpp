#include "settings.hpp"

#include <algorithm>
#include <cmath>
#include <gnomon/core/number_text.hpp>
#include <gnomon/geometry/quadrature.hpp>
#include <sstream>

#include "choices.hpp"

namespace gnomon::driver {
namespace {

using Text = const std::string&;

// In the order of RemapMethod.
constexpr const char* remap_methods[] = {"spectral", "conservative", "bilinear"};

// NaN, unless all of the text is a finite decimal number.
double number_in(Text text) { return number_from(text).value_or(std::nan("")); }

void expect_value(bool is_good, Text name, Text wanted, Text text) {
  if (!is_good) fail(name, " takes ", wanted, ", not \"", text, "\".");
}

template <class Whole>
void parse_whole(Whole& value, Text name, Text text, int least, int most = 0) {
  const double number = number_in(text);
  expect_value(
      number >= least && number <= (most > 0 ? most : 1e15) && number == std::floor(number), name,
      most > 0 ? concatenate("a whole number from ", least, " to ", most)
               : concatenate("a whole number of ", least, " or more"),
      text);
  value = static_cast<Whole>(number);
}

// Whether it is the second of two choices.
bool is_second(Text name, Text text, const char* first, const char* second) {
  return one_of(name, text, {first, second}) == second;
}

std::vector<std::string> words_in(std::string text) {
  std::replace(text.begin(), text.end(), ',', ' ');
  std::istringstream list(text);
  std::vector<std::string> words;
  for (std::string word; list >> word;) words.push_back(word);
  return words;
}

// They may rise or fall.
std::vector<double> levels_in(Text name, Text text, double above, Text what) {
  std::vector<double> levels;
  for (Text word : words_in(text)) {
    levels.push_back(number_in(word));
    expect_value(levels.back() > above, name, what + ", between commas", word);
  }
  const auto never = [&](auto order) {
    return std::adjacent_find(levels.begin(), levels.end(), order) == levels.end();
  };
  expect_value(never(std::greater_equal<>()) || never(std::less_equal<>()), name,
               "levels that only rise or only fall", text);
  return levels;
}

std::string as_text(bool value) { return value ? "true" : "false"; }
std::string as_text(const std::vector<std::string>& words) {
  std::string text;
  for (Text word : words) text += (text.empty() ? "" : ",") + word;
  return text;
}
std::string as_text(const std::vector<double>& numbers) {
  std::vector<std::string> words(numbers.size());
  std::transform(numbers.begin(), numbers.end(), words.begin(),
                 [](double x) { return shortest_text(x); });
  return as_text(words);
}

using Kind = Parameters::Kind;
using Record = Setting::Record;
using Given = const RunOptions&;

std::vector<Setting> cell_settings(bool has_advection) {
  std::vector<Setting> all = {
      {"cells", Kind::words, Record::parameter, "NX,NY,NZ",
       "Along each direction; one with 1 is flat",
       [](Text name, Text text, RunOptions& o) { o.cells = cells_in(name, text); },
       [](Given o) { return text_of_cells(o.cells); }}};
  if (!has_advection) return all;
  all.push_back({"advection", Kind::text, Record::inherited, "NAME", "centred, upwind or weno",
                 [](Text name, Text text, RunOptions& o) {
                   o.advection = one_of(name, same_name(text, "centered") ? "centred" : text,
                                        {"centred", "upwind", "weno"});
                 },
                 [](Given o) { return o.advection; }});
  return all;
}

std::vector<Setting> element_settings(bool has_levels, bool has_compat, bool has_method) {
  std::vector<Setting> all = {
      {"panel_size", Kind::number, Record::parameter, "N",
       concatenate("Elements along each side of a panel", has_compat ? "" : ", or along x"),
       [](Text name, Text text, RunOptions& o) { parse_whole(o.panel_size, name, text, 1); },
       [](Given o) { return std::to_string(o.panel_size); }},
      {"poly_nodes", Kind::number, Record::parameter, "N",
       "Nodes along each side of an element; 4 is tuned",
       [](Text name, Text text, RunOptions& o) {
         parse_whole(o.poly_nodes, name, text, 2, Quadrature::max_nodes);
       },
       [](Given o) { return std::to_string(o.poly_nodes); }}};
  if (has_method) {
    all.push_back({"method", Kind::text, Record::parameter, "NAME",
                   "cg for continuous elements, or dg for discontinuous ones",
                   [](Text name, Text text, RunOptions& o) {
                     o.method = one_of(name, text, {"cg", "dg"});
                   },
                   [](Given o) { return o.method; }});
  }
  if (has_compat) {
    all.push_back({"compat", Kind::flag, Record::parameter, "",
                   "Start from ClimaShallowWater.jl's states where they depart from the papers",
                   [](Text name, Text text, RunOptions& o) {
                     o.compat = is_second(name, text, "false", "true");
                   },
                   [](Given o) { return as_text(o.compat); }});
  }
  if (!has_levels) return all;
  all.push_back(
      {"levels", Kind::number, Record::parameter, "N", "Cells in each column",
       [](Text name, Text text, RunOptions& o) { parse_whole(o.levels, name, text, 4, 100000); },
       [](Given o) { return std::to_string(o.levels); }});
  all.push_back({"z_top", Kind::number, Record::parameter, "METRES", "The height of the lid",
                 [](Text name, Text text, RunOptions& o) {
                   o.z_top = number_in(text);
                   expect_value(o.z_top > 0, name, "a positive height in metres", text);
                 },
                 [](Given o) { return shortest_text(o.z_top); }});
  return all;
}

std::vector<Setting> time_settings() {
  return {
      {"time_step", Kind::words, Record::inherited, "SECONDS", "Or auto, for a stable one",
       [](Text name, Text text, RunOptions& o) {
         o.time_step = same_name(text, "auto") ? std::nullopt : std::optional(number_in(text));
         expect_value(o.time_step.value_or(1) > 0, name, "a positive number of seconds or \"auto\"",
                      text);
       },
       [](Given o) { return o.time_step ? shortest_text(*o.time_step) : "auto"; }},
      {"time_end", Kind::number, Record::inherited, "SECONDS", "The model time at which to stop",
       [](Text name, Text text, RunOptions& o) {
         o.time_end = number_in(text);
         expect_value(o.time_end >= 0, name, "a number of seconds, 0 or more", text);
       },
       [](Given o) { return shortest_text(o.time_end); }},
      {"restart", Kind::path, Record::parameter, "PATH",
       "Go on from a state, or from a folder's latest whole one. It supplies the flags that are "
       "left out",
       [](Text name, Text text, RunOptions& o) {
         if (text.empty()) fail(name, " is empty. Name a state or a folder of them.");
         o.restart = text;
       },
       [](Given o) { return o.restart; }}};
}

std::vector<Setting> ensemble_settings() {
  return {
      {"ensemble_member", Kind::number, Record::inherited, "N",
       "Perturb the first state with this seed; 0 for none",
       [](Text name, Text text, RunOptions& o) { parse_whole(o.ensemble_member, name, text, 0); },
       [](Given o) { return std::to_string(o.ensemble_member); }},
      {"ensemble_amplitude", Kind::number, Record::inherited, "SHARE",
       "The most by which that changes a value",
       [](Text name, Text text, RunOptions& o) {
         o.ensemble_amplitude = number_in(text);
         expect_value(o.ensemble_amplitude > 0 && o.ensemble_amplitude < 1, name,
                      "a share between 0 and 1", text);
       },
       [](Given o) { return shortest_text(o.ensemble_amplitude); }}};
}

std::vector<Setting> state_settings() {
  return {{"output_nsteps", Kind::number, Record::inherited, "N",
           "Steps between state files; 0 for none",
           [](Text name, Text text, RunOptions& o) { parse_whole(o.output_nsteps, name, text, 0); },
           [](Given o) { return std::to_string(o.output_nsteps); }},
          {"output_dir", Kind::path, Record::none, "FOLDER", "Where the run's files go",
           [](Text name, Text text, RunOptions& o) {
             if (text.empty()) fail(name, " is empty. Use \".\" for the current folder.");
             o.output_dir = text;
           },
           [](Given o) { return o.output_dir; }},
          {"output_format", Kind::text, Record::inherited, "NAME",
           "gnomon, or climacore for ClimaCore.jl's layout",
           [](Text name, Text text, RunOptions& o) {
             o.output.format = is_second(name, text, "gnomon", "climacore") ? FileFormat::climacore
                                                                            : FileFormat::gnomon;
           },
           [](Given o) -> std::string {
             return o.output.format == FileFormat::climacore ? "climacore" : "gnomon";
           }},
          {"compress", Kind::flag, Record::inherited, "", "Compress state files, without loss",
           [](Text name, Text text, RunOptions& o) {
             o.output.compress = is_second(name, text, "false", "true");
           },
           [](Given o) { return as_text(o.output.compress); }}};
}

template <std::vector<std::string> DiagnosticOptions::*list>
Setting names(const char* key, const char* help, const char* placeholder = "NAME,...") {
  return {key,
          Kind::words,
          Record::inherited,
          placeholder,
          help,
          [](Text, Text text, RunOptions& o) { o.diagnostics.*list = words_in(text); },
          [](Given o) { return as_text(o.diagnostics.*list); },
          true};
}

std::vector<Setting> diagnostic_settings(bool has_levels) {
  constexpr int most_cells = 1 << 20;
  std::vector<Setting> all = {
      names<&DiagnosticOptions::instants>("diagnostics",
                                          "Quantities to write to NetCDF as the run goes"),
      names<&DiagnosticOptions::means>("means", "The same, as their means in time"),
      names<&DiagnosticOptions::minima>("minima", "Their least values in time"),
      names<&DiagnosticOptions::maxima>("maxima", "Their greatest values in time"),
      names<&DiagnosticOptions::variances>("variances", "Their variances in time"),
      names<&DiagnosticOptions::covariances>(
          "covariances", "The covariances in time of pairs of them", "NAME:NAME,..."),
      {"diagnostics_nsteps", Kind::number, Record::inherited, "N",
       "Steps between those; 0 for as many as between states",
       [](Text name, Text text, RunOptions& o) {
         parse_whole(o.diagnostics.nsteps, name, text, 0);
       },
       [](Given o) { return std::to_string(o.diagnostics.nsteps); }},
      {"diagnostics_days", Kind::number, Record::inherited, "N", "Or days of the calendar",
       [](Text name, Text text, RunOptions& o) {
         parse_whole(o.diagnostics.days, name, text, 0, 1 << 30);
       },
       [](Given o) { return std::to_string(o.diagnostics.days); }},
      {"diagnostics_months", Kind::number, Record::inherited, "N", "Or its months",
       [](Text name, Text text, RunOptions& o) {
         parse_whole(o.diagnostics.months, name, text, 0, 1 << 30);
       },
       [](Given o) { return std::to_string(o.diagnostics.months); }},
      {"diagnostics_start", Kind::number, Record::inherited, "SECONDS",
       "The model time at which they begin",
       [](Text name, Text text, RunOptions& o) {
         o.diagnostics.start = number_in(text);
         expect_value(o.diagnostics.start >= 0, name, "a number of seconds, 0 or more", text);
       },
       [](Given o) { return shortest_text(o.diagnostics.start); }},
      {"diagnostics_zonal", Kind::flag, Record::inherited, "",
       "Write only their means along longitude, or x",
       [](Text name, Text text, RunOptions& o) {
         o.diagnostics.is_zonal = is_second(name, text, "false", "true");
       },
       [](Given o) { return as_text(o.diagnostics.is_zonal); }},
      {"diagnostics_columns", Kind::number, Record::inherited, "N",
       "Their cells along longitude, or x; 0 for as many as nodes",
       [](Text name, Text text, RunOptions& o) {
         parse_whole(o.diagnostics.columns, name, text, 0, most_cells);
       },
       [](Given o) { return std::to_string(o.diagnostics.columns); }},
      {"diagnostics_rows", Kind::number, Record::inherited, "N", "Their cells along latitude, or y",
       [](Text name, Text text, RunOptions& o) {
         parse_whole(o.diagnostics.rows, name, text, 0, most_cells);
       },
       [](Given o) { return std::to_string(o.diagnostics.rows); }},
      {"diagnostics_method", Kind::text, Record::inherited, "NAME",
       "spectral, bilinear or conservative",
       [](Text name, Text text, RunOptions& o) {
         o.diagnostics.method = remap_method_in(name, text);
       },
       [](Given o) -> std::string {
         return remap_methods[static_cast<int>(o.diagnostics.method)];
       }}};
  if (!has_levels) return all;
  all.push_back({"diagnostics_heights", Kind::words, Record::inherited, "Z,...",
                 "Their levels, in metres",
                 [](Text name, Text text, RunOptions& o) {
                   o.diagnostics.heights = levels_in(name, text, -HUGE_VAL, "heights in metres");
                 },
                 [](Given o) { return as_text(o.diagnostics.heights); }});
  all.push_back({"diagnostics_pressures", Kind::words, Record::inherited, "P,...", "Or in pascals",
                 [](Text name, Text text, RunOptions& o) {
                   o.diagnostics.pressures = pressures_in(name, text);
                 },
                 [](Given o) { return as_text(o.diagnostics.pressures); }});
  return all;
}

}  // namespace

std::string flag_for(const std::string& key) {
  std::string name = "--" + key;
  std::replace(name.begin(), name.end(), '_', '-');
  return name;
}

std::vector<Setting> settings_of(const ModelDefinition& model) {
  std::vector<Setting> all = {
      {"float_type", Kind::text, Record::parameter, "NAME", "Float32 or Float64",
       [](Text name, Text text, RunOptions& o) {
         o.single_precision = !is_second(name, text, "Float32", "Float64");
       },
       [](Given o) -> std::string { return o.single_precision ? "Float32" : "Float64"; }}};
  for (const std::vector<Setting>& more :
       {model.has_cells() ? cell_settings(!model.cases[0].advection.empty())
                          : element_settings(model.has_levels(), model.has_compat,
                                             !model.cases[0].method.empty()),
        time_settings(), ensemble_settings(), state_settings(),
        diagnostic_settings(model.has_levels())})
    all.insert(all.end(), more.begin(), more.end());
  return all;
}

std::array<int, 3> cells_in(const std::string& name, const std::string& text) {
  const std::vector<std::string> words = words_in(text);
  expect_value(words.size() == 3, name, "three counts between commas, as in 64,1,32", text);
  std::array<int, 3> cells{};
  for (std::size_t d = 0; d < 3; ++d) parse_whole(cells[d], name, words[d], 1, Levels::max_cells);
  return cells;
}

std::string text_of_cells(const std::array<int, 3>& cells) {
  return concatenate(cells[0], ',', cells[1], ',', cells[2]);
}

RemapMethod remap_method_in(const std::string& name, const std::string& text) {
  const std::vector<std::string> all(std::begin(remap_methods), std::end(remap_methods));
  return static_cast<RemapMethod>(std::find(all.begin(), all.end(), one_of(name, text, all)) -
                                  all.begin());
}

std::vector<double> pressures_in(const std::string& name, const std::string& text) {
  return levels_in(name, text, 0, "positive pressures in pascals");
}

std::vector<std::string> rivals_of(const std::string& key) {
  using Keys = std::vector<std::string>;
  for (Keys keys : {Keys{"diagnostics_heights", "diagnostics_pressures"},
                    Keys{"diagnostics_nsteps", "diagnostics_days", "diagnostics_months"}}) {
    const auto own = std::find(keys.begin(), keys.end(), key);
    if (own == keys.end()) continue;
    keys.erase(own);
    return keys;
  }
  return {};
}

void allow_settings(Parameters& parameters, const ModelDefinition& model) {
  const auto allow = [&](Text key, Kind kind) {
    // The driver would take its value, and the model would never see it.
    if (parameters.kind(key)) {
      fail("The model ", model.name, " has a parameter \"", key,
           "\", which is one of the driver's flags. Read it from the RunOptions, or rename it.");
    }
    parameters.allow({key}, kind);
  };
  allow("test_case", Kind::text);
  for (const Setting& setting : settings_of(model)) allow(setting.key, setting.kind);
}

}  // namespace gnomon::driver
