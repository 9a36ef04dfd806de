// The only caller of Kokkos's parallel dispatch: it adapts a kernel, labels it and picks a policy.
#pragma once

#include <functional>
#include <gnomon/core/device_view.hpp>
#include <string>

namespace gnomon::detail {

/// A kernel's name for Kokkos Tools. It becomes a string only when a tool is listening, so that
/// a launch allocates nothing.
struct Label {
  const char* kernel;
  const char* subject = "";

  std::string text() const;
};

/// `count` independent calls `kernel(item)`, in groups of `tile` neighbours.
struct Items {
  Index count;
  int tile = 256;
};

/// `count` teams of `size` threads that call `kernel(team, scratch)`, sharing `scratch_bytes`.
struct Teams {
  Index count;
  int size;
  std::size_t scratch_bytes;
};

// Without the hint, a kernel past 512 bytes waits for the one before it on a GPU.
using LightWeight = Kokkos::Experimental::WorkItemProperty::HintLightWeight_t;
using TeamPolicy = Kokkos::TeamPolicy<ExecutionSpace, LightWeight>;
using Team = TeamPolicy::member_type;

/// The fast scratch memory that every backend can give a team.
constexpr std::size_t fast_scratch_bytes = 32768;
constexpr std::size_t scratch_alignment = device_is_host ? 64 : 8;

template <class Kernel>
struct ItemFunctor {
  Kernel kernel;

  GNOMON_INLINE void operator()(Index item, Index) const { kernel(item); }
};

template <class Kernel>
struct TeamFunctor {
  Kernel kernel;
  std::size_t bytes;

  GNOMON_INLINE int level() const { return bytes <= fast_scratch_bytes ? 0 : 1; }

  GNOMON_INLINE void operator()(const Team& team) const {
    auto* const block = static_cast<char*>(team.team_scratch(level()).get_shmem(bytes));
    kernel(team, block + -reinterpret_cast<std::uintptr_t>(block) % scratch_alignment);
  }

  TeamPolicy policy(const Teams& teams) const {
    TeamPolicy policy(static_cast<int>(teams.count), teams.size);
    policy.set_scratch_size(level(), Kokkos::PerTeam(static_cast<int>(bytes)));
    return policy.set_chunk_size(1);
  }
};

template <class Kernel>
TeamFunctor<DeviceView<Kernel>> team_functor(const Kernel& kernel, std::size_t scratch_bytes) {
  return {gnomon::device_view(kernel), (scratch_bytes + 7) / 8 * 8 + scratch_alignment};
}

/// The items lie along the policy's first index, because the others map to axes of a GPU's grid
/// that hold only 65,535 blocks.
template <class Kernel>
void launch(const Label& label, const Items& items, const Kernel& kernel) {
  using Order = Kokkos::Rank<2, Kokkos::Iterate::Left, Kokkos::Iterate::Left>;
  using Policy = Kokkos::MDRangePolicy<ExecutionSpace, Order, Kokkos::IndexType<Index>, LightWeight>;
  if (items.count == 0) return;
  const Index zero = 0, one = 1, tile = items.tile;
  Kokkos::parallel_for(label.text(), Policy({zero, zero}, {items.count, one}, {tile, one}),
                       ItemFunctor<DeviceView<Kernel>>{gnomon::device_view(kernel)});
}

template <class Kernel>
void launch(const Label& label, const Teams& teams, const Kernel& kernel) {
  if (teams.count == 0) return;
  const auto functor = team_functor(kernel, teams.scratch_bytes);
  Kokkos::parallel_for(label.text(), functor.policy(teams), functor);
}

/// The most threads that a team of this kernel can have, given its registers and scratch.
template <class Kernel>
int largest_team(const Kernel& kernel, std::size_t scratch_bytes) {
  const auto functor = team_functor(kernel, scratch_bytes);
  return functor.policy({1, 1, scratch_bytes}).team_size_max(functor, Kokkos::ParallelForTag());
}

/// Calls `work(item)` on the host's threads, for set-up. Rethrows the lowest item's exception.
void launch_on_host(const Label& label, Index count, const std::function<void(Index)>& work);

}  // namespace gnomon::detail
