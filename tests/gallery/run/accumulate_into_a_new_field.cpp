// Adds to a tendency that was never set.
// expect: kernel "gnomon::assign::tendency" reads a value that was never written: the field "tendency"
#include <gnomon/gnomon.hpp>

using namespace gnomon;

int main() {
  const Runtime runtime;
  const SpectralSpace<double, 4> sphere(CubedSphere(1, 2));
  const auto heating = make_field(sphere, 1, "heating"), tendency = similar(heating, "tendency");
  tendency += heating;
}
