// Reads a setting from a global variable.
// expect: error.*(variable .gravity. in|"gravity" is undefined in device code)
#include <gnomon/gnomon.hpp>

using namespace gnomon;

double gravity = 9.81;

struct Weight {
  KOKKOS_FUNCTION double operator()(double mass) const { return gravity * mass; }
};

int main() {
  const Runtime runtime;
  const SpectralSpace<double, 4> sphere(CubedSphere(1, 2));
  const auto h = make_field(sphere, 1, "h");
  assign(h, pointwise(Weight{}, h));
}
