// `gnomon plot`: a picture of a state, or an animation of a run.
#include <cmath>
#include <gnomon/core/names.hpp>
#include <gnomon/core/runtime.hpp>

#include "commands.hpp"
#include "models/driver/report.hpp"
#include "plot/plot_states.hpp"
#include "states.hpp"

namespace gnomon::cli {
namespace {

struct PlotFlags {
  std::string input, output;
  std::vector<double> range;
  plot::Request request;
};

void draw(PlotFlags flags) {
  namespace fs = std::filesystem;
  plot::check_can_draw();
  const std::vector<std::string> states = states_at(flags.input);
  if (flags.output.empty()) {
    flags.output = states.front() == flags.input ? fs::path(flags.input).replace_extension(".png")
                                                 : fs::path(flags.input) / "animation.gif";
  }
  const std::string extension = fs::path(flags.output).extension();
  if (!same_name(extension, ".png") && !same_name(extension, ".gif"))
    fail("End the name \"", flags.output, "\" in .png for a picture, or in .gif for an animation.");
  if (!flags.range.empty()) {
    if (!(flags.range[0] < flags.range[1] && std::isfinite(flags.range[1] - flags.range[0])))
      fail("--range takes a low value and then a higher one.");
    flags.request.range = {flags.range[0], flags.range[1]};
  }
  if (same_name(extension, ".gif")) {
    plot::animate_states(states, flags.output, flags.request);
  } else {
    plot::draw_state(states.back(), flags.output, flags.request);
  }
  driver::report("picture", fs::absolute(flags.output).lexically_normal().string());
}

}  // namespace

void draw_last_state(const std::string& folder) {
  Communicator::world().on_root([&] {
    const std::string state = states_at(folder).back();
    draw({state, "", {}, {}});
  });
}

void add_plot(CLI::App& program) {
  CLI::App& command =
      *program.add_subcommand("plot", "Draw a map or a section, or an animation of a run");
  const auto flags = std::make_shared<PlotFlags>();
  plot::Request& request = flags->request;
  command.add_option("state", flags->input, "A state, or a run's output folder")
      ->type_name("PATH")
      ->required();
  command
      .add_option("output", flags->output,
                  "A .png of the last state, or a .gif of all; by default, beside them")
      ->type_name("FILE");
  command.add_option("--field", request.field, "A field, or a component such as u_north")
      ->type_name("NAME");
  auto* const height =
      command.add_option("--height", request.height, "A map at this height")->type_name("METRES");
  auto* const x = command.add_option("--lon,--x", request.x, "A section at this longitude, or x")
                      ->type_name("X")
                      ->excludes(height);
  command.add_option("--lat,--y", request.y, "A section at this latitude, or y")
      ->type_name("Y")
      ->excludes(height)
      ->excludes(x);
  command.add_option("--range", flags->range, "The values at the ends of the colour bar")
      ->type_name("LOW HIGH")
      ->expected(2)
      ->allow_extra_args(false);
  command.add_option("--title", request.title, "What the title says before the time")
      ->type_name("TEXT");
  command.callback([=] {
    const Runtime runtime;
    runtime.comm().on_root([&] { draw(*flags); });
  });
}

}  // namespace gnomon::cli
