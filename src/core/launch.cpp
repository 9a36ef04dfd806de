#include <algorithm>
#include <exception>
#include <gnomon/core/error.hpp>
#include <gnomon/core/launch.hpp>
#include <mutex>
#include <system_error>
#include <thread>

#include "counting.hpp"
#include "crowding.hpp"
#include "traced_launch.hpp"

namespace gnomon {

void Label::write_to(std::string& out) const {
  out.assign("gnomon::").append(kernel).append(*subject != '\0' ? "::" : "").append(subject);
}

std::string Label::text() const {
  std::string out;
  write_to(out);
  return out;
}

std::string Label::text_for_tools() const {
  return Kokkos::Profiling::profileLibraryLoaded() ? text() : std::string();
}

namespace detail {
namespace {

constexpr Index most_blocks = 2147483647, most_threads = 1024;

void check_range(const Label& label, const char* what, Index value, Index least, Index most) {
  if (value < least || value > most) {
    fail("A GPU would reject the kernel \"", label.text(), "\": it asks for ", value, " ", what,
         ", but ", least, " to ", most, " are possible.");
  }
}

}  // namespace

std::size_t device_shared_memory_bytes() {
#if GNOMON_DETAIL_GPU_COMPILER
  // Kokkos counts 8 bytes of a kernel's own shared memory, which nvcc pads to 16. A team of 1024
  // has no room for the difference.
  constexpr std::size_t padding = 8;
  static const std::size_t bytes =
      (static_cast<std::size_t>(TeamPolicy<0>::scratch_size_max(0)) - scratch_alignment - padding) /
      8 * 8;
  return bytes;
#else
  return shared_memory_bytes;
#endif
}

TeamScratch::TeamScratch(std::size_t wanted)
    : bytes((wanted + 7) / 8 * 8 + scratch_alignment),
      level(int{device_is_host ? bytes > fast_scratch_bytes
                               : wanted > device_shared_memory_bytes()}) {}

void check_limits(const Label& label, const Items& items) {
  check_range(label, "items in a tile", items.tile, 1, Items::largest_tile);
  check_range(label, "items", items.count, 0, most_blocks * items.tile);
}

void check_limits(const Label& label, const Teams& teams) {
  check_range(label, "teams", teams.count, 0, most_blocks);
  check_range(label, "threads in a team", teams.size, 1, most_threads);
  check_range(label, "threads in all", teams.count * teams.size, 0, most_threads_in_launch);
  // Kokkos's limit for the slower level of scratch, less the room for aligning it.
  check_range(label, "bytes of scratch for a team", static_cast<Index>(teams.scratch_bytes), 0,
              (20 << 20) - 128);
}

#if !GNOMON_DETAIL_GPU_COMPILER

void dispatch_on_host(const Label& label, const Items& items, TileCall call, ErasedKernel kernel) {
  const Index zero = 0, one = 1, tiles = (items.count + items.tile - 1) / items.tile;
  const bool is_traced = is_counting();
  const std::size_t row =
      is_traced ? count_launch(label, reinterpret_cast<const void*>(call), items.tile, 0) : 0;
  const LaunchTimer timer(tiles);
  Kokkos::parallel_for(label.text_for_tools(),
                       ItemPolicy<>(execution_space(), {zero, zero}, {tiles, one}, {one, one}),
                       [=, &timer](Index tile, Index) {
                         const Index first = tile * items.tile,
                                     end = std::min(first + items.tile, items.count);
                         if (is_traced)
                           return run_traced_tile(row, call, kernel, first, end, items.tile);
                         timer.run(tile, [&] { call(kernel.object, first, end); });
                       });
}

void dispatch_on_host(const Label& label, const Teams& teams, TeamCall call, ErasedKernel kernel) {
  const TeamScratch scratch{teams.scratch_bytes};
  const TeamPolicy<0> policy(execution_space(), static_cast<int>(teams.count), 1);
  const bool is_traced = is_counting();
  const std::size_t row = is_traced ? count_launch(label, reinterpret_cast<const void*>(call),
                                                   teams.size, teams.scratch_bytes)
                                    : 0;
  const LaunchTimer timer(teams.count);
  Kokkos::parallel_for(label.text_for_tools(), scratch.added_to(policy),
                       [=, &timer](const TeamMember& member) {
                         const HostTeamWork work{call, kernel.object, label.kernel,
                                                 scratch.of(member), teams.scratch_bytes};
                         const int rank = member.league_rank();
                         if (is_traced)
                           return run_traced_team(row, work, kernel.bytes, rank, teams.size);
                         timer.run(rank, [&] { run_host_team(work, rank, teams.size); });
                       });
}

#ifdef _OPENMP
void add_sleeping_threads(int count, LaunchTimer::Clock::time_point end) {
  try {
    std::thread([=] {
#pragma omp parallel num_threads(count)
      std::this_thread::sleep_until(end);
    }).detach();
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): the run is only slower
  }
}
#endif

#endif

void launch_on_host(const Label& label, Index count, const std::function<void(Index)>& work) {
  // The tools for files need no device, and so no Kokkos.
  if (!Kokkos::is_initialized()) {
    for (Index item = 0; item < count; ++item) work(item);
    return;
  }
  // An exception that left an OpenMP region would end the program.
  std::mutex mutex;
  std::exception_ptr failure;
  Index failed_item = count;
  const auto guarded = [&](Index item) {
    try {
      work(item);
    } catch (...) {
      const std::lock_guard<std::mutex> lock(mutex);
      if (item < failed_item) {
        failed_item = item;
        failure = std::current_exception();
      }
    }
  };
  const strict::Override shut(false);
  using Host = Kokkos::DefaultHostExecutionSpace;
  Kokkos::parallel_for(label.text_for_tools(),
                       Kokkos::RangePolicy<Host, Kokkos::IndexType<Index>>(0, count), guarded);
  Host().fence();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace detail
}  // namespace gnomon
