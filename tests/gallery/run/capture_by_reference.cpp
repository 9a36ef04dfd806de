// Captures a parameter with [&].
// expect: kernel "gnomon::assign::drag" holds a pointer or a reference to data on the host.s stack
#include <gnomon/gnomon.hpp>

using namespace gnomon;

int main(int argc, char**) {
  const Runtime runtime;
  const SpectralSpace<double, 4> sphere(CubedSphere(1, 2));
  const double coefficient = 0.1 * argc;
  const auto speed = make_field(sphere, 3, "speed"), drag = similar(speed, "drag");
  assign(drag, pointwise([&](double u) { return coefficient * u * u; }, speed));
}
