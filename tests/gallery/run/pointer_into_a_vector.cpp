// Hands a kernel the data() of a lookup table.
// expect: kernel "gnomon::assign::albedo" holds a pointer or a reference to data in host memory
#include <gnomon/gnomon.hpp>

using namespace gnomon;

int main() {
  const Runtime runtime;
  const SpectralSpace<double, 4> sphere(CubedSphere(1, 2));
  const std::vector<double> by_surface = {0.06, 0.3, 0.8};
  const double* const table = by_surface.data();
  const auto surface = make_field(sphere, 2, "surface"), albedo = similar(surface, "albedo");
  assign(albedo,
         pointwise(
             KOKKOS_LAMBDA(double kind) { return table[static_cast<int>(kind)]; }, surface));
}
