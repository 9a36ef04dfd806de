#include <gnomon/core/launch.hpp>
#include <gnomon/solve/detail/blas.hpp>
#include <utility>

namespace gnomon::detail {

// Kokkos Kernels' would round the weights, and cannot step over a grid's halo.
template <class T>
struct SumOfRuns {
  double a, b;
  Runs<T> x, y;
  Index length;

  GNOMON_INLINE void operator()(Index item) const {
    const T* const from = &x[item * length];
    T* const to = &y[item * length];
    for (Index k = 0; k < length; ++k) {
      const double first = a == 0 ? 0 : a * static_cast<double>(from[k]);
      to[k] = static_cast<T>(b == 0 ? first : first + b * static_cast<double>(to[k]));
    }
  }
};

template <class T>
void axpby(double a, const Runs<T>& x, double b, const Runs<T>& y) {
  SumOfRuns<T> kernel{a, b, x, y, 1};
  // Without levels, the runs would be single values.
  if (x.column_stride == x.levels && y.column_stride == y.levels) {
    for (Runs<T>* runs : {&kernel.x, &kernel.y}) runs->levels *= std::exchange(runs->columns, 1);
  }
  kernel.length = values_per_item(kernel.y.levels);
  launch({"axpby"}, Items{y.size() / kernel.length}, kernel);
}

template void axpby(double, const Runs<float>&, double, const Runs<float>&);
template void axpby(double, const Runs<double>&, double, const Runs<double>&);

}  // namespace gnomon::detail
