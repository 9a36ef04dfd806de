// How the levels and columns of an element are shared out, on each schedule.
#pragma once

#include <gnomon/field/detail/element.hpp>

namespace gnomon::detail {

/// The sizes of the GPU's schedule.
struct GpuSizes {
  /// A larger team would leave each thread too few registers, and wait too long at its barriers.
  static constexpr int largest_team = 288;
  /// Four warps keep a multiprocessor busy across barriers, and leave room for several teams.
  static constexpr int usual_team = 128;
  /// The levels in a chunk, where scratch allows.
  static constexpr int chunk = 32;
  static constexpr int walk_chunk = 16;
  /// The rounds of a stage whose loads are in flight together.
  static constexpr int unroll = 2;
  static constexpr int walk_unroll = 4;
  /// What a thread takes where nothing is staged or costly.
  static constexpr int points = 2;
  static constexpr int walk_columns = 1;
  static constexpr int flat_rounds = 1;
};

constexpr int slabs_of(const Needs& needs) { return needs.slots + int{needs.differentiates}; }

/// The levels that a CPU's slab has room for in each column. Long runs of memory matter more to it
/// than keeping its scratch in the first cache. A pack more than a power of two keeps the columns
/// in different sets of that cache.
constexpr int cpu_pitch(const Needs& needs, int column_bytes, int lanes) {
  const int slabs = std::max(1, slabs_of(needs) + needs.cpu_slots);
  int chunk = 64;
  while (chunk > 16 && slabs * chunk * column_bytes > 256 << 10) chunk /= 2;
  const int beyond = places_below(lanes, needs.reach, needs.margin) + needs.reach;
  return chunk + (beyond + lanes) / lanes * lanes;
}

/// The threads that a GPU puts on a column: one for each level of a chunk, and of its reach.
constexpr int gpu_span(const Needs& needs, int column_bytes) {
  int chunk = needs.traversal == Traversal::walk ? GpuSizes::walk_chunk : GpuSizes::chunk;
  while (chunk > std::max(4, 2 * needs.reach) &&
         (slabs_of(needs) | 1) * (chunk + 2 * needs.reach + 1) * column_bytes >
             int{shared_memory_bytes}) {
    chunk /= 2;
  }
  return chunk + 2 * needs.reach;
}

/// With an odd pitch, threads that each walk a column use different banks of shared memory.
constexpr int gpu_pitch(const Needs& needs, int span) {
  return span + int{needs.traversal == Traversal::walk};
}

/// The columns, of `nodes`, that a GPU's threads stand on at once, with `span` threads on each.
constexpr int gpu_columns(Traversal traversal, int nodes, int span) {
  int most = span == 1 ? std::min(GpuSizes::largest_team, nodes / GpuSizes::flat_rounds)
                       : GpuSizes::largest_team / span;
  // Adding its own points costs a thread less than joining another's.
  if (traversal == Traversal::fold) most = std::min(most, nodes / 4);
  // As many threads as there are columns to walk.
  if (traversal == Traversal::walk)
    most = std::min(most, GpuSizes::walk_columns * (nodes + span - 1) / span);
  most = std::max(most, 1);
  const int rounds = (nodes + most - 1) / most;
  return (nodes + rounds - 1) / rounds;
}

/// One launch for as many of the `parts` as fill whole teams, so that no thread need ask whether it
/// has work. Each part takes so many threads and bytes of scratch.
inline Teams whole_teams(Index parts, int threads, std::size_t bytes) {
  const auto fitting = static_cast<Index>(shared_memory_bytes / bytes);
  const Index together =
      std::max<Index>(1, std::min({Index{GpuSizes::usual_team / threads}, fitting, parts}));
  const Index size = together * threads;
  return {std::min(parts / together, most_threads_in_launch / size), static_cast<int>(size),
          static_cast<std::size_t>(together) * bytes};
}

}  // namespace gnomon::detail
