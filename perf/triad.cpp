#include "triad.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <gnomon/core/kokkos.hpp>
#include <vector>

namespace gnomon::perf {

// Plain Kokkos, so that the floor owes nothing to the code that it judges.
struct Triad {
  double *a, *b, *c;
  KOKKOS_FUNCTION void operator()(Index k) const { a[k] = b[k] + 3 * c[k]; }
};

namespace {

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
  double best = 1e9;
  for (int run = 0; run < 3; ++run) {
    const Kokkos::Timer timer;
    Kokkos::parallel_for("triad", Kokkos::RangePolicy<Kokkos::IndexType<Index>>(0, length),
                         Triad{arrays[0].data(), arrays[1].data(), arrays[2].data()});
    Kokkos::fence();
    best = std::min(best, timer.seconds());
  }
  return best / (3 * length * sizeof(double));
}

void release_triad() { arrays.clear(); }

}  // namespace gnomon::perf
