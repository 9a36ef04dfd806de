// Prints one value through the field's View, to debug.
// expect: host code touched the memory of the field "h"
#include <gnomon/gnomon.hpp>
#include <iostream>

using namespace gnomon;

int main() {
  const Runtime runtime;
  const SpectralSpace<double, 4> sphere(CubedSphere(1, 2));
  const auto h = make_field(sphere, 1, "h");
  std::cout << h.view()(0, 0, 0, 0) << '\n';
}
