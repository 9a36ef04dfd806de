// Declares a reach of one cell, and reads two.
// expect: a function indexes "c" at i = 9
#include <gnomon/gnomon.hpp>

using namespace gnomon;

struct Wide {
  static constexpr int reach = 1;

  template <class Grid, class C>
  GNOMON_INLINE double operator()(int i, int j, int k, const Grid&, const C& c) const {
    return c(i + 2, j, k) - c(i, j, k);
  }
};

int main() {
  const Runtime runtime;
  const RectilinearGrid<double> grid(GridAxis::periodic(0, 1, 8), GridAxis::flat(),
                                     GridAxis::flat());
  materialize(kernel(grid, Wide{}, make_field(grid, 1, "c")));
}
