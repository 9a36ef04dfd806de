// How the levels and columns of an element are shared out, on each schedule.
#pragma once

#include <gnomon/expression/detail/element.hpp>

namespace gnomon::detail {

/// The sizes of the GPU's schedule.
struct GpuSizes {
  /// A larger team would leave each thread too few registers, and wait too long at its barriers.
  static constexpr int largest_team = 288;
  /// Four warps keep a multiprocessor busy across barriers, and leave room for several teams.
  static constexpr int usual_team = 128;
  /// The levels in a chunk, where scratch allows.
  static constexpr int chunk = 32;
  /// Stencils alone stage little, and a whole column needs no levels of another chunk.
  static constexpr int stencil_chunk = 64;
  static constexpr int walk_chunk = 16;
  /// The rounds of a stage whose loads are in flight together.
  static constexpr int unroll = 2;
  static constexpr int walk_unroll = 4;
  /// The threads on a tile of a rectilinear grid.
  static constexpr int tile_team = 256;
  /// What a thread takes where nothing is staged or costly.
  static constexpr int points = 2;
  /// More would leave an A100 with under a quarter of its threads.
  static constexpr int scratch_bytes_per_thread = 320;
};

/// The levels that a CPU's slab has room for in each column. Long runs of memory matter more to it
/// than keeping its scratch in the first cache.
constexpr int cpu_pitch(const Needs& needs, int column_bytes, int lanes) {
  const int slabs = std::max(1, needs.slabs() + needs.cpu_slots);
  int chunk = 64;
  while (chunk > 16 && slabs * chunk * column_bytes > 256 << 10) chunk /= 2;
  return chunk + (2 * needs.reach + 2 * lanes - 1) / lanes * lanes;
}

/// The most threads that a GPU puts on a column: one for each level of a chunk, and of its reach.
constexpr int gpu_span(const Needs& needs, int column_bytes) {
  int chunk = needs.traversal == Traversal::walk ? GpuSizes::walk_chunk : GpuSizes::chunk;
  if (needs.traversal == Traversal::chunks && needs.reach > 0 && !needs.differentiates &&
      !needs.resamples)
    chunk = GpuSizes::stencil_chunk;
  while (chunk > std::max(4, 2 * needs.reach) &&
         (needs.slabs() | 1) * (chunk + 2 * needs.reach + 1) * column_bytes >
             int{shared_memory_bytes}) {
    chunk /= 2;
  }
  return chunk + 2 * needs.reach;
}

/// With an odd pitch, threads that each walk a column use different banks of shared memory.
constexpr int gpu_pitch(const Needs& needs, int span) {
  return span + int{needs.traversal == Traversal::walk};
}

/// The columns, of `nodes`, that a GPU's threads stand on at once. Each has `span` threads on it,
/// and takes `column_scratch` bytes.
constexpr int gpu_columns(Traversal traversal, int nodes, int span, int column_scratch) {
  const auto rounded_up = [](int a, int b) { return (a + b - 1) / b; };
  int wanted = nodes;
  // Adding its own points costs a thread less than joining another's.
  if (traversal == Traversal::fold) wanted = nodes / 4;
  // Threads past one for each column wait while the others walk.
  if (traversal == Traversal::walk) wanted = rounded_up(nodes, span);
  const int most_rounds = std::max(1, GpuSizes::scratch_bytes_per_thread * span / column_scratch);
  wanted = std::max(wanted, rounded_up(nodes, most_rounds));
  const int rounds =
      rounded_up(nodes, std::max(1, std::min(wanted, GpuSizes::largest_team / span)));
  return rounded_up(nodes, rounds);
}

/// One launch for as many of the `parts` as fill whole teams, so that no thread need ask whether it
/// has work. Each part takes so many threads and bytes of scratch.
Teams whole_teams(Index parts, int threads, std::size_t bytes);

}  // namespace gnomon::detail
