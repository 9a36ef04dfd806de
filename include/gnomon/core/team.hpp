// A team of threads that share scratch memory and meet at barriers, on a GPU or on the host.
#pragma once

#include <gnomon/core/kokkos.hpp>
#include <type_traits>

namespace gnomon {
namespace detail {

// Without the hint, a kernel past 512 bytes waits for the one before it on a GPU.
using LightWeight = Kokkos::Experimental::WorkItemProperty::HintLightWeight_t;
/// A promise of small teams, where 0 promises nothing. Without one, hipcc leaves each thread 64
/// registers. nvcc takes those that a kernel needs, which always leaves room for 256 threads, and
/// spills if it is given a bound to aim at.
#ifdef KOKKOS_ENABLE_HIP
constexpr unsigned always_possible_threads = 0;
#else
constexpr unsigned always_possible_threads = 256;
#endif
template <unsigned MostThreads>
using TeamBounds = std::conditional_t<(MostThreads > always_possible_threads),
                                      Kokkos::LaunchBounds<MostThreads, 1>, Kokkos::LaunchBounds<>>;
template <unsigned MostThreads>
using TeamPolicy = Kokkos::TeamPolicy<ExecutionSpace, LightWeight, TeamBounds<MostThreads>>;
using TeamMember = TeamPolicy<0>::member_type;

class Fibers;

/// OpenMP's teams cannot outnumber its threads, so on the host a team's threads are fibers. Each
/// runs to its next barrier before another starts, in a shuffled order, and their scratch starts
/// full of NaN: a missing barrier spoils the result every time.
class HostTeam {
 public:
  HostTeam(int league_rank, int rank, int size, Fibers* fibers)
      : m_league_rank(league_rank), m_rank(rank), m_size(size), m_fibers(fibers) {}

  int league_rank() const { return m_league_rank; }
  int team_rank() const { return m_rank; }
  int team_size() const { return m_size; }
  void team_barrier() const;

 private:
  int m_league_rank, m_rank, m_size;
  Fibers* m_fibers;
};

using TeamCall = void (*)(const void* kernel, const HostTeam& team, void* scratch);

struct HostTeamWork {
  TeamCall call;
  const void* kernel;
  const char* name;
  void* scratch;
  std::size_t scratch_bytes;
};

void run_host_team(const HostTeamWork& work, int league_rank, int size);

/// Lets the tests show that they notice a missing barrier, in whatever order the threads run.
struct HostTeamOptions {
  unsigned seed = 1;
  int skipped_barrier = -1;  ///< each thread's nth, from 0
};
HostTeamOptions& host_team_options();

}  // namespace detail

/// What a kernel that is launched on Teams gets, to learn its place and to meet its teammates. It
/// has `league_rank()`, `team_rank()`, `team_size()` and `team_barrier()`, as in Kokkos.
using Team = std::conditional_t<detail::device_is_host, detail::HostTeam, detail::TeamMember>;

}  // namespace gnomon
