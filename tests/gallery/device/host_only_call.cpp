// Calls a helper that lacks KOKKOS_FUNCTION.
// expect: error.*__host__ function.*saturation
#include <gnomon/gnomon.hpp>

using namespace gnomon;

double saturation(double t) { return 611 * std::exp(t / 14); }

struct Humidity {
  KOKKOS_FUNCTION double operator()(double t) const { return 0.8 * saturation(t); }
};

int main() {
  const Runtime runtime;
  const SpectralSpace<double, 4> sphere(CubedSphere(1, 2));
  const auto h = make_field(sphere, 1, "h");
  assign(h, pointwise(Humidity{}, h));
}
