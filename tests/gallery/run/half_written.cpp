// Writes one component, and reads both in a kernel of plain Kokkos.
// expect: kernel "speed" read a value of the field "wind" that was never written
#include <gnomon/gnomon.hpp>

using namespace gnomon;

int main() {
  const Runtime runtime;
  const SpectralSpace<double, 4> sphere(CubedSphere(1, 2));
  const Field<UVVector<double>, SpectralSpace<double, 4>> wind(sphere, "wind");
  assign(wind.component(0), 10);
  const auto u = device_view(wind);
  double total = 0;
  Kokkos::parallel_reduce(
      "speed", 24, KOKKOS_LAMBDA(int e, double& part) { part += norm(u(0, 0, e)); }, total);
}
