#include <gnomon/solve/detail/krylov.hpp>
// Kokkos Kernels expects Kokkos to come first.
#include <KokkosBlas1_axpby.hpp>

namespace gnomon::detail {
namespace {

template <class T>
void update_memory(double a, const T* x, double b, T* y, std::size_t size) {
  using Unmanaged = Kokkos::MemoryTraits<Kokkos::Unmanaged>;
  KokkosBlas::axpby(static_cast<T>(a),
                    Kokkos::View<const T*, Kokkos::LayoutLeft, MemorySpace, Unmanaged>(x, size),
                    static_cast<T>(b),
                    Kokkos::View<T*, Kokkos::LayoutLeft, MemorySpace, Unmanaged>(y, size));
}

}  // namespace

void axpby(double a, const float* x, double b, float* y, std::size_t size) {
  update_memory(a, x, b, y, size);
}
void axpby(double a, const double* x, double b, double* y, std::size_t size) {
  update_memory(a, x, b, y, size);
}

}  // namespace gnomon::detail
