#include <gnomon/core/launch.hpp>
#include <gnomon/core/runtime.hpp>
#include <gnomon/core/strict.hpp>

namespace gnomon {

Runtime::Runtime(StartMpi when) : m_mpi(when), m_owns_kokkos(!Kokkos::is_initialized()) {
  if (m_owns_kokkos) Kokkos::initialize();
  detail::strict::attach();
}

Runtime::Runtime(int& argc, char** argv, StartMpi when)
    : m_mpi(when), m_owns_kokkos(!Kokkos::is_initialized()) {
  if (m_owns_kokkos) Kokkos::initialize(argc, argv);
  detail::strict::attach();
}

Runtime::~Runtime() {
  if (m_owns_kokkos) Kokkos::finalize();
}

std::string version() { return GNOMON_VERSION; }

std::string backend() { return GNOMON_BACKEND; }

// NOLINTNEXTLINE(readability-static-accessed-through-instance): a member since Kokkos 4
int concurrency() { return detail::execution_space().concurrency(); }

void fence() { Kokkos::fence(); }

}  // namespace gnomon
