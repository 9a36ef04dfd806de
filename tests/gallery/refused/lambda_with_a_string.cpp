// Chooses a scheme by name inside the kernel.
// expect: This object owns host memory, so it cannot enter a kernel
#include <gnomon/gnomon.hpp>

using namespace gnomon;

int main() {
  const Runtime runtime;
  const SpectralSpace<double, 4> sphere(CubedSphere(1, 2));
  const auto h = make_field(sphere, 1, "h");
  const std::string scheme = "linear";
  assign(h, pointwise([scheme](double x) { return scheme == "linear" ? x : x * x; }, h));
}
