#include "plan.hpp"
// Kokkos Kernels expects Kokkos to come first. In 3.4 its transposed product, which is not used
// here, copies a member that it never sets.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <KokkosSparse_CrsMatrix.hpp>
#include <KokkosSparse_spmv.hpp>
#pragma GCC diagnostic pop

namespace gnomon::detail {

std::vector<double> RemapPlan::product(const Buffer<double>& values, Index vectors) const {
  using Unmanaged = Kokkos::MemoryTraits<Kokkos::Unmanaged>;
  using Device = Kokkos::Device<ExecutionSpace, MemorySpace>;
  const std::size_t rows = m_row_starts.size() - 1, count = static_cast<std::size_t>(vectors);
  if (rows == 0) return {};
  const auto result = allocate<Buffer<double>>("gnomon::remapped", rows * count);
  const KokkosSparse::CrsMatrix<double, int, Device, void, int> matrix(
      "gnomon::remap", static_cast<int>(rows), static_cast<int>(columns),
      static_cast<int>(m_weights.size()), m_weights, m_row_starts, m_entries);
  // One at a time: the product with many vectors takes far longer to compile.
  for (std::size_t k = 0; k < count; ++k) {
    const auto length = static_cast<std::size_t>(columns);
    const Kokkos::View<const double*, Kokkos::LayoutLeft, Device, Unmanaged> from(
        values.data() + k * length, length);
    const Kokkos::View<double*, Kokkos::LayoutLeft, Device, Unmanaged> to(result.data() + k * rows,
                                                                          rows);
    KokkosSparse::spmv("N", 1.0, matrix, from, 0.0, to);
  }
  return to_host(result);
}

}  // namespace gnomon::detail
