// Starting and stopping the library, and what it was built for.
#pragma once

#include <gnomon/core/communicator.hpp>
#include <gnomon/core/execution.hpp>
#include <gnomon/core/gpu_report.hpp>
#include <string>

namespace gnomon {

enum class StartMpi {
  if_launched,  ///< only under mpirun, mpiexec, srun and their kin
  always,
};

/// Starts MPI and stops it on destruction, unless the caller has started it already. A Runtime
/// holds one; make your own only to have the ranks before Kokkos starts.
class MpiRuntime {
 public:
  explicit MpiRuntime(StartMpi when = StartMpi::if_launched);
  MpiRuntime(const MpiRuntime&) = delete;
  MpiRuntime& operator=(const MpiRuntime&) = delete;
  ~MpiRuntime();

 private:
  bool m_owns_mpi = false;
};

/// Starts MPI and Kokkos and stops them on destruction, each unless the caller has started it
/// already. It must outlive every space, field and expression.
class Runtime {
 public:
  explicit Runtime(StartMpi when = StartMpi::if_launched);
  /// Kokkos takes its own `--kokkos-` flags out of the arguments.
  Runtime(int& argc, char** argv, StartMpi when = StartMpi::if_launched);
  Runtime(const Runtime&) = delete;
  Runtime& operator=(const Runtime&) = delete;
  ~Runtime();

  /// Every rank of the program.
  const Communicator& comm() const { return m_comm; }

 private:
  MpiRuntime m_mpi;
  Communicator m_comm = Communicator::world();
  bool m_owns_kokkos;
};

/// Prints "error: message" for a program that is about to exit: once, if all ranks fail together.
/// If the others go on, it ends them all and does not return.
void report_error(const std::string& message);

/// The library's version, as "major.minor.patch".
std::string version();

/// "OpenMP", "Serial", "CUDA" or "HIP".
std::string backend();

/// The MPI library's name and version, or "none" in a build without one.
std::string mpi_version();

/// The FFT library that pressure solves use, or "none" in a build without one.
std::string fft_library();

/// The model of the GPU, or of the processor, that kernels run on.
std::string device_name();

/// How many threads the backend runs at once.
int concurrency();

/// Waits for every kernel launched so far. Only timers and raw access to Views need it.
void fence();

}  // namespace gnomon
