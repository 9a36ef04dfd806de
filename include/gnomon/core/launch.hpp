// The only caller of Kokkos's parallel dispatch: it adapts a kernel, checks it, labels it and
// picks a policy.
#pragma once

#include <functional>
#include <gnomon/core/device_view.hpp>
#include <gnomon/core/team.hpp>
#include <string>

namespace gnomon {

/// A kernel's name in errors and for Kokkos Tools: "gnomon::kernel::subject".
struct Label {
  const char* kernel;
  const char* subject = "";

  std::string text() const;
  /// Empty unless a tool is listening, so that a launch allocates nothing.
  std::string text_for_tools() const;
};

/// `count` independent calls `kernel(item)`, in groups of `tile` neighbours.
struct Items {
  Index count;
  int tile = largest_tile;
  static constexpr int largest_tile = 256;
};

/// `count` teams of `size` threads that call `kernel(team, scratch)`, sharing `scratch_bytes`.
struct Teams {
  Index count;
  int size;
  std::size_t scratch_bytes = 0;
};

namespace detail {

struct Division {
  Index quotient;
  int remainder;
};

/// A GPU divides 32-bit numbers several times faster than 64-bit ones.
GNOMON_INLINE Division divide(Index item, int count) {
  const Index quotient =
      item >> 32 == 0 ? Index{static_cast<std::uint32_t>(item) / static_cast<std::uint32_t>(count)}
                      : item / count;
  return {quotient, static_cast<int>(item - quotient * count)};
}

/// The default instance. In Kokkos 4, a policy that makes its own goes to the heap for it.
const ExecutionSpace& execution_space();

/// These throw, on every backend, if any GPU would reject the launch.
void check_limits(const Label& label, const Items& items);
void check_limits(const Label& label, const Teams& teams);

/// The fast scratch memory that every backend can give a team. More lies in main memory.
constexpr std::size_t fast_scratch_bytes = 32768;
constexpr std::size_t scratch_alignment = device_is_host ? 64 : 8;

template <class Kernel>
struct ItemFunctor {
  Kernel kernel;

  GNOMON_INLINE void operator()(Index item, Index) const { kernel(item); }
};

/// A kernel with a member `most_threads` promises that its teams are no larger.
template <class Kernel, class = void>
constexpr unsigned team_bound = 0;
template <class Kernel>
inline constexpr unsigned team_bound<Kernel, std::void_t<decltype(Kernel::most_threads)>> =
    Kernel::most_threads;

template <class Kernel>
struct TeamFunctor {
  using Policy = TeamPolicy<team_bound<Kernel>>;
  Kernel kernel;
  Teams teams;
  const char* name;  ///< read on the host alone

  GNOMON_INLINE void operator()(const TeamMember& member) const {
    // A level that is known only at run time would push Kokkos's table of levels out of registers.
    auto* const block =
        static_cast<char*>(level() == 0 ? member.team_scratch(0).get_shmem(bytes(), 0)
                                        : member.team_scratch(1).get_shmem(bytes(), 1));
    char* const scratch = block + -reinterpret_cast<std::uintptr_t>(block) % scratch_alignment;
#if GNOMON_DETAIL_GPU_COMPILER
    kernel(member, scratch);
#else
    const auto call = [](const void* erased, const HostTeam& team, void* memory) {
      (*static_cast<const Kernel*>(erased))(team, memory);
    };
    run_host_team({call, &kernel, name, scratch, teams.scratch_bytes}, member.league_rank(),
                  teams.size);
#endif
  }

  Policy policy() const {
    Policy policy(execution_space(), static_cast<int>(teams.count),
                  device_is_host ? 1 : teams.size);
    policy.set_scratch_size(level(), Kokkos::PerTeam(static_cast<ScratchBytes>(bytes())));
    return policy.set_chunk_size(1);
  }

 private:
  GNOMON_INLINE std::size_t bytes() const {
    return (teams.scratch_bytes + 7) / 8 * 8 + scratch_alignment;
  }
  GNOMON_INLINE int level() const { return teams.scratch_bytes <= fast_scratch_bytes ? 0 : 1; }
};

/// The most threads that a team of this kernel can have, given its registers and scratch. The host
/// answers as a GPU does for a kernel that uses all the registers it may.
template <class Kernel>
int largest_team([[maybe_unused]] const Kernel& kernel,
                 [[maybe_unused]] std::size_t scratch_bytes) {
  if constexpr (device_is_host) {
    return 256;
  } else {
    const TeamFunctor<DeviceView<Kernel>> functor{
        gnomon::device_view(kernel), {1, 1, scratch_bytes}, ""};
    return functor.policy().team_size_max(functor, Kokkos::ParallelForTag());
  }
}

/// Calls `work(item)` on the host's threads, for set-up. Rethrows the lowest item's exception.
void launch_on_host(const Label& label, Index count, const std::function<void(Index)>& work);

}  // namespace detail

/// Runs the `device_view` of a kernel, without waiting for it. The items lie along the policy's
/// first index, because the others map to axes of a GPU's grid that hold only 65,535 blocks.
template <class Kernel>
void launch(const Label& label, const Items& items, const Kernel& kernel) {
  static_assert(detail::DeviceSafe<Kernel, true>::value);
  using Order = Kokkos::Rank<2, Kokkos::Iterate::Left, Kokkos::Iterate::Left>;
  using Policy =
      Kokkos::MDRangePolicy<ExecutionSpace, Order, Kokkos::IndexType<Index>,
                            detail::TeamBounds<Items::largest_tile>, detail::LightWeight>;
  detail::check_limits(label, items);
  const detail::ItemFunctor<DeviceView<Kernel>> functor{gnomon::device_view(kernel)};
  detail::strict::check_captures(label, functor.kernel);
  if (items.count == 0) return;
  const Index zero = 0, one = 1, tile = items.tile;
  Kokkos::parallel_for(
      label.text_for_tools(),
      Policy(detail::execution_space(), {zero, zero}, {items.count, one}, {tile, one}), functor);
}

template <class Kernel>
void launch(const Label& label, const Teams& teams, const Kernel& kernel) {
  static_assert(detail::DeviceSafe<Kernel, true>::value);
  detail::check_limits(label, teams);
  const detail::TeamFunctor<DeviceView<Kernel>> functor{gnomon::device_view(kernel), teams,
                                                        label.kernel};
  detail::strict::check_captures(label, functor.kernel);
  if (teams.count > 0) Kokkos::parallel_for(label.text_for_tools(), functor.policy(), functor);
}

}  // namespace gnomon
