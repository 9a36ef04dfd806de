// Wraps an older code's array as a field.
// expect: the field "legacy" wraps data in host memory
#include <gnomon/gnomon.hpp>

using namespace gnomon;

int main() {
  const Runtime runtime;
  const SpectralSpace<double, 4> sphere(CubedSphere(1, 2));
  std::vector<double> array(sphere.node_count());
  const Kokkos::View<double****, Kokkos::LayoutLeft, MemorySpace> view(array.data(), 4, 4, 1, 24);
  assign(Field<double, SpectralSpace<double, 4>>(sphere, view, "legacy"), 1);
}
