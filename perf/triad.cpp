#include "triad.hpp"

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

constexpr std::size_t size = 1 << 25;
std::vector<Kokkos::View<double*>> arrays;

}  // namespace

double triad_seconds_per_byte() {
  while (arrays.size() < 3) arrays.emplace_back("triad", size);
  double best = 1e9;
  for (int run = 0; run < 3; ++run) {
    const Kokkos::Timer timer;
    Kokkos::parallel_for("triad", Kokkos::RangePolicy<Kokkos::IndexType<Index>>(0, size),
                         Triad{arrays[0].data(), arrays[1].data(), arrays[2].data()});
    Kokkos::fence();
    best = std::min(best, timer.seconds());
  }
  return best / (3 * size * sizeof(double));
}

void release_triad() { arrays.clear(); }

}  // namespace gnomon::perf
