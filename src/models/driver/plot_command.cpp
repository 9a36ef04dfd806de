// `gnomon plot`: a picture or an animation, of states or of a NetCDF file.
#include <cmath>
#include <gnomon/core/error.hpp>
#include <gnomon/core/runtime.hpp>

#include "choices.hpp"
#include "draw.hpp"
#include "keep_copy.hpp"
#include "settings.hpp"
#include "tool_commands.hpp"

namespace gnomon::driver {
namespace {

struct PlotFlags {
  std::string input, output, pressures;
  std::optional<std::string> method;
  std::vector<double> range;
  plot::Request request;
  bool force = false;
};

void draw_as_typed(PlotFlags flags, const ModelDefinition* model) {
  constexpr std::size_t most_panels = 16;
  if (flags.request.fields.size() > most_panels)
    fail("A picture has at most ", most_panels, " panels. Name fewer fields.");
  flags.request.pressures = pressures_in("--pressures", flags.pressures);
  // A cut has no width, and so no cells for a conservative mean.
  if (flags.method)
    flags.request.method =
        remap_method_in("--method", one_of("--method", *flags.method, {"spectral", "bilinear"}));
  if (!flags.range.empty()) {
    if (!(flags.range[0] < flags.range[1] && std::isfinite(flags.range[1] - flags.range[0])))
      fail("--range takes a low value and then a higher one.");
    flags.request.range = {flags.range[0], flags.range[1]};
  }
  if (!flags.force) flags.request.guard = write_keeping_old;
  draw(flags.input, flags.output, flags.request, model);
}

}  // namespace

void add_plot(CLI::App& program, const ModelDefinition* model) {
  CLI::App& command = *program.add_subcommand(
      "plot", "Draw maps, sections, profiles or spectra, or an animation of them");
  const auto flags = std::make_shared<PlotFlags>();
  plot::Request& request = flags->request;
  command
      .add_option("state", flags->input,
                  "A state, a run's output folder, or a .nc that Gnomon wrote")
      ->type_name("PATH")
      ->required();
  command
      .add_option("output", flags->output,
                  "A .png of the last time, or a .gif of all; by default, beside them")
      ->type_name("FILE");
  command
      .add_option("--field", request.fields,
                  "A field, a diagnostic, or a component such as u_north. Each gets a panel")
      ->type_name("NAME,...")
      ->delimiter(',')
      ->allow_extra_args(false);
  auto* const height =
      command.add_option("--height", request.height, "A map at this height over the sea")
          ->type_name("METRES");
  command
      .add_option("--pressures", flags->pressures,
                  "A map at this pressure in pascals, or a section on several")
      ->type_name("P,...")
      ->excludes(height);
  auto* const x = command.add_option("--lon,--x", request.x, "A section at this longitude, or x")
                      ->type_name("X");
  command
      .add_option("--lat,--y", request.y, "A section at this latitude, or y; with --lon, a profile")
      ->type_name("Y");
  command.add_flag("--zonal", request.is_zonal, "The mean along longitude, or x")->excludes(x);
  command
      .add_option("--range", flags->range,
                  "The values at the ends of the colour bar, or of a curve's axis")
      ->type_name("LOW HIGH")
      ->expected(2)
      ->allow_extra_args(false);
  command
      .add_option("--method", flags->method,
                  "For states: spectral, or bilinear, which makes no new extremes")
      ->type_name("NAME");
  command.add_option("--title", request.title, "What the title says before the time")
      ->type_name("TEXT");
  command.add_flag("--force", flags->force, "Replace a file of that name, and keep no copy");
  command.callback([=] {
    const Runtime runtime;
    runtime.comm().on_root([&] { draw_as_typed(*flags, model); });
  });
}

}  // namespace gnomon::driver
