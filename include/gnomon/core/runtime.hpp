// Starting and stopping the library, and what it was built for.
#pragma once

#include <gnomon/core/communicator.hpp>
#include <gnomon/core/execution.hpp>
#include <gnomon/core/gpu_report.hpp>
#include <string>

namespace gnomon {

/// When a Runtime starts MPI.
enum class StartMpi {
  /// MPI starts only under mpirun, mpiexec, srun and their kin.
  if_launched,
  /// MPI starts even in a process that no launcher started.
  always,
};

/// Starts MPI and stops it on destruction, unless the caller has started it already. A Runtime
/// holds one; make your own only to have the ranks before Kokkos starts.
class MpiRuntime {
 public:
  /// Starts MPI, if `when` calls for it and it is not running.
  explicit MpiRuntime(StartMpi when = StartMpi::if_launched);
  MpiRuntime(const MpiRuntime&) = delete;
  MpiRuntime& operator=(const MpiRuntime&) = delete;
  /// Stops MPI, if this object started it.
  ~MpiRuntime();

 private:
  bool m_owns_mpi = false;
};

/// Starts MPI and Kokkos and stops them on destruction, each unless the caller has started it
/// already. It must outlive every space, field and expression.
class Runtime {
 public:
  /// Starts whichever of MPI and Kokkos is not running; MPI only if `when` calls for it.
  explicit Runtime(StartMpi when = StartMpi::if_launched);
  /// Starts MPI and Kokkos, and lets Kokkos take its own `--kokkos-` flags out of the arguments.
  Runtime(int& argc, char** argv, StartMpi when = StartMpi::if_launched);
  Runtime(const Runtime&) = delete;
  Runtime& operator=(const Runtime&) = delete;
  /// Stops whichever of Kokkos and MPI this object started.
  ~Runtime();

  /// The communicator of every rank of the program.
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

/// The backend that the library was built for: "OpenMP", "Serial", "CUDA" or "HIP".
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
