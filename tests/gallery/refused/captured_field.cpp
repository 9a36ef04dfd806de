// Captures a Field, and with it the space's host tables.
// expect: This object owns host memory, so it cannot enter a kernel
#include <gnomon/gnomon.hpp>

using namespace gnomon;

int main() {
  const Runtime runtime;
  const SpectralSpace<double, 4> sphere(CubedSphere(1, 2));
  const auto h = make_field(sphere, 1, "h");
  for_each_node("reset", sphere, [h](int i, int j, Index e) { device_view(h).set(i, j, e, 0); });
}
