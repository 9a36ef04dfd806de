// Sets initial values in an ordinary loop.
// expect: host code touched the memory of the field "tracer"
#include <gnomon/gnomon.hpp>

using namespace gnomon;

int main() {
  const Runtime runtime;
  const SpectralSpace<double, 4> sphere(CubedSphere(1, 2));
  const auto tracer = make_field(sphere, 0, "tracer");
  const auto values = device_view(tracer);
  for (Index element = 0; element < sphere.element_count(); ++element) values.set(1, 1, element, 5);
  return max(tracer) == 5 ? 0 : 1;
}
