// The only caller of Kokkos's parallel dispatch: it adapts a kernel, checks it, labels it and
// picks a policy.
#pragma once

#include <algorithm>
#include <functional>
#include <gnomon/core/detail/division.hpp>
#include <gnomon/core/device_view.hpp>
#include <gnomon/core/execution.hpp>
#include <gnomon/core/team.hpp>
#include <string>

namespace gnomon {

/// A kernel's name in errors and for Kokkos Tools: "gnomon::kernel::subject".
struct Label {
  /// The name of the operation, such as "assign".
  const char* kernel;
  /// What the operation works on, such as the name of a field. It may be empty.
  const char* subject = "";

  /// The whole name, as "gnomon::kernel::subject".
  std::string text() const;
  /// Puts `text()` into `out`, in the memory that `out` already has.
  void write_to(std::string& out) const;
  /// The whole name if a Kokkos tool is listening. Otherwise it is empty, so that a launch
  /// allocates nothing.
  std::string text_for_tools() const;
};

/// The work of a launch as independent calls, `kernel(item)`.
struct Items {
  /// The number of calls. Their items count from 0.
  Index count;
  /// How many adjacent items run together, as a GPU's block or on one thread of a CPU.
  int tile = largest_tile;
  /// The most items that a tile may have.
  static constexpr int largest_tile = 256;
};

/// The work of a launch as teams of threads, each of which calls `kernel(team, scratch)`.
struct Teams {
  /// The number of teams.
  Index count;
  /// The number of threads in each team.
  int size;
  /// The size of the scratch memory that a team's threads share.
  std::size_t scratch_bytes = 0;
};

namespace detail {

/// HIP counts a launch's threads in 32 bits. More items are launched a part at a time.
constexpr Index most_threads_in_launch = (Index{1} << 32) - 1;

/// These throw, on every backend, if any GPU would reject the launch.
void check_limits(const Label& label, const Items& items);
void check_limits(const Label& label, const Teams& teams);

/// The shared memory that Kokkos lets any GPU's team have: 48 KiB, less what it keeps for itself.
constexpr std::size_t shared_memory_bytes = 40928;
/// The shared memory that a team may have on this GPU. A CPU gives `shared_memory_bytes`.
std::size_t device_shared_memory_bytes();
/// Kokkos's limit for the first level of a CPU's scratch.
constexpr std::size_t fast_scratch_bytes = 32768;
constexpr std::size_t scratch_alignment = device_is_host ? 64 : 8;

/// A team's scratch as Kokkos is asked for it, with room to align it.
struct TeamScratch {
  std::size_t bytes;
  /// A GPU's level 1 lies in main memory.
  int level;

  explicit TeamScratch(std::size_t wanted);

  template <class Policy>
  Policy added_to(Policy policy) const {
    policy.set_scratch_size(level, Kokkos::PerTeam(static_cast<ScratchBytes>(bytes)));
    return policy.set_chunk_size(1);
  }

  template <bool IsShared = false>
  GNOMON_INLINE char* of(const TeamMember& member) const {
    // A level that is known only at run time would push Kokkos's table of levels out of registers.
    auto* const block =
        static_cast<char*>(IsShared || level == 0 ? member.team_scratch(0).get_shmem(bytes, 0)
                                                  : member.team_scratch(1).get_shmem(bytes, 1));
    char* const aligned = block + -reinterpret_cast<std::uintptr_t>(block) % scratch_alignment;
    return IsShared ? in_shared_memory(aligned) : aligned;
  }
};

/// The policy of a launch of Items, whose second index is always 0. It is not a RangePolicy, whose
/// constructor goes to the heap in Kokkos 4.
template <class... Hints>
using ItemPolicy =
    Kokkos::MDRangePolicy<ExecutionSpace,
                          Kokkos::Rank<2, Kokkos::Iterate::Left, Kokkos::Iterate::Left>,
                          Kokkos::IndexType<Index>, Hints...>;

using TileCall = void (*)(const void* kernel, Index first, Index end);

struct ErasedKernel {
  const void* object;
  std::size_t bytes;
};

#if GNOMON_DETAIL_GPU_COMPILER

template <class Kernel>
struct ItemFunctor {
  Kernel kernel;

  GNOMON_INLINE void operator()(Index item, Index) const { kernel(item); }
};

/// The items lie along the policy's first index, because the others map to axes of a GPU's grid
/// that hold only 65,535 blocks.
template <class Kernel>
void dispatch(const Label& label, const Items& items, const Kernel& kernel) {
  using Policy = ItemPolicy<TeamBounds<Items::largest_tile>, LightWeight>;
  const Index zero = 0, one = 1, tile = items.tile;
  const Index most = most_threads_in_launch / tile * tile;
  for (Index first = 0; first < items.count; first += most) {
    const Index end = std::min(first + most, items.count);
    Kokkos::parallel_for(label.text_for_tools(),
                         Policy(execution_space(), {first, zero}, {end, one}, {tile, one}),
                         ItemFunctor<Kernel>{kernel});
  }
}

/// A kernel with a member `most_threads` promises that its teams are no larger.
template <class Kernel, class = void>
constexpr unsigned team_bound = 0;
template <class Kernel>
inline constexpr unsigned team_bound<Kernel, std::void_t<decltype(Kernel::most_threads)>> =
    Kernel::most_threads;

/// A kernel whose member `fits_shared_memory` is true promises that its scratch does.
template <class Kernel, class = void>
constexpr bool fits_shared_memory = false;
template <class Kernel>
inline constexpr bool fits_shared_memory<Kernel, std::enable_if_t<Kernel::fits_shared_memory>> =
    true;

template <class Kernel>
struct TeamFunctor {
  Kernel kernel;
  TeamScratch scratch;

  GNOMON_INLINE void operator()(const TeamMember& member) const {
    kernel(member, scratch.of<fits_shared_memory<Kernel>>(member));
  }
};

template <class Kernel>
void dispatch(const Label& label, const Teams& teams, const Kernel& kernel) {
  const TeamFunctor<Kernel> functor{kernel, TeamScratch(teams.scratch_bytes)};
  const TeamPolicy<team_bound<Kernel>> policy(execution_space(), static_cast<int>(teams.count),
                                              teams.size);
  Kokkos::parallel_for(label.text_for_tools(), functor.scratch.added_to(policy), functor);
}

#else

// A CPU calls a kernel through a pointer, for each tile or team, so that Kokkos's loops are
// compiled once and not for every kernel.

void dispatch_on_host(const Label& label, const Items& items, TileCall call, ErasedKernel kernel);
void dispatch_on_host(const Label& label, const Teams& teams, TeamCall call, ErasedKernel kernel);

template <class Kernel>
void run_tile(const void* erased, Index first, Index end) {
  // Stores cannot change a local copy, so its pointers and constants are read once.
  const Kernel kernel = *static_cast<const Kernel*>(erased);
  for (Index item = first; item < end; ++item) kernel(item);
}

template <class Kernel>
void run_teammate(const void* erased, const HostTeam& team, void* scratch) {
  (*static_cast<const Kernel*>(erased))(team, scratch);
}

template <class Kernel>
void dispatch(const Label& label, const Items& items, const Kernel& kernel) {
  dispatch_on_host(label, items, run_tile<Kernel>, {&kernel, sizeof kernel});
}

template <class Kernel>
void dispatch(const Label& label, const Teams& teams, const Kernel& kernel) {
  dispatch_on_host(label, teams, run_teammate<Kernel>, {&kernel, sizeof kernel});
}

#endif

template <class Work, class Kernel>
void check_and_dispatch(const Label& label, const Work& work, const Kernel& kernel) {
  check_limits(label, work);
  strict::check_captures(label, kernel);
  if (work.count > 0) dispatch(label, work, kernel);
}

/// Calls `work(item)` on the host's threads, for set-up. Rethrows the lowest item's exception.
void launch_on_host(const Label& label, Index count, const std::function<void(Index)>& work);

}  // namespace detail

/// Calls `kernel(item)` for each item in parallel, without waiting. What runs is the kernel's
/// `device_view`. It throws, on every backend, if any GPU would reject the launch.
template <class Kernel>
void launch(const Label& label, const Items& items, const Kernel& kernel) {
  static_assert(detail::DeviceSafe<Kernel, true>::value);
  detail::check_and_dispatch(label, items, gnomon::device_view(kernel));
}

/// Calls `kernel(team, scratch)` on each thread of each Team, without waiting. What runs is the
/// kernel's `device_view`. It throws, on every backend, if any GPU would reject the launch.
template <class Kernel>
void launch(const Label& label, const Teams& teams, const Kernel& kernel) {
  static_assert(detail::DeviceSafe<Kernel, true>::value);
  detail::check_and_dispatch(label, teams, gnomon::device_view(kernel));
}

}  // namespace gnomon
