#include "sparse_product.hpp"

#include <gnomon/core/launch.hpp>
#include <gnomon/core/pack.hpp>

namespace gnomon::detail {

// One thread sums a row in order, on one level or on packs of `W`. Kokkos Kernels' product shares a
// row among as many of a GPU's threads as the mean row suggests, which would make the bits depend
// on the partition.
template <class T, int W>
struct SparseProduct {
  static constexpr int packs = W > 1 ? 4 : 1;
  using S = Lanes<double, W>;
  Runs<T> columns;
  Index level_stride;
  Divisor levels;
  const int *row_starts, *row_elements, *entry_nodes;
  const double* weights;
  double* result;
  int rows;
  Index nodes;

  GNOMON_INLINE void operator()(Index item) const {
    if constexpr (W > 1) {
      fetch_element_ahead(item);
      for (Index first = 0; first < columns.levels; first += Index{W} * packs) sum(item, first);
    } else {
      const auto [row, level] = divide(item, levels);
      sum(row, level);
    }
  }

  // Rows go along the map, which meets the elements in no order that the processor could foresee.
  GNOMON_INLINE void fetch_element_ahead(Index row) const {
    constexpr int distance = 8, cache_line = 64 / int{sizeof(T)};
    if (row + distance >= rows) return;
    bool is_known = false;
    for (int k = 0; k < distance; ++k)
      is_known |= row_elements[row + k] == row_elements[row + distance];
    if (is_known) return;
    const T* const element = columns.run(row_elements[row + distance], 0);
    for (Index at = 0; at < nodes * columns.column_stride; at += cache_line)
      __builtin_prefetch(element + at, 0, 2);
  }

  GNOMON_INLINE void sum(Index row, Index first) const {
    const T* const element = columns.run(row_elements[row], 0);
    // Packs past the top overlap the last whole one.
    const auto level_of = [&](int pack) GNOMON_DETAIL_INLINED {
      return math::min(first + Index{pack} * W, columns.levels - W);
    };
    S sums[std::size_t{packs}] = {};
    for (int k = row_starts[row]; k < row_starts[row + 1]; ++k) {
      const T* const column = element + entry_nodes[k] * columns.column_stride;
      static_for<packs>([&](auto pack) GNOMON_DETAIL_INLINED {
        if constexpr (W > 1) {
          sums[pack.value] +=
              weights[k] *
              Pack<T, W>::load(column + level_of(pack.value)).template in_double<0, W>();
        } else {
          sums[pack.value] +=
              weights[k] * static_cast<double>(column[level_of(pack.value) * level_stride]);
        }
      });
    }
    static_for<packs>([&](auto pack) GNOMON_DETAIL_INLINED {
      store_lanes(result + row * columns.levels + level_of(pack.value), sums[pack.value]);
    });
  }
};

template <class T>
void SparseRows::multiply(const Buffer<double>& weights, const Runs<T>& columns, Index level_stride,
                          int first, int count, double* result) const {
  const auto run = [&](auto lanes, const Items& items) {
    launch(
        {"remap", "product"}, items,
        SparseProduct<T, decltype(lanes)::value>{
            columns, level_stride, static_cast<int>(columns.levels), row_starts.data() + first,
            row_elements.data() + first, entry_nodes.data(), weights.data(), result, count, nodes});
  };
  if (has_cpu_schedule && level_stride == 1 && columns.levels >= pack_width<double>) {
    run(Int<pack_width<double>>{}, Items{count, 16});
  } else {
    run(Int<1>{}, Items{count * columns.levels});
  }
}

template void SparseRows::multiply(const Buffer<double>&, const Runs<float>&, Index, int, int,
                                   double*) const;
template void SparseRows::multiply(const Buffer<double>&, const Runs<double>&, Index, int, int,
                                   double*) const;

}  // namespace gnomon::detail
