// Gives a boundary its values as a std::vector.
// expect: This object owns host memory, so it cannot enter a kernel
#include <gnomon/gnomon.hpp>

using namespace gnomon;

int main() {
  const Runtime runtime;
  const auto h = make_field(SpectralSpace<double, 4, Interval>(Interval(0, 1, 2)), 1);
  assign(h, with_boundary(h, side("west", SetValue(std::vector<double>{1, 2}))));
}
