// Which nodes are copies of one point, and the order in which a CPU sweeps the elements.
#pragma once

#include <gnomon/core/memory.hpp>
#include <memory>

namespace gnomon::detail {

class FaceLinks;

/// A CPU thread works through a patch, which is a run of blocks of elements along the curve. Nodes
/// shared within a patch are summed after each block, while they are still in cache.
struct Patches {
  static constexpr Index block_size = 16;
  Index elements;
  Index count;

  GNOMON_INLINE Index blocks() const { return (elements + block_size - 1) / block_size; }
  GNOMON_INLINE Index first_block(Index patch) const { return patch * blocks() / count; }
};

/// The elements that one launch works on, in rising order.
struct Selection {
  Index count;
  /// Null for the first `count`.
  const std::int32_t* listed = nullptr;
  /// Whether every element will have been done once these are.
  bool is_last = true;
  /// A CPU takes only this one of so many slices of each patch.
  int slice = 0, slices = 1;

  GNOMON_INLINE Index operator[](Index k) const { return listed == nullptr ? k : listed[k]; }

  /// How many of them come before an element.
  GNOMON_INLINE Index count_before(Index element) const {
    if (listed == nullptr) return element;
    Index low = 0, high = count;
    while (low < high) {
      const Index middle = (low + high) / 2;
      if (listed[middle] < element) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
};

/// The nodes between the ends of an edge: the kth is node `first + k * step` of each element.
struct SharedEdge {
  std::int32_t element[2];
  std::int16_t first[2];
  std::int16_t step[2];

  GNOMON_INLINE bool is_contiguous() const { return step[0] == 1 && step[1] == 1; }
};

/// The two to four copies of a vertex in rising order, which is the order in which they are added.
/// Unused entries have the element -1. Where a point is shared with other ranks, their copies have
/// the node -1, and in place of an element their place among the records that arrive.
struct SharedVertex {
  std::int32_t element[4];
  std::int16_t node[4];
};

struct NodeCopy {
  std::int32_t element;
  std::int32_t node;
};

/// A position in the lists of edges and of vertices.
struct SharedCount {
  Index edges;
  Index vertices;
};

/// What a rank shares with others. None of these points is in the lists of edges and vertices.
struct Border {
  /// The elements with such a point, and the rest.
  Buffer<std::int32_t> elements, interior;
  /// The copies that go to each neighbour in turn.
  Buffer<NodeCopy> sent;
  Buffer<SharedVertex> points;

  /// The two passes of a sweep that sends its border early.
  Selection first() const { return {static_cast<Index>(elements.size()), elements.data(), false}; }
  Selection second() const { return {static_cast<Index>(interior.size()), interior.data(), true}; }
};

/// Elements are numbered from the rank's first.
/// Both lists start with what lies within one patch, by the block of its last element: block b's
/// part is from `starts[b]` to `starts[b + 1]`. What lies between patches follows.
struct Connectivity {
  Buffer<SharedEdge> edges;
  Buffer<SharedVertex> vertices;
  Buffer<SharedCount> starts;
  SharedCount within_patches;
  /// For each element, bit f is set if face f is on the boundary.
  Buffer<std::uint8_t> boundary_faces;
  Border border;
  /// Made when a flux between elements first asks for them.
  mutable std::shared_ptr<const FaceLinks> faces = {};
};

}  // namespace gnomon::detail
