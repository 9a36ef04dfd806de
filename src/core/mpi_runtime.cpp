// Starting MPI, and giving each rank its share of the node.
#include <sched.h>

#include <algorithm>
#include <cstdlib>
#include <gnomon/core/error.hpp>
#include <gnomon/core/runtime.hpp>
#include <vector>

#include "channel.hpp"
#include "departure.hpp"
#include "environment.hpp"

#ifdef _OPENMP
#include <omp.h>
#endif

namespace gnomon {
namespace {

// How many ranks a launcher says that it started: 0 if there is no launcher, and 1 if it does not
// say. Slurm's variables for a step are absent from a batch script itself.
long launched_ranks() {
  for (const char* size : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "MV2_COMM_WORLD_SIZE"}) {
    if (const char* const text = std::getenv(size)) return std::strtol(text, nullptr, 10);
  }
  const char* const tasks = std::getenv("SLURM_STEP_NUM_TASKS");
  // A shell from `srun --pty` is a step of one task.
  if (tasks != nullptr && std::strtol(tasks, nullptr, 10) > 1)
    return std::strtol(tasks, nullptr, 10);
  for (const char* rank : {"PMIX_RANK", "PMI_RANK", "PALS_RANKID", "ALPS_APP_PE"}) {
    if (detail::has_variable(rank)) return 1;
  }
  return 0;
}

}  // namespace

#ifdef GNOMON_HAS_MPI

namespace {

// OpenMP would give every rank a thread for each core that it may use, even where ranks share them.
void share_cores([[maybe_unused]] MPI_Comm node) {
#ifdef _OPENMP
  cpu_set_t cores;
  CPU_ZERO(&cores);
  sched_getaffinity(0, sizeof cores, &cores);
  std::vector<int> users(CPU_SETSIZE);
  for (std::size_t core = 0; core < users.size(); ++core)
    users[core] = CPU_ISSET(core, &cores) ? 1 : 0;
  MPI_Allreduce(MPI_IN_PLACE, users.data(), CPU_SETSIZE, MPI_INT, MPI_SUM, node);
  int sharers = 1;
  for (std::size_t core = 0; core < users.size(); ++core) {
    if (CPU_ISSET(core, &cores)) sharers = std::max(sharers, users[core]);
  }
  if (!detail::has_variable("OMP_NUM_THREADS")) {
    omp_set_num_threads(std::max(1, omp_get_max_threads() / sharers));
  }
#endif
}

// Kokkos deals out the GPUs by a rank's number on its node, but learns that only from the variables
// of a few launchers. Every version reads this one.
void share_gpus(MPI_Comm node) {
  int rank = 0;
  MPI_Comm_rank(node, &rank);
  setenv("MV2_COMM_WORLD_LOCAL_RANK", std::to_string(rank).c_str(), 0);
}

}  // namespace

MpiRuntime::MpiRuntime(StartMpi when) {
  int started = 0;
  MPI_Initialized(&started);
  if (started != 0 || (when == StartMpi::if_launched && launched_ranks() == 0)) return;
  const long expected = launched_ranks();
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
  const Communicator world = Communicator::world();
  if (world.size() == 1 && expected > 1) {
    fail("This is one of ", expected, " ranks, but ", mpi_version(), " sees no others. Start it ",
         "with that MPI's own mpirun, or with the right `srun --mpi`.");
  }
  m_owns_mpi = true;
  detail::prepare_departure();
  if (world.size() == 1) return;
  share_cores(world.channel().on_node());
  share_gpus(world.channel().on_node());
}

MpiRuntime::~MpiRuntime() {
  if (!m_owns_mpi || !detail::mpi_is_running()) return;
  // An exception's message is printed only where it is caught, so the end waits for that.
  if (std::uncaught_exceptions() > 0) {
    std::atexit(detail::depart_after_failure);
  } else {
    detail::depart();
  }
}

std::string mpi_version() {
  std::string text(MPI_MAX_LIBRARY_VERSION_STRING, '\0');
  int length = 0;
  MPI_Get_library_version(text.data(), &length);
  return text.substr(0, text.find_first_of({',', '\n', '\0'}));
}

#else

MpiRuntime::MpiRuntime(StartMpi when) {
  // Each copy would do all the work, and write over the others' files.
  if (launched_ranks() > 1) {
    fail("This build has no MPI, but it was started as one of ", launched_ranks(), " ranks. Start ",
         "it once, or build with -DGNOMON_MPI=ON.");
  }
  if (when == StartMpi::always) fail("MPI is not in this build. Build with -DGNOMON_MPI=ON.");
}

MpiRuntime::~MpiRuntime() { static_cast<void>(m_owns_mpi); }

std::string mpi_version() { return "none"; }

#endif

}  // namespace gnomon
