// Keeps a profile in a std::vector.
// expect: This object owns host memory, so it cannot enter a kernel
#include <gnomon/gnomon.hpp>

using namespace gnomon;

struct Profile {
  std::vector<double> values;
  double operator()(double z) const { return values[static_cast<int>(z)]; }
};

int main() {
  const Runtime runtime;
  const SpectralSpace<double, 4> sphere(CubedSphere(1, 2));
  const auto h = make_field(sphere, 1, "h");
  assign(h, pointwise(Profile{{1, 2}}, h));
}
