#include "run.hpp"

#include <cmath>

#include "notes.hpp"
#include "output_folder.hpp"
#include "record.hpp"
#include "report.hpp"
#include "settings.hpp"

namespace gnomon::driver {
namespace {

namespace fs = std::filesystem;

StateFile whole_file(const std::string& path, const Communicator& comm) {
  StateFile file(path, comm);
  file.verify(comm);
  return file;
}

// Any trouble but damage, such as a newer format, is no reason to go back to an older state.
StateFile latest_whole_file(const std::string& path, const Communicator& comm) {
  std::vector<fs::path> states;
  comm.on_root([&] { states = states_in(path); });
  while (true) {
    const std::string latest = comm.broadcast(states.empty() ? "" : states.back().string());
    if (latest.empty()) {
      fail("\"", path, "\" holds no whole file named state_N.hdf5 to restart from. Name a file, ",
           "or leave out --restart.");
    }
    try {
      return whole_file(latest, comm);
    } catch (const DamagedFile& error) {
      warn(concatenate("passing over a state. ", error.what()));
    }
    if (!states.empty()) states.pop_back();
  }
}

// A run in ClimaCore's format keeps its latest state in Gnomon's as well.
StateFile most_exact(const StateFile& state, const Communicator& comm) {
  const std::optional<std::int64_t> number = state_number(state.path());
  if (state.format() == FileFormat::gnomon || !number) return state;
  const std::string path =
      fs::path(state.path()).replace_filename(RunFile{RunFile::exact_twin, *number}.name());
  std::error_code unknown;
  if (!comm.any(comm.is_root() && fs::exists(path, unknown))) return state;
  try {
    const StateFile twin = whole_file(path, comm);
    const StateInfo &own = state.info(), &other = twin.info();
    return other.step == own.step && other.time == own.time ? twin : state;
  } catch (const DamagedFile& error) {
    warn(concatenate("passing over a state. ", error.what()));
    return state;
  }
}

// What a run cannot change on its way.
template <class T>
void keep(const Run& run, const std::string& flag, T& value, const T& stored) {
  if (run.options.given.count(flag) > 0 && value != stored) {
    fail("\"", run.restart->path(), "\" is from a run with ",
         flag == "testcase" ? "the case" : flag, " ", std::boolalpha, stored, ", not ", value,
         ". Leave that out, or restart from another state.");
  }
  value = stored;
}

}  // namespace

Run::Run(const ModelDefinition& definition, std::string program, RunOptions typed,
         Parameters from_files, Communicator ranks)
    : model(definition),
      command(std::move(program)),
      options(std::move(typed)),
      parameters(std::move(from_files)),
      comm(std::move(ranks)) {
  if (!options.restart.empty()) {
    std::error_code unknown;
    const bool is_folder = comm.any(comm.is_root() && fs::is_directory(options.restart, unknown));
    restart = (is_folder ? latest_whole_file : whole_file)(options.restart, comm);
    restart_name = restart->path();
    restart = most_exact(*restart, comm);
    plots = is_noted(plot_note);
    options.output_dir = comm.broadcast(output_folder_of(options));
    adopt_notes();
    if (is_folder) take_up_killed_restart(*this);
    inherit_from_state(*this);
    model.has_compat ? adopt_space() : adopt_noted_sizes();
    if (options.given.count("--float-type") == 0)
      options.single_precision = restart->is_single_precision();
  }
  options.is_step_typed = step_choice == StepChoice::typed;
}

void Run::adopt_space() {
  const auto* const sphere = std::get_if<CubedSphere>(&restart->mesh());
  if (sphere == nullptr || restart->levels() ||
      restart->quadrature().kind() != Quadrature::Kind::gauss_lobatto) {
    fail("\"", restart->path(), "\" is not a ", model.name,
         " state: that is on Gauss-Lobatto nodes of a sphere, without levels.");
  }
  keep(*this, "--panel-size", options.panel_size, sphere->panel_size());
  keep(*this, "--poly-nodes", options.poly_nodes, restart->quadrature().size());
  if (!is_noted("test_case") && !parameters.has("planet_radius"))
    parameters.set("planet_radius", sphere->radius(), restart->path());
}

// The model builds its space from these and its parameters. Reading a field checks that it is the
// same.
void Run::adopt_noted_sizes() {
  const StateInfo& info = restart->info();
  std::vector<const char*> topics = {"test_case", "panel_size", "poly_nodes"};
  if (model.has_cells()) topics = {"test_case", "cells"};
  if (model.has_levels()) topics.insert(topics.end(), {"levels", "z_top"});
  for (const char* topic : topics) {
    if (is_noted(topic)) continue;
    fail("\"", restart->path(), "\" has no note \"", topic, "\", so it is not a state of ", command,
         ".");
  }
  if (model.has_cells()) {
    std::string cells = text_of_cells(options.cells);
    keep(*this, "--cells", cells, *info.note("cells"));
    options.cells = cells_in(concatenate("The note \"cells\" in \"", restart->path(), '"'), cells);
    return;
  }
  const auto small_count = [&](const char* topic) {
    return static_cast<int>(std::min<Index>(*noted_count(info, topic), 1 << 30));
  };
  keep(*this, "--panel-size", options.panel_size, *noted_count(info, "panel_size"));
  keep(*this, "--poly-nodes", options.poly_nodes, small_count("poly_nodes"));
  if (!model.has_levels()) return;
  keep(*this, "--levels", options.levels, small_count("levels"));
  keep(*this, "--z-top", options.z_top, *noted_number(info, "z_top"));
}

void Run::adopt_notes() {
  const StateInfo& info = restart->info();
  if (!(std::isfinite(info.time) && info.time >= 0 && info.step >= 0 &&
        info.step < Index{1} << 50)) {
    fail("\"", restart->path(), "\" is at the time ", info.time, " and step ", info.step,
         ", from which no run can go on.");
  }
  const auto noted = [&](const char* topic, const std::string& fallback) {
    return info.note(topic).value_or(fallback);
  };
  if (noted("model", model.name) != model.name) {
    fail("\"", restart->path(), "\" is a state of the model ", noted("model", model.name),
         ", not of ", model.name, ".");
  }
  if (!is_noted("test_case") && options.given.count("testcase") == 0 && model.has_compat) {
    warn(concatenate("\"", restart->path(),
                     "\" does not name its case, so the ground and the rotation are those of ",
                     options.test_case, ". Name the case if it was another."));
  }
  keep(*this, "testcase", options.test_case, noted("test_case", options.test_case));
  // A state of continuous elements has no note of its method.
  if (is_noted("test_case") && !options.method.empty())
    keep(*this, "--method", options.method, noted("method", "cg"));
  keep(*this, "--compat", options.compat,
       noted("compat", options.compat ? "true" : "false") == "true");
}

std::map<std::string, std::string> Run::notes() const { return notes_of(*this); }

Parameters Run::record() const { return record_of(*this); }

}  // namespace gnomon::driver
