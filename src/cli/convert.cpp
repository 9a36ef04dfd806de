// `gnomon convert`: states in another format, as a table, or for other programs to show.
#include <filesystem>
#include <gnomon/core/runtime.hpp>
#include <gnomon/io/state_tools.hpp>
#include <gnomon/io/vtk.hpp>
#include <gnomon/netcdf/netcdf.hpp>
#include <gnomon/remap/state_mapper.hpp>

#include "commands.hpp"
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

void to_netcdf(const std::vector<std::string>& states, const ConvertRequest& request) {
  const bool conserves =
      driver::one_of("--method", request.method, {"spectral", "conservative"}) == "conservative";
  if (std::adjacent_find(request.heights.begin(), request.heights.end(), std::greater_equal<>()) !=
      request.heights.end())
    fail("--heights must rise.");
  const StateFile first(states.front());
  const std::vector<std::string> fields =
      request.fields.empty() ? first.field_names() : request.fields;
  const MapGrid grid =
      grid_over(first.mesh(fields[0]), first.quadrature(fields[0]), request.columns, request.rows);
  const auto is_ignored = [](int cells, const MapAxis& axis) {
    return cells > 1 && axis.centres.size() == 1;
  };
  if (is_ignored(request.columns, grid.x()) || is_ignored(request.rows, grid.y())) {
    fail("The space does not extend that way. Leave out ",
         is_ignored(request.rows, grid.y()) ? "--rows." : "--columns.");
  }
  const auto has_levels = [&](const std::string& field) { return first.levels(field).has_value(); };
  if (!request.heights.empty() && std::none_of(fields.begin(), fields.end(), has_levels))
    fail("None of the fields has levels. Leave out --heights.");
  StateMapper mapper(grid, conserves ? RemapMethod::conservative : RemapMethod::spectral);
  const auto frame = [&](std::size_t k) {
    const StateFile file(states[k]);
    if (file.info().time_units != "s" || file.info().length_units != "m")
      fail(
          "\"", file.path(),
          "\" is not in seconds and metres, as NetCDF's axes would say. Convert it to CSV or VTK.");
    MapFrame all{file.info().time, {}};
    for (const std::string& field : fields) {
      for (MapValues& map : mapper(file, field, request.heights))
        all.maps.push_back(std::move(map));
    }
    return all;
  };
  const auto test_case = first.info().notes.find("test_case");
  write_netcdf(request.output, states.size(), frame,
               test_case == first.info().notes.end() ? "" : test_case->second);
}

void convert(const ConvertRequest& request, const std::string& format) {
  const std::vector<std::string> states = driver::states_at(request.input);
  const StateFile state(states.front());
  if (states.front() != request.input && format != "netcdf" && format != "vtk")
    fail("\"", request.input,
         "\" is a folder, and only NetCDF and VTK hold several times. Name one state.");
  // Swapped arguments would otherwise destroy a state. A table can always be made again.
  const bool is_table = format == "csv" && format_by_name(request.output) == "csv";
  std::error_code unknown;
  if (!is_table && !request.force && fs::exists(request.output, unknown)) {
    fail("\"", request.output, "\" exists. Choose another name, or replace it with --force.");
  }
  if (format == "netcdf") return to_netcdf(states, request);
  if (format == "vtk")
    return write_vtk(states, request.output, {request.fields, request.exaggeration});
  if (format == "csv") return write_table(state, request.output, request.fields);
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
  add("--heights", "Z,...", request->heights, "NetCDF: levels, in metres")->delimiter(',');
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
