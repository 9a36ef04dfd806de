// Small dense systems, one at each point, by Kokkos Kernels. gnomon.hpp leaves this header out,
// because that library's headers slow every compile.
#pragma once

#include <gnomon/core/kokkos_kernels.hpp>
#include <gnomon/solve/failure.hpp>

namespace gnomon {

/// A DenseMatrix is a small square matrix, indexed as `matrix[row][column]`.
template <class T, int N>
using DenseMatrix = Array<Array<T, N>, N>;

namespace detail {

/// Replaces `a` with the LU factors of its rows in another order, and puts `rhs` in that order.
/// Returns whether each pivot is more than the rounding of the terms that made it.
template <class T, int N>
GNOMON_INLINE bool factor_with_pivoting(DenseMatrix<T, N>& a, Array<T, N>& rhs) {
  constexpr T tolerance = T(2 * N) * math::epsilon<T>();
  // The largest term that has gone into each entry, and the largest entry that each row had.
  DenseMatrix<T, N> terms{};
  Array<T, N> scales{};
  for (int i = 0; i < N; ++i) {
    for (int j = 0; j < N; ++j) {
      terms[i][j] = math::abs(a[i][j]);
      scales[i] = math::max(scales[i], terms[i][j]);
    }
  }
  bool is_regular = true;
  for (int k = 0; k < N; ++k) {
    int best = -1;
    for (int i = k; i < N; ++i) {
      if (math::abs(a[i][k]) > tolerance * terms[i][k] &&
          (best < 0 || math::abs(a[i][k]) / scales[i] > math::abs(a[best][k]) / scales[best])) {
        best = i;
      }
    }
    is_regular = is_regular && best >= 0;
    const auto exchange = [&](auto& rows) GNOMON_DETAIL_INLINED {
      const auto row = rows[k];
      rows[k] = rows[best];
      rows[best] = row;
    };
    if (best > k) {
      exchange(a);
      exchange(terms);
      exchange(scales);
      exchange(rhs);
    }
    for (int i = k + 1; i < N; ++i) {
      a[i][k] /= a[k][k];
      const T ratio_terms = terms[i][k] / math::abs(a[k][k]);
      for (int j = k + 1; j < N; ++j) {
        a[i][j] -= a[i][k] * a[k][j];
        terms[i][j] = math::max(terms[i][j], math::max(ratio_terms * math::abs(a[k][j]),
                                                       math::abs(a[i][k]) * terms[k][j]));
      }
    }
  }
  return is_regular;
}

}  // namespace detail

/// Solves `matrix` x = `rhs` by LU factors, with scaled partial pivoting. It runs in kernels and on
/// the host. The status is `singular` if the matrix is so to rounding, or the solution is not
/// finite.
template <class T, int N>
GNOMON_INLINE Attempt<Array<T, N>> solve_dense(DenseMatrix<T, N> matrix, Array<T, N> rhs) {
  namespace batched = KokkosBatched;
  using Unmanaged = Kokkos::MemoryTraits<Kokkos::Unmanaged>;
  using Unblocked = batched::Algo::Trsv::Unblocked;
  constexpr std::size_t size = N;
  // Kokkos Kernels has an LU with pivoting for kernels only in its later versions.
  const bool is_regular = detail::factor_with_pivoting(matrix, rhs);
  T entries[size * size];
  detail::scatter(matrix, entries, 1);
  const Kokkos::View<T**, Kokkos::LayoutRight, Kokkos::AnonymousSpace, Unmanaged> factors(
      entries, size, size);
  const Kokkos::View<T*, Kokkos::LayoutRight, Kokkos::AnonymousSpace, Unmanaged> x(rhs.items, size);
  batched::SerialTrsv<batched::Uplo::Lower, batched::Trans::NoTranspose, batched::Diag::Unit,
                      Unblocked>::invoke(T(1), factors, x);
  batched::SerialTrsv<batched::Uplo::Upper, batched::Trans::NoTranspose, batched::Diag::NonUnit,
                      Unblocked>::invoke(T(1), factors, x);
  return make_attempt(rhs,
                      is_regular && math::isfinite(rhs) ? Status::converged : Status::singular);
}

namespace detail {

struct SolveDense {
  template <class Matrix, class Rhs>
  GNOMON_INLINE auto operator()(const Matrix& matrix, const Rhs& rhs) const {
    return gnomon::solve_dense(matrix, rhs);
  }
};

}  // namespace detail

/// The lazy solutions of a dense system at each point. Give them to `on_failure`.
template <class Matrix, class Rhs, detail::Requires<detail::any_lazy<Matrix, Rhs>> = 0>
auto solve_dense(const Matrix& matrix, const Rhs& rhs) {
  return detail::apply("solve_dense", detail::SolveDense{}, matrix, rhs);
}

}  // namespace gnomon
