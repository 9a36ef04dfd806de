// Uses a member inside [=], which captures the object's address.
// expect: kernel "gnomon::cool" holds a pointer or a reference
#include <gnomon/gnomon.hpp>

using namespace gnomon;

struct Radiation {
  double rate = 0.5;

  template <class F>
  void cool(const F& temperature) const {
    const auto t = device_view(temperature);
    for_each_node(
        "cool", temperature.space(),
        KOKKOS_LAMBDA(int i, int j, Index e) { t(i, j, 0, e) -= rate; });
  }
};

int main() {
  const Runtime runtime;
  const SpectralSpace<double, 4> sphere(CubedSphere(1, 2));
  Radiation().cool(make_field(sphere, 280, "temperature"));
}
