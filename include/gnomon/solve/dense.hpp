// Small dense systems, one at each point, by Kokkos Kernels. gnomon.hpp leaves this header out,
// because that library's headers slow every compile.
#pragma once

#include <gnomon/core/kokkos_kernels.hpp>
#include <gnomon/solve/failure.hpp>

namespace gnomon {

/// `matrix[row][column]`.
template <class T, int N>
using DenseMatrix = Array<Array<T, N>, N>;

/// By LU factors, without pivoting. It runs in kernels and on the host.
template <class T, int N>
GNOMON_INLINE Attempt<Array<T, N>> solve_dense(const DenseMatrix<T, N>& matrix, Array<T, N> rhs) {
  namespace batched = KokkosBatched;
  using Unmanaged = Kokkos::MemoryTraits<Kokkos::Unmanaged>;
  using Unblocked = batched::Algo::Trsv::Unblocked;
  constexpr std::size_t size = N;
  T entries[size * size];
  detail::scatter(matrix, entries, 1);
  const Kokkos::View<T**, Kokkos::LayoutRight, Kokkos::AnonymousSpace, Unmanaged> factors(
      entries, size, size);
  const Kokkos::View<T*, Kokkos::LayoutRight, Kokkos::AnonymousSpace, Unmanaged> x(rhs.items, size);
  batched::SerialLU<batched::Algo::LU::Unblocked>::invoke(factors);
  batched::SerialTrsv<batched::Uplo::Lower, batched::Trans::NoTranspose, batched::Diag::Unit,
                      Unblocked>::invoke(T(1), factors, x);
  batched::SerialTrsv<batched::Uplo::Upper, batched::Trans::NoTranspose, batched::Diag::NonUnit,
                      Unblocked>::invoke(T(1), factors, x);
  Status status = Status::converged;
  for (int k = 0; k < N; ++k) {
    const T least = T(N) * detail::rounding_unit<T> * math::abs(matrix[k][k]);
    if (!(math::abs(factors(k, k)) > least)) status = Status::singular;
  }
  return make_attempt(rhs, status);
}

namespace detail {

struct SolveDense {
  template <class Matrix, class Rhs>
  GNOMON_INLINE auto operator()(const Matrix& matrix, const Rhs& rhs) const {
    return gnomon::solve_dense(matrix, rhs);
  }
};

}  // namespace detail

/// The lazy solutions at each point. Give them to `on_failure`.
template <class Matrix, class Rhs, detail::Requires<detail::any_lazy<Matrix, Rhs>> = 0>
auto solve_dense(const Matrix& matrix, const Rhs& rhs) {
  return detail::apply("solve_dense", detail::SolveDense{}, matrix, rhs);
}

}  // namespace gnomon
