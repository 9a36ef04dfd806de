// `gnomon convert`: states in another format, as a table, or for other programs to show.
#include <filesystem>
#include <gnomon/core/runtime.hpp>
#include <gnomon/io/state_tools.hpp>
#include <gnomon/io/vtk.hpp>
#include <gnomon/netcdf/netcdf.hpp>
#include <gnomon/remap/state_mapper.hpp>

#include "commands.hpp"
#include "keep_copy.hpp"
#include "models/driver/choices.hpp"
#include "models/driver/output_folder.hpp"

namespace gnomon::cli {
namespace {

namespace fs = std::filesystem;

struct ConvertRequest {
  std::string input, output, format, method = "spectral";
  std::vector<std::string> fields;
  std::vector<double> heights;
  int columns = 0, rows = 0;
  double exaggeration = 1;
  bool compress = false, force = false;
};

// Empty if the name does not say.
std::string format_by_name(const std::string& path) {
  const std::pair<const char*, const char*> formats[] = {
      {".csv", "csv"}, {".hdf5", "gnomon"}, {".h5", "gnomon"}, {".nc", "netcdf"}, {".pvd", "vtk"}};
  for (const auto& [extension, format] : formats) {
    if (same_name(fs::path(path).extension(), extension)) return format;
  }
  return "";
}

std::string format_of(const ConvertRequest& request, const CLI::App& command) {
  std::string format =
      request.format.empty()
          ? format_by_name(request.output)
          : driver::one_of("--to", request.format, {"gnomon", "climacore", "csv", "netcdf", "vtk"});
  if (format.empty()) {
    fail("The name \"", request.output,
         "\" does not say what to write. End it in .hdf5, .csv, .nc or .pvd, or give --to.");
  }
  const std::pair<const char*, bool> flags[] = {
      {"--compress", format == "gnomon" || format == "climacore"},
      {"--columns", format == "netcdf"},
      {"--rows", format == "netcdf"},
      {"--method", format == "netcdf"},
      {"--heights", format == "netcdf"},
      {"--exaggeration", format == "vtk"}};
  for (const auto& [flag, applies] : flags) {
    if (command.count(flag) > 0 && !applies)
      fail(flag, " is not for the format ", format, ". Leave it out.");
  }
  return format;
}

// A run that is stopped may leave one state in both formats.
std::vector<std::string> without_repeats(const std::vector<std::string>& states) {
  std::vector<std::string> kept;
  std::optional<StateFile> before;
  for (const std::string& path : states) {
    const StateFile file(path);
    if (before && before->format() != file.format() && before->info().time == file.info().time)
      kept.pop_back();
    kept.push_back(path);
    before = file;
  }
  return kept;
}

// Fields on one mesh share the grid of the finest. Each location of a C grid is a mesh of its own.
std::vector<MapGrid> grids_for(const StateFile& file, const std::vector<std::string>& fields,
                               const ConvertRequest& request) {
  std::vector<MapGrid> grids;
  bool has_x = false, has_y = false;
  for (const std::string& field : fields) {
    MapGrid finest =
        grid_over(file.mesh(field), file.quadrature(field), request.columns, request.rows);
    for (const std::string& other : fields) {
      if (!(file.mesh(other) == file.mesh(field))) continue;
      const MapGrid grid =
          grid_over(file.mesh(other), file.quadrature(other), request.columns, request.rows);
      if (grid.size() > finest.size()) finest = grid;
    }
    has_x = has_x || finest.x().centres.size() > 1;
    has_y = has_y || finest.y().centres.size() > 1;
    grids.push_back(finest);
  }
  if (request.rows > 1 && !has_y) fail("The space does not extend that way. Leave out --rows.");
  if (request.columns > 1 && !has_x)
    fail("The space does not extend that way. Leave out --columns.");
  return grids;
}

// With no maps yet.
MapFrame frame_of(const StateFile& file) {
  const StateInfo& info = file.info();
  const bool has_date = info.time_units.find(" since ") != std::string::npos;
  if ((!has_date && info.time_units != "s") || info.length_units != "m")
    fail("\"", file.path(),
         "\" is not in seconds and metres, as NetCDF's axes would say. Convert it to CSV or VTK.");
  MapFrame frame{info.time, {}};
  if (has_date) frame.time_units = info.time_units;
  // Format 2 has a run's date only among its parameters.
  if (const auto start = info.note("parameter start_date"); start && !has_date) {
    frame.time_units = "seconds since " + *start;
    std::replace(frame.time_units.begin(), frame.time_units.end(), 'T', ' ');
  }
  frame.calendar = info.note("calendar").value_or(frame.calendar);
  return frame;
}

void to_netcdf(const std::vector<std::string>& states, const ConvertRequest& request) {
  const bool conserves =
      driver::one_of("--method", request.method, {"spectral", "conservative"}) == "conservative";
  if (std::adjacent_find(request.heights.begin(), request.heights.end(), std::greater_equal<>()) !=
      request.heights.end())
    fail("--heights must rise.");
  const StateFile first(states.front());
  const std::vector<std::string> fields =
      request.fields.empty() ? first.field_names() : request.fields;
  const std::vector<MapGrid> grids = grids_for(first, fields, request);
  const auto has_levels = [&](const std::string& field) { return first.levels(field).has_value(); };
  if (!request.heights.empty() && std::none_of(fields.begin(), fields.end(), has_levels))
    fail("None of the fields has levels. Leave out --heights.");
  // The first field on each grid has the mapper for all of them.
  std::vector<StateMapper> mappers;
  mappers.reserve(grids.size());
  for (const MapGrid& grid : grids)
    mappers.emplace_back(grid, conserves ? RemapMethod::conservative : RemapMethod::spectral);
  const auto frame = [&](std::size_t k) {
    const StateFile file(states[k]);
    MapFrame all = frame_of(file);
    for (std::size_t f = 0; f < fields.size(); ++f) {
      const auto owner = std::find(grids.begin(), grids.end(), grids[f]) - grids.begin();
      StateMapper& mapper = mappers[static_cast<std::size_t>(owner)];
      for (MapValues& map : mapper(file, fields[f], request.heights))
        all.maps.push_back(std::move(map));
    }
    return all;
  };
  write_netcdf(request.output, states.size(), frame, first.info().note("test_case").value_or(""));
}

void convert(const ConvertRequest& request, const std::string& format) {
  const std::vector<std::string> states = driver::states_at(request.input);
  const StateFile state(states.front());
  if (states.front() != request.input && format != "netcdf" && format != "vtk")
    fail("\"", request.input,
         "\" is a folder, and only NetCDF and VTK hold several times. Name one state.");
  // Swapped arguments would otherwise destroy a state. An old table is kept beside the new.
  const bool is_table = format == "csv" && format_by_name(request.output) == "csv";
  std::error_code unknown;
  if (!is_table && !request.force && fs::exists(request.output, unknown)) {
    fail("\"", request.output, "\" exists. Choose another name, or replace it with --force.");
  }
  if (format == "netcdf") return to_netcdf(without_repeats(states), request);
  if (format == "vtk")
    return write_vtk(without_repeats(states), request.output,
                     {request.fields, request.exaggeration});
  if (format == "csv") {
    const auto write = [&] { write_table(state, request.output, request.fields); };
    return request.force ? write() : write_keeping_old(request.output, write);
  }
  convert_state(state, request.output,
                {format == "gnomon" ? FileFormat::gnomon : FileFormat::climacore, request.compress},
                request.fields);
}

}  // namespace

void add_convert(CLI::App& program) {
  CLI::App& command = *program.add_subcommand(
      "convert", "Write a state in Gnomon's format or ClimaCore's, or as CSV, NetCDF or VTK");
  const auto request = std::make_shared<ConvertRequest>();
  const auto add = [&](const char* flag, const char* kind, auto& value, const char* help) {
    return command.add_option(flag, value, help)->type_name(kind)->allow_extra_args(false);
  };
  add("state", "PATH", request->input,
      "A state in either format; for NetCDF and VTK, also a run's folder")
      ->required();
  add("output", "FILE", request->output, "The file to write")->required();
  add("--to", "FORMAT", request->format,
      "gnomon, climacore, csv, netcdf or vtk; by default, as .hdf5, .csv, .nc or .pvd says");
  add("--field", "NAME", request->fields, "Only this field. Repeat the flag for more");
  command.add_flag("--compress", request->compress, "Compress the state, without loss");
  command.add_flag("--force", request->force, "Replace a file of that name");
  add("--columns", "N", request->columns, "NetCDF: cells along longitude, or x")
      ->check(CLI::Range(1, 1 << 20));
  add("--rows", "N", request->rows, "NetCDF: cells along latitude, or y")
      ->check(CLI::Range(1, 1 << 20));
  add("--method", "NAME", request->method, "NetCDF: spectral, or conservative");
  add("--heights", "Z,...", request->heights, "NetCDF: levels, in metres over the sea")
      ->delimiter(',');
  add("--exaggeration", "X", request->exaggeration, "VTK: what heights are multiplied by");
  command.callback([=, &command] {
    const std::string format = format_of(*request, command);
    // Only a remap needs the device.
    std::optional<Runtime> runtime;
    if (format == "netcdf") runtime.emplace();
    Communicator::world().on_root([&] { convert(*request, format); });
  });
}

}  // namespace gnomon::cli
