// Hides a std::vector in a kernel's nested arguments.
// expect: This object owns host memory, so it cannot enter a kernel
#include <gnomon/gnomon.hpp>

using namespace gnomon;

struct Forcing {
  std::vector<double> profile;
};

struct Read {
  template <class Grid, class Nested>
  GNOMON_INLINE double operator()(int, int, int k, const Grid&, const Nested& nested) const {
    return get<1>(nested).profile[k];
  }
};

int main() {
  const Runtime runtime;
  const RectilinearGrid<double> grid(GridAxis::flat(), GridAxis::flat(),
                                     GridAxis::bounded(0, 1, 2));
  materialize(kernel(grid, Read{}, std::tuple(1.0, Forcing{{1, 2}})));
}
