// Keeps a forcing as a std::function.
// expect: This object owns host memory, so it cannot enter a kernel
#include <gnomon/gnomon.hpp>

using namespace gnomon;

int main() {
  const Runtime runtime;
  const SpectralSpace<double, 4> sphere(CubedSphere(1, 2));
  const auto h = make_field(sphere, 1, "h");
  const std::function<double(double)> forcing = [](double x) { return -x; };
  assign(h, pointwise(forcing, h));
}
