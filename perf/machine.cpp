#include "machine.hpp"

#include <sys/mman.h>

#include <gnomon/core/pack.hpp>
#include <vector>

#include "timing.hpp"

namespace gnomon::perf {

// Plain Kokkos, so that the floor owes nothing to the code that it judges.
struct Triad {
  double *a, *b, *c;
  KOKKOS_FUNCTION void operator()(Index k) const { a[k] = b[k] + 3 * c[k]; }
};

// Enough independent chains to hide the latency of two multiply-add units.
template <class T>
struct MultiplyAdds {
  static constexpr int chains = 12, links = 4096;
  using Lanes = std::conditional_t<(pack_width<T> > 1), Pack<T, pack_width<T>>, T>;
  Lanes* sums;
  T factor;
  KOKKOS_FUNCTION void operator()(Index k) const {
    Lanes x[chains];
    for (int chain = 0; chain < chains; ++chain) x[chain] = static_cast<T>(k + chain);
    for (int link = 0; link < links; ++link) {
      for (Lanes& one : x) one = one * factor + factor;
    }
    Lanes sum = 0;
    for (const Lanes& one : x) sum = sum + one;
    sums[k] = sum;
  }
};

namespace {

using Range = Kokkos::RangePolicy<Kokkos::IndexType<Index>>;

constexpr std::size_t length = 1 << 25;
std::vector<Kokkos::View<double*>> arrays;

// Fields ask for huge pages, so the triad must too, or it would flatter them.
Kokkos::View<double*> new_array() {
  Kokkos::View<double*> array(Kokkos::view_alloc(Kokkos::WithoutInitializing, "triad"), length);
  constexpr std::size_t page = 1 << 21;
  const std::size_t skipped = -reinterpret_cast<std::uintptr_t>(array.data()) % page;
  if (Kokkos::SpaceAccessibility<Kokkos::HostSpace, MemorySpace>::accessible) {
    madvise(reinterpret_cast<char*>(array.data()) + skipped, length * sizeof(double) - page,
            MADV_HUGEPAGE);
  }
  Kokkos::deep_copy(array, 1);
  return array;
}

}  // namespace

double triad_seconds_per_byte() {
  while (arrays.size() < 3) arrays.push_back(new_array());
  const Triad triad{arrays[0].data(), arrays[1].data(), arrays[2].data()};
  return best_seconds([&] { Kokkos::parallel_for("triad", Range(0, length), triad); }) /
         (3 * length * sizeof(double));
}

void release_triad() { arrays.clear(); }

template <class T>
double peak_seconds_per_operation() {
  using Kernel = MultiplyAdds<T>;
  const Index count = Index{32} * concurrency();
  const Kokkos::View<T*> sums("peak", count * pack_width<T>);
  const Kernel kernel{reinterpret_cast<typename Kernel::Lanes*>(sums.data()), T{0.5}};
  return best_seconds([&] { Kokkos::parallel_for("peak", Range(0, count), kernel); }, 0.01) /
         (2.0 * Kernel::chains * Kernel::links * static_cast<double>(sums.size()));
}

template double peak_seconds_per_operation<float>();
template double peak_seconds_per_operation<double>();

}  // namespace gnomon::perf
