// `gnomon info`: what this build is, and what it runs on.
#include <gnomon/core/error.hpp>
#include <gnomon/core/exchange.hpp>
#include <gnomon/core/pack.hpp>
#include <gnomon/core/runtime.hpp>

#include "cli/versions.hpp"
#include "commands.hpp"
#include "models/driver/report.hpp"

namespace gnomon::cli {
namespace {

void print_info() {
  using driver::report;
  report("version", version());
  report("backend", backend());
  report("pack width",
         concatenate(pack_width<float>, " Float32, ", pack_width<double>, " Float64"));
  report("compiler", GNOMON_COMPILER);
  report("Kokkos", GNOMON_KOKKOS_VERSION);
  report("Kokkos Kernels", GNOMON_KOKKOS_KERNELS_VERSION);
  report("MPI", mpi_version());
  report("HDF5", GNOMON_HDF5_VERSION);
  report("FFT", fft_library());
  report("toml++", GNOMON_TOML_VERSION);
  report("CLI11", CLI11_VERSION);
  // Last, so that the rest is printed even where the device is missing.
  const Runtime runtime;
  report("device", device_name());
  report("threads", concatenate(concurrency()));
  report("ranks", concatenate(runtime.comm().size()));
  if (runtime.comm().size() > 1)
    report("messages", mpi_reads_device_memory() ? "direct" : "through the host");
}

}  // namespace

void add_info(CLI::App& program) {
  program.add_subcommand("info", "Print the version, backend, device and dependencies")
      ->callback(print_info);
}

}  // namespace gnomon::cli
