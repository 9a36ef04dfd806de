// Passes a struct with a host-only member and no device_view.
// expect: This object owns host memory, so it cannot enter a kernel
#include <gnomon/gnomon.hpp>

using namespace gnomon;

struct Settings {
  double rate;
  std::shared_ptr<std::ostream> log;
};

int main() {
  const Runtime runtime;
  const SpectralSpace<double, 4> sphere(CubedSphere(1, 2));
  const auto h = make_field(sphere, 1, "h");
  assign(h, pointwise([](double x, const Settings& s) { return s.rate * x; }, h, Settings{2, {}}));
}
