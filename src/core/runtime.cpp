#include <cstdlib>
#include <gnomon/core/launch.hpp>
#include <gnomon/core/runtime.hpp>
#include <gnomon/core/strict.hpp>
#include <iostream>

#include "counting.hpp"
#include "environment.hpp"

#ifdef _OPENMP
#include <omp.h>
#endif

namespace gnomon {
namespace {

// Kokkos prints advice unless OMP_PROC_BIND is set, to anything. OpenMP has read its variables by
// the time that it answers a call, so one that is set only while Kokkos starts binds no thread.
template <class... Arguments>
void start_kokkos(Arguments&... arguments) {
#ifdef _OPENMP
  static_cast<void>(omp_get_max_threads());
#endif
  const bool is_set = detail::has_variable("OMP_PROC_BIND");
  if (!is_set) setenv("OMP_PROC_BIND", "false", 0);
  Kokkos::initialize(arguments...);
  if (!is_set) unsetenv("OMP_PROC_BIND");
}

}  // namespace

Runtime::Runtime(StartMpi when) : m_mpi(when), m_owns_kokkos(!Kokkos::is_initialized()) {
  if (m_owns_kokkos) start_kokkos();
  detail::strict::attach();
}

Runtime::Runtime(int& argc, char** argv, StartMpi when)
    : m_mpi(when), m_owns_kokkos(!Kokkos::is_initialized()) {
  if (m_owns_kokkos) start_kokkos(argc, argv);
  detail::strict::attach();
}

Runtime::~Runtime() {
  if (detail::is_counting() && m_comm.is_root() && !gpu_report().kernels.empty())
    std::cerr << gpu_report().text();
  if (m_owns_kokkos) Kokkos::finalize();
}

std::string version() { return GNOMON_VERSION; }

std::string backend() { return GNOMON_BACKEND; }

// NOLINTNEXTLINE(readability-static-accessed-through-instance): a member since Kokkos 4
int concurrency() { return execution_space().concurrency(); }

void fence() {
  detail::count_wait("a fence");
  Kokkos::fence();
}

}  // namespace gnomon
