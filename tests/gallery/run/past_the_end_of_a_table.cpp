// Looks up a value that the table does not reach.
// expect: kernel "gnomon::assign::pressure" indexed the View "saturation" out of bounds
#include <gnomon/gnomon.hpp>

using namespace gnomon;

int main() {
  const Runtime runtime;
  const SpectralSpace<double, 4> sphere(CubedSphere(1, 2));
  const Kokkos::View<double*, MemorySpace> saturation("saturation", 100);
  const auto celsius = make_field(sphere, 100, "celsius"), pressure = similar(celsius, "pressure");
  const auto look_up = KOKKOS_LAMBDA(double t, const ViewAccessor<double, 1>& table) {
    return table(static_cast<int>(t));
  };
  assign(pressure, pointwise(look_up, celsius, saturation));
}
