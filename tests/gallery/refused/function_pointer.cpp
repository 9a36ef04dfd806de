// Passes a plain function.
// expect: A GPU cannot call a host function through a pointer
#include <gnomon/gnomon.hpp>

using namespace gnomon;

double squared(double x) { return x * x; }

int main() {
  const Runtime runtime;
  const SpectralSpace<double, 4> sphere(CubedSphere(1, 2));
  const auto h = make_field(sphere, 1, "h");
  assign(h, pointwise(squared, h));
}
