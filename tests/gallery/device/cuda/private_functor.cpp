// Declares a functor in the private part of a class, where nvcc's launch cannot name it.
// expect: error.*Weight.*private
#include <gnomon/gnomon.hpp>

using namespace gnomon;

class Scales {
  struct Weight {
    KOKKOS_FUNCTION double operator()(double mass) const { return 9.81 * mass; }
  };

 public:
  static void weigh(const Field<double, SpectralSpace<double, 4>>& h) {
    assign(h, pointwise(Weight{}, h));
  }
};

int main() {
  const Runtime runtime;
  const SpectralSpace<double, 4> sphere(CubedSphere(1, 2));
  Scales::weigh(make_field(sphere, 1, "h"));
}
