// The pattern of a sparse matrix on the device, and its product with columns of values.
#pragma once

#include <gnomon/core/memory.hpp>

namespace gnomon::detail {

/// Each row reads nodes of one element.
struct SparseRows {
  Buffer<int> row_starts, row_elements, entry_nodes;
  /// Of an element.
  Index nodes = 0;

  /// Writes `count` rows from the `first`, indexed (level, row). Each run is a column, whose levels
  /// lie `level_stride` apart.
  template <class T>
  void multiply(const Buffer<double>& weights, const Runs<T>& columns, Index level_stride,
                int first, int count, double* result) const;
};

}  // namespace gnomon::detail
