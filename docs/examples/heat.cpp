// Heat conduction along a channel, run to its steady state: a straight line.
#include <gnomon/gnomon.hpp>
#include <iostream>

using namespace gnomon;

int main() {  // NOLINT(bugprone-exception-escape)
  const Runtime runtime;
  const Rectangle channel(Interval(0, 1, 2, "inlet", "outlet"), Interval::periodic(0, 1, 1));
  const SpectralSpace<double, 3, Rectangle> space(channel);
  const auto t = make_field(space, 0, "temperature");

  for (int step = 0; step < 2000; ++step) {
    const auto cooling = weak_div(-grad(t), side("outlet", SetFlux(2)));
    assign_dss(t, with_boundary(t - 0.005 * cooling, side("inlet", SetValue(10))));
  }

  const double error = norm_linf(t - (10 - 2 * member<0>(coordinates(space))));
  std::cout << "error: " << error << '\n';
  return error < 1e-8 ? 0 : 1;
}
