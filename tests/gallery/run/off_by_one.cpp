// Reads a neighbour past the element's edge, where a CPU finds the next row.
// expect: kernel "gnomon::difference" indexed the field "h" out of bounds: i is 4, but must be 0 to 3
#include <gnomon/gnomon.hpp>

using namespace gnomon;

int main() {
  const Runtime runtime;
  const SpectralSpace<double, 4> sphere(CubedSphere(1, 2));
  const auto h = make_field(sphere, 1, "h"), jump = similar(h, "jump");
  const auto in = device_view(h), out = device_view(jump);
  for_each_node(
      "difference", sphere,
      KOKKOS_LAMBDA(int i, int j, Index e) { out.set(i, j, e, in(i + 1, j, e) - in(i, j, e)); });
}
