// `gnomon convert`: states in another format, as a table, or for other programs to show.
#include <filesystem>
#include <gnomon/core/runtime.hpp>
#include <gnomon/io/state_tools.hpp>
#include <gnomon/io/vtk.hpp>
#include <gnomon/netcdf/netcdf.hpp>
#include <gnomon/remap/map_filters.hpp>

#include "choices.hpp"
#include "keep_copy.hpp"
#include "model_fields.hpp"
#include "output_folder.hpp"
#include "settings.hpp"
#include "tool_commands.hpp"

namespace gnomon::driver {
namespace {

namespace fs = std::filesystem;

struct ConvertRequest {
  std::string input, output, format, pressures, method = "spectral";
  std::vector<std::string> fields;
  std::vector<double> heights;
  int columns = 0, rows = 0;
  double exaggeration = 1;
  bool compress = false, force = false, is_zonal = false;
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
          : one_of("--to", request.format, {"gnomon", "climacore", "csv", "netcdf", "vtk"});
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
      {"--pressures", format == "netcdf"},
      {"--zonal", format == "netcdf"},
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

/// Each grid, with the fields that go to it.
using Groups = std::vector<std::pair<MapGrid, std::vector<std::string>>>;

// Fields on one mesh share the grid of the finest. Each location of a C grid is a mesh of its own.
Groups grids_for(const StateFile& file, ModelFields& source, const ConvertRequest& request) {
  const std::vector<std::string>& fields =
      request.fields.empty() ? file.field_names() : request.fields;
  Groups groups;
  bool has_x = false, has_y = false;
  for (const std::string& field : fields) {
    MapGrid finest = source.grid(file, field, request.columns, request.rows);
    for (const std::string& other : fields) {
      if (!is_stored(file, field) || !is_stored(file, other) ||
          !(file.mesh(other) == file.mesh(field)))
        continue;
      const MapGrid grid = source.grid(file, other, request.columns, request.rows);
      if (grid.size() > finest.size()) finest = grid;
    }
    has_x = has_x || finest.x().centres.size() > 1;
    has_y = has_y || finest.y().centres.size() > 1;
    const auto is_same = [&](const MapGrid& grid) {
      return grid == finest && grid.x().is_reduced == finest.x().is_reduced &&
             grid.y().is_reduced == finest.y().is_reduced;
    };
    auto group = std::find_if(groups.begin(), groups.end(),
                              [&](const auto& known) { return is_same(known.first); });
    if (group == groups.end()) group = groups.insert(group, {finest, {}});
    group->second.push_back(field);
  }
  if (request.rows > 1 && !has_y) fail("The space does not extend that way. Leave out --rows.");
  if (request.columns > 1 && !has_x)
    fail("The space does not extend that way. Leave out --columns.");
  return groups;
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

MapLevels levels_asked_for(const ConvertRequest& request) {
  if (!request.pressures.empty())
    return {MapLevels::Kind::pressure, pressures_in("--pressures", request.pressures)};
  if (std::adjacent_find(request.heights.begin(), request.heights.end(), std::greater_equal<>()) !=
      request.heights.end())
    fail("--heights must rise.");
  return {request.heights.empty() ? MapLevels::Kind::none : MapLevels::Kind::height,
          request.heights};
}

void to_netcdf(const std::vector<std::string>& states, const ConvertRequest& request,
               const ModelDefinition* model) {
  const RemapMethod method = remap_method_in("--method", request.method);
  const MapLevels levels = levels_asked_for(request);
  const StateFile first(states.front());
  ModelFields source(model, request.rows);
  std::vector<ModelFields::Mapper> mappers;
  for (const auto& [grid, fields] : grids_for(first, source, request))
    mappers.push_back(source.mapper(fields, grid, method, levels));
  const auto frame = [&](std::size_t k) {
    const StateFile file(states[k]);
    MapFrame all = frame_of(file);
    for (const ModelFields::Mapper& mapper : mappers) {
      MapFrame part = mapper(file);
      for (MapValues& map : part.maps)
        all.maps.push_back(request.is_zonal ? zonal_mean(map) : std::move(map));
      all.spectra.insert(all.spectra.end(), part.spectra.begin(), part.spectra.end());
    }
    const auto is_flat = [](const auto& one) { return one.levels.kind == MapLevels::Kind::none; };
    if (!levels.values.empty() && std::all_of(all.maps.begin(), all.maps.end(), is_flat) &&
        std::all_of(all.spectra.begin(), all.spectra.end(), is_flat))
      fail("None of the fields has levels. Leave out ",
           request.heights.empty() ? "--pressures." : "--heights.");
    return all;
  };
  write_netcdf(request.output, states.size(), frame, first.info().note("test_case").value_or(""));
}

void convert(const ConvertRequest& request, const std::string& format,
             const ModelDefinition* model) {
  const std::vector<std::string> states = states_at(request.input);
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
  if (format == "netcdf") return to_netcdf(without_repeats(states), request, model);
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

void add_convert(CLI::App& program, const ModelDefinition* model) {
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
  add("--field", "NAME,...", request->fields, "Only these fields; for NetCDF, diagnostics too")
      ->delimiter(',');
  command.add_flag("--compress", request->compress, "Compress the state, without loss");
  command.add_flag("--force", request->force, "Replace a file of that name");
  add("--columns", "N", request->columns, "NetCDF: cells along longitude, or x")
      ->check(CLI::Range(1, 1 << 20));
  add("--rows", "N", request->rows, "NetCDF: cells along latitude, or y")
      ->check(CLI::Range(1, 1 << 20));
  add("--method", "NAME", request->method, "NetCDF: spectral, bilinear or conservative");
  auto* const heights =
      add("--heights", "Z,...", request->heights, "NetCDF: levels, in metres over the sea")
          ->delimiter(',');
  add("--pressures", "P,...", request->pressures, "NetCDF: levels, in pascals")->excludes(heights);
  command.add_flag("--zonal", request->is_zonal, "NetCDF: only the means along longitude, or x");
  add("--exaggeration", "X", request->exaggeration, "VTK: what heights are multiplied by");
  command.callback([=, &command] {
    const std::string format = format_of(*request, command);
    // Only a remap needs the device.
    std::optional<Runtime> runtime;
    if (format == "netcdf") runtime.emplace();
    Communicator::world().on_root([&] { convert(*request, format, model); });
  });
}

}  // namespace gnomon::driver
