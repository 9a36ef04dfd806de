// `gnomon convert`: a state in another format, or as a table.
#include <filesystem>
#include <gnomon/io/state_tools.hpp>

#include "choices.hpp"
#include "commands.hpp"

namespace gnomon::cli {
namespace {

namespace fs = std::filesystem;

struct ConvertRequest {
  std::string input, output, format;
  std::vector<std::string> fields;
  bool compress = false, force = false;
};

std::string format_of(const ConvertRequest& request) {
  if (!request.format.empty())
    return one_of("--to", request.format, {"gnomon", "climacore", "csv"});
  const std::string extension = fs::path(request.output).extension();
  if (same_name(extension, ".csv")) return "csv";
  if (same_name(extension, ".hdf5") || same_name(extension, ".h5")) return "gnomon";
  fail("The name \"", request.output, "\" does not say what to write. End it in .csv or .hdf5, or ",
       "give --to gnomon, climacore or csv.");
}

void convert(const ConvertRequest& request) {
  const std::string format = format_of(request);
  const StateFile state(request.input);
  // Swapped arguments would otherwise destroy a state. A table can always be made again.
  const bool is_table = format == "csv" && same_name(fs::path(request.output).extension(), ".csv");
  std::error_code unknown;
  if (!is_table && !request.force && fs::exists(request.output, unknown)) {
    fail("\"", request.output, "\" exists. Choose another name, or replace it with --force.");
  }
  if (format == "csv") {
    if (request.compress) fail("--compress is for state files, not for CSV. Leave it out.");
    write_table(state, request.output, request.fields);
  } else {
    convert_state(
        state, request.output,
        {format == "gnomon" ? FileFormat::gnomon : FileFormat::climacore, request.compress},
        request.fields);
  }
}

}  // namespace

void add_convert(CLI::App& program) {
  CLI::App& command = *program.add_subcommand(
      "convert", "Write a state in Gnomon's format, in ClimaCore's, or as CSV");
  const auto request = std::make_shared<ConvertRequest>();
  command.add_option("state", request->input, "A state in either format")
      ->type_name("FILE")
      ->required();
  command.add_option("output", request->output, "The file to write")->type_name("FILE")->required();
  command
      .add_option("--to", request->format,
                  "gnomon, climacore or csv; by default, csv for a .csv and gnomon for a .hdf5")
      ->type_name("FORMAT");
  command.add_option("--field", request->fields, "Only this field. Repeat the flag for more")
      ->type_name("NAME")
      ->allow_extra_args(false);
  command.add_flag("--compress", request->compress, "Compress the state, without loss");
  command.add_flag("--force", request->force, "Replace a file of that name");
  command.callback([=] { Communicator::world().on_root([&] { convert(*request); }); });
}

}  // namespace gnomon::cli
