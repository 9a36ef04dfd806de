// Which nodes are copies of one point, and the order in which a CPU sweeps the elements.
#pragma once

#include <gnomon/core/memory.hpp>

namespace gnomon::detail {

/// A CPU thread works through a patch, which is a run of blocks of elements along the curve. Nodes
/// shared within a patch are summed after each block, while they are still in cache.
struct Patches {
  static constexpr Index block_size = 16;
  Index elements;
  Index count;

  GNOMON_INLINE Index blocks() const { return (elements + block_size - 1) / block_size; }
  GNOMON_INLINE Index first_block(Index patch) const { return patch * blocks() / count; }
};

/// The nodes between the ends of an edge: the kth is node `first + k * step` of each element.
struct SharedEdge {
  std::int32_t element[2];
  std::int16_t first[2];
  std::int16_t step[2];
};

/// The two to four copies of a vertex in rising order, which is the order in which they are added.
/// Unused entries have the element -1.
struct SharedVertex {
  std::int32_t element[4];
  std::int16_t node[4];
};

/// A position in the lists of edges and of vertices.
struct SharedCount {
  Index edges;
  Index vertices;
};

/// Both lists start with what lies within one patch, by the block of its last element: block b's
/// part is from `starts[b]` to `starts[b + 1]`. What lies between patches follows.
struct Connectivity {
  Buffer<SharedEdge> edges;
  Buffer<SharedVertex> vertices;
  Buffer<SharedCount> starts;
  SharedCount within_patches;
  /// For each element, bit f is set if face f is on the boundary.
  Buffer<std::uint8_t> boundary_faces;
};

}  // namespace gnomon::detail
