// `gnomon plot`: a picture of a state, or an animation of a run.
#include <cmath>
#include <gnomon/core/error.hpp>
#include <gnomon/core/runtime.hpp>

#include "commands.hpp"
#include "keep_copy.hpp"
#include "models/driver/draw.hpp"

namespace gnomon::cli {
namespace {

struct PlotFlags {
  std::string input, output;
  std::vector<double> range;
  plot::Request request;
  bool force = false;
};

void draw(PlotFlags flags) {
  if (!flags.range.empty()) {
    if (!(flags.range[0] < flags.range[1] && std::isfinite(flags.range[1] - flags.range[0])))
      fail("--range takes a low value and then a higher one.");
    flags.request.range = {flags.range[0], flags.range[1]};
  }
  if (!flags.force) flags.request.guard = write_keeping_old;
  driver::draw(flags.input, flags.output, flags.request);
}

}  // namespace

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
      command.add_option("--height", request.height, "A map at this height over the sea")
          ->type_name("METRES");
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
  command.add_flag("--force", flags->force, "Replace a file of that name, and keep no copy");
  command.callback([=] {
    const Runtime runtime;
    runtime.comm().on_root([&] { draw(*flags); });
  });
}

}  // namespace gnomon::cli
