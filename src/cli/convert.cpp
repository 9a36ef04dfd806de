// `gnomon convert`: a shallow-water state as a table.
#include <cerrno>
#include <charconv>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <gnomon/core/names.hpp>
#include <gnomon/io/atomic_file.hpp>
#include <gnomon/io/state_file.hpp>

#include "commands.hpp"

namespace gnomon::cli {
namespace {

using Names = std::vector<std::string>;

void write_row(std::ostream& out, std::initializer_list<double> values) {
  std::array<char, 256> row{};
  char* end = row.data();
  for (const double value : values) {
    end =
        std::to_chars(end, row.data() + row.size() - 1, value, std::chars_format::general, 17).ptr;
    *end++ = ',';
  }
  end[-1] = '\n';
  out.write(row.data(), end - row.data());
}

void write_table(std::ostream& out, const StateFile& state) {
  const auto& mesh = std::get<CubedSphere>(state.mesh());
  const std::vector<double> h = state.values("h"), u = state.values("u");
  const std::vector<double>& xi = state.quadrature().nodes();
  const std::size_t nq = xi.size(), nodes = nq * nq;
  out << "lon,lat,elem_lon,elem_lat,h,u_east,u_north\n";
  for (Index element = 0; element < mesh.element_count() && out; ++element) {
    const LonLat<double> centre = point_in(mesh, element, 0, 0);
    const std::size_t first = static_cast<std::size_t>(element) * nodes;
    for (std::size_t n = 0; n < nodes; ++n) {
      const LonLat<double> point = point_in(mesh, element, xi[n % nq], xi[n / nq]);
      write_row(out, {point.lon, point.lat, centre.lon, centre.lat, h[first + n], u[2 * first + n],
                      u[2 * first + nodes + n]});
    }
  }
}

void convert(const std::string& input, const std::string& output) {
  // Also guards against swapped arguments, which would overwrite a state.
  if (!same_name(std::filesystem::path(output).extension(), ".csv")) {
    fail("convert writes CSV, so the output's name must end in .csv, not be \"", output,
         "\". Usage: gnomon convert STATE.hdf5 OUT.csv");
  }
  const StateFile state(input);
  if (!std::holds_alternative<CubedSphere>(state.mesh()) || state.components("h") != Names{""} ||
      state.components("u") != Names{"u", "v"}) {
    fail("\"", input,
         "\" is not a shallow-water state: a scalar h and a local vector u on a sphere.");
  }
  write_atomically(output, [&](const std::string& temporary) {
    std::ofstream out(temporary, std::ios::binary);
    write_table(out, state);
    out.close();
    if (!out) fail("Cannot write \"", output, "\": ", std::strerror(errno), ".");
  });
}

}  // namespace

void add_convert(CLI::App& program) {
  CLI::App& command =
      *program.add_subcommand("convert", "Write a state as CSV, a row for each node");
  const auto paths = std::make_shared<std::array<std::string, 2>>();
  command.add_option("state", (*paths)[0], "A state file")->type_name("STATE.hdf5")->required();
  command.add_option("table", (*paths)[1], "The table to write")->type_name("OUT.csv")->required();
  command.callback([=] { convert((*paths)[0], (*paths)[1]); });
}

}  // namespace gnomon::cli
