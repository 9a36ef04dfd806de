#include "run_flags.hpp"

#include <cmath>
#include <cstdlib>
#include <gnomon/core/error.hpp>
#include <gnomon/core/names.hpp>
#include <gnomon/core/runtime.hpp>
#include <gnomon/geometry/quadrature.hpp>

#include "choices.hpp"
#include "commands.hpp"
#include "models/driver/output_folder.hpp"
#include "models/driver/report.hpp"
#include "plot/picture.hpp"

namespace gnomon::cli {
namespace {

using Names = std::vector<std::string>;

// The flags as they were typed. They are checked here, where a message can name the cure.
struct Typed {
  std::string test_case, device, comms, float_type = "Float64";
  std::string panel_size = "8", poly_nodes = "4", time_step = "360", time_end = "172800";
  std::string output_nsteps = "5", output_format = "gnomon", levels, z_top;
  bool plot = false;
  driver::RunOptions options;
};

// NaN, unless all of the text is a finite decimal number.
double number_in(const std::string& text) {
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  const bool decimal =
      !text.empty() && text.find_first_not_of("0123456789+-.eE") == std::string::npos;
  return decimal && *end == '\0' && std::isfinite(value) ? value : std::nan("");
}

std::int64_t whole_number(const std::string& flag, const std::string& typed, double least,
                          double most = 1e15) {
  const double value = number_in(typed);
  if (!(value >= least && value <= most && value == std::floor(value))) {
    fail(flag, " takes a whole number ",
         most == 1e15 ? concatenate("of ", least, " or more")
                      : concatenate("from ", least, " to ", most),
         ", not \"", typed, "\".");
  }
  return static_cast<std::int64_t>(value);
}

std::string built_device() { return backend() == "CUDA" || backend() == "HIP" ? backend() : "CPU"; }

void check_device(const std::string& typed) {
  const std::string device = one_of("--device", typed, {"CPU", "CUDA", "HIP"});
  if (device != built_device()) {
    fail("--device ", device, " is not in this build, whose backend is ", backend(),
         ". Use --device ", built_device(),
         ", or build with -DGNOMON_BACKEND=", device == "CPU" ? "OpenMP" : device, ".");
  }
}

StartMpi when_to_start_mpi(const std::string& typed) {
  if (typed.empty()) return StartMpi::if_launched;
  if (one_of("--comms", typed, {"Singleton", "MPI"}) == "MPI") return StartMpi::always;
  // Each copy would run the whole model, and write over the others' files.
  if (const int ranks = Communicator::world().size(); ranks > 1) {
    fail("--comms Singleton is for one process, but ", ranks, " were started. Leave it out.");
  }
  return StartMpi::if_launched;
}

void fill_from_case(Typed& typed, const driver::RunOptions& defaults) {
  const auto fill = [&](const char* flag, std::string& value, const std::string& fallback) {
    if (typed.options.given.count(flag) == 0) value = fallback;
  };
  fill("--panel-size", typed.panel_size, std::to_string(defaults.panel_size));
  fill("--levels", typed.levels, std::to_string(defaults.levels));
  fill("--z-top", typed.z_top, driver::shortest(defaults.z_top));
  fill("--time-step", typed.time_step,
       defaults.time_step ? driver::shortest(*defaults.time_step) : "auto");
  fill("--time-end", typed.time_end, driver::shortest(defaults.time_end));
  fill("--output-nsteps", typed.output_nsteps, std::to_string(defaults.output_nsteps));
}

driver::RunOptions checked(Typed typed, const Names& test_cases, const CaseDefaults& defaults_of) {
  driver::RunOptions options = typed.options;
  options.test_case = one_of("test case", typed.test_case, test_cases);
  if (defaults_of) {
    fill_from_case(typed, defaults_of(options.test_case));
    options.levels = static_cast<int>(whole_number("--levels", typed.levels, 4, 100000));
    options.z_top = number_in(typed.z_top);
    if (!(options.z_top > 0))
      fail("--z-top takes a positive height in metres, not \"", typed.z_top, "\".");
  }
  check_device(typed.device);
  options.start_mpi = when_to_start_mpi(typed.comms);
  if (one_of("--output-format", typed.output_format, {"gnomon", "climacore"}) == "climacore") {
    options.output.format = FileFormat::climacore;
  }
  if (options.given.count("--restart") > 0 && options.restart.empty())
    fail("--restart is empty. Name a state or a folder of them.");
  options.single_precision =
      one_of("--float-type", typed.float_type, {"Float32", "Float64"}) == "Float32";
  options.panel_size = whole_number("--panel-size", typed.panel_size, 1);
  options.poly_nodes =
      static_cast<int>(whole_number("--poly-nodes", typed.poly_nodes, 2, Quadrature::max_nodes));
  options.output_nsteps = whole_number("--output-nsteps", typed.output_nsteps, 0);
  options.time_end = number_in(typed.time_end);
  if (!(options.time_end >= 0)) {
    fail("--time-end takes a number of seconds, 0 or more, not \"", typed.time_end, "\".");
  }
  if (same_name(typed.time_step, "auto")) {
    options.time_step.reset();
  } else if (number_in(typed.time_step) > 0) {
    options.time_step = number_in(typed.time_step);
  } else {
    fail("--time-step takes a positive number of seconds or \"auto\", not \"", typed.time_step,
         "\".");
  }
  if (options.output_dir.empty()) fail("--output-dir is empty. Use \".\" for the current folder.");
  return options;
}

}  // namespace

void add_run_flags(CLI::App& command, const Names& test_cases,
                   const std::function<void(const driver::RunOptions&)>& run,
                   const CaseDefaults& defaults_of) {
  const auto typed = std::make_shared<Typed>();
  if (defaults_of)
    typed->panel_size = typed->time_step = typed->time_end = typed->output_nsteps = "";
  typed->test_case = test_cases.front();
  typed->device = built_device();
  const auto add = [&](const char* flag, const char* kind, std::string& value,
                       const std::string& help) {
    return command.add_option(flag, value, help)->type_name(kind)->capture_default_str();
  };
  const auto add_flag = [&](const char* flag, const char* kind, std::string& value,
                            const std::string& help) { add(flag, kind, value, help)->take_last(); };
  add("testcase", "CASE", typed->test_case, join_names(test_cases));
  add_flag("--device", "NAME", typed->device, "CPU, CUDA or HIP: it must be that of the build");
  add_flag("--comms", "NAME", typed->comms, "Singleton or MPI; by default, MPI under mpirun");
  add_flag("--float-type", "NAME", typed->float_type, "Float32 or Float64");
  add_flag("--panel-size", "N", typed->panel_size,
           defaults_of ? "Elements along each side of a panel, or along x"
                       : "Elements along each side of a panel");
  if (defaults_of) {
    add_flag("--levels", "N", typed->levels, "Cells in each column");
    add_flag("--z-top", "METRES", typed->z_top, "The height of the lid");
    command.footer("The case sets the sizes and times that are left out.");
  }
  add_flag("--poly-nodes", "N", typed->poly_nodes,
           "Nodes along each side of an element; 4 is tuned");
  add_flag("--time-step", "SECONDS", typed->time_step, "Or auto, for a stable one");
  add_flag("--time-end", "SECONDS", typed->time_end, "The model time at which to stop");
  add_flag("--output-nsteps", "N", typed->output_nsteps, "Steps between state files; 0 for none");
  add_flag("--output-dir", "FOLDER", typed->options.output_dir, "Where state files go");
  add_flag("--output-format", "NAME", typed->output_format,
           "gnomon, or climacore for ClimaCore.jl's layout");
  command.add_flag("--compress", typed->options.output.compress,
                   "Compress state files, without loss");
  command.add_flag("--plot", typed->plot, "End with a picture of the last state");
  add_flag("--restart", "PATH", typed->options.restart,
           "Go on from a state, or from a folder's latest whole one. It supplies the flags that "
           "are left out");
  command
      .add_option("--toml", typed->options.parameter_files,
                  "A parameter file. Repeat the flag for more; later files win")
      ->type_name("FILE")
      ->allow_extra_args(false);
  if (!defaults_of) {
    command.add_flag("--compat", typed->options.compat,
                     "Start from ClimaShallowWater.jl's states where they depart from the papers");
  }
  command.callback([=, &command] {
    for (const CLI::Option* option : command.parse_order())
      typed->options.given.insert(option->get_name());
    const driver::RunOptions options = checked(*typed, test_cases, defaults_of);
    if (!typed->plot) return run(options);
    plot::check_can_draw();
    if (options.output_nsteps == 0)
      fail("--plot draws a state, but --output-nsteps 0 writes none. Leave one out.");
    const Runtime runtime(options.start_mpi);
    run(options);
    draw_last_state(driver::output_folder_of(options));
  });
}

}  // namespace gnomon::cli
