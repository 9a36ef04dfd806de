#include <gnomon/core/launch.hpp>

#include "plan.hpp"

namespace gnomon::detail {

// One thread sums a row in order. Kokkos Kernels' product shares a row among as many of a GPU's
// threads as the mean row suggests, which would make the bits depend on the partition.
struct SparseProduct {
  Divisor rows;
  Index columns;
  const int *row_starts, *entries;
  const double *weights, *values;
  double* result;

  GNOMON_INLINE void operator()(Index item) const {
    const auto [vector, row] = divide(item, rows);
    const double* const from = values + vector * columns;
    double sum = 0;
    for (int k = row_starts[row]; k < row_starts[row + 1]; ++k)
      sum += weights[k] * from[entries[k]];
    result[item] = sum;
  }
};

std::vector<double> RemapMatrix::product(const Buffer<double>& weights,
                                         const Buffer<double>& values, Index vectors) const {
  const int rows = static_cast<int>(m_row_starts.size()) - 1;
  if (rows == 0) return {};
  const auto result = allocate<Buffer<double>>("gnomon::remapped", rows * vectors);
  launch({"remap", "product"}, Items{rows * vectors},
         SparseProduct{rows, static_cast<Index>(values.size()) / vectors, m_row_starts.data(),
                       m_entries.data(), weights.data(), values.data(), result.data()});
  return to_host(result);
}

}  // namespace gnomon::detail
