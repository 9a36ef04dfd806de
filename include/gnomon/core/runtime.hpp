// Starting and stopping the library, and what it was built for.
#pragma once

#include <string>

namespace gnomon {

/// Starts Kokkos and stops it on destruction, unless the caller has started it already.
/// It must outlive every space, field and expression.
class Runtime {
 public:
  Runtime();
  /// Kokkos takes its own `--kokkos-` flags out of the arguments.
  Runtime(int& argc, char** argv);
  Runtime(const Runtime&) = delete;
  Runtime& operator=(const Runtime&) = delete;
  ~Runtime();

 private:
  bool m_owns_kokkos;
};

/// The library's version, as "major.minor.patch".
std::string version();

/// "OpenMP", "Serial", "CUDA" or "HIP".
std::string backend();

/// The model of the GPU, or of the processor, that kernels run on.
std::string device_name();

/// How many threads the backend runs at once.
int concurrency();

/// Waits for every kernel launched so far. Only timers and raw access to Views need it.
void fence();

}  // namespace gnomon
