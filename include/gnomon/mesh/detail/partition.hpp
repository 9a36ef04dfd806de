// How a mesh's elements are dealt to ranks.
#pragma once

#include <gnomon/core/kokkos.hpp>

namespace gnomon::detail {

/// Each rank has one run of the curve, and the runs differ in length by at most one element.
struct Partition {
  Index elements;
  int ranks;
  int rank;

  GNOMON_INLINE Index first_of(int other) const { return elements * other / ranks; }
  GNOMON_INLINE int owner(Index element) const {
    return static_cast<int>(((element + 1) * ranks - 1) / elements);
  }

  Index first() const { return first_of(rank); }
  Index count() const { return first_of(rank + 1) - first(); }
  bool owns(Index element) const { return element >= first() && element < first_of(rank + 1); }
};

}  // namespace gnomon::detail
