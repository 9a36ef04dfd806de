// The cost of a cloudy, sunlit column's long and short waves.
#include <CLI/CLI.hpp>
#include <cstdio>
#include <gnomon/gnomon.hpp>
#include <gnomon/io/noise.hpp>
#include <gnomon/physics/radiative_transfer.hpp>

#include "timing.hpp"

namespace gnomon::perf {
namespace {

// Neighbours differ as much as the tropics and the poles, so they share few rows of the tables.
template <class T>
double seconds_per_column(const RadiationTables& tables, Index count, int levels,
                          const RadiationOptions& options) {
  using Scalars = Field<T, ColumnSpace<T>>;
  const auto space =
      column_space<T>(Levels(0, 60e3, levels, Stretching::tanh(1500.0 / levels)), count);
  const RadiativeTransfer radiation(space, tables, options);
  const Field<T, typename ColumnSpace<T>::Horizontal> climate(space.horizontal(), "climate");
  const Scalars weather(space, "weather"), vapour(space, "vapour"), ozone(space, "ozone");
  fill_with_noise(climate, 1);
  fill_with_noise(weather, 2);
  const auto describe = [&](const Scalars& pressure, const Scalars& temperature) {
    const auto z = height(pressure.space());
    assign(tie(pressure, temperature), (98e3 + 4e3 * climate) * exp(z / -7200),
           max(275 + 30 * climate - 6.5e-3 * z, 200 + 1e-3 * z));
  };
  describe(radiation.pressure, radiation.temperature);
  describe(radiation.face_pressure, radiation.face_temperature);
  const auto z = height(space);
  assign(tie(vapour, ozone), 4e-6 + 6e-3 * exp(1.7 * climate + 0.5 * weather - z / 2200),
         3e-8 + 8e-6 * exp(-square((z - 32e3) / 11e3)));
  const auto cover = where(z < 12e3, max(weather, 0), 0);
  const auto& clouds = radiation.clouds;
  assign(tie(member<0>(clouds), member<1>(clouds), member<2>(clouds), member<3>(clouds),
             member<4>(clouds)),
         cover, 0.02 * cover, 0.01 * cover, 1e-5 + 5e-6 * weather, 4e-5 + 2e-5 * weather);
  assign(radiation.boundary, RadiativeBoundary<double>{290, 0.98, 0.1, 0.1, 0.6, 1361});
  radiation.set_gas("h2o", vapour);
  radiation.set_gas("o3", ozone);
  const std::pair<const char*, double> mixed[] = {{"co2", 4e-4}, {"ch4", 1.8e-6}, {"n2o", 3.3e-7},
                                                  {"co", 1e-7},  {"o2", 0.2095},  {"n2", 0.7808}};
  for (const auto& [name, ratio] : mixed) radiation.set_gas(name, ratio);
  const double seconds = best_seconds([&] { radiation.solve(); }, 1);
  if (any(!isfinite(radiation.fluxes.component(0) + radiation.fluxes.component(2))))
    fail("A flux is not finite.");
  return seconds / static_cast<double>(count);
}

}  // namespace
}  // namespace gnomon::perf

int main(int count, char** arguments) {  // NOLINT(bugprone-exception-escape)
  using namespace gnomon;
  std::string folder;
  Index columns = 1000;
  int levels = 60;
  bool is_full = false, scatters = false;
  CLI::App app("Time the radiation of a cloudy column");
  app.add_option("tables", folder, "Their folder")->required();
  app.add_option("--columns", columns)->check(CLI::PositiveNumber);
  app.add_option("--levels", levels)->check(CLI::PositiveNumber);
  app.add_flag("--full", is_full, "Take the full tables");
  app.add_flag("--scattering", scatters, "In the long wave too");
  CLI11_PARSE(app, count, arguments);
  const Runtime runtime;
  const RadiationTables tables =
      read_radiation_tables(folder, is_full ? TableSize::full : TableSize::reduced);
  const RadiationOptions options{scatters ? Longwave::two_streams : Longwave::one_angle};
  std::printf("Float64: %.3g us per column\n",
              1e6 * perf::seconds_per_column<double>(tables, columns, levels, options));
  std::printf("Float32: %.3g us per column\n",
              1e6 * perf::seconds_per_column<float>(tables, columns, levels, options));
  std::printf("peak host memory: %ld KiB\n", perf::peak_kibibytes());
}
