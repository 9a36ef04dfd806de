// Heat in a column of soil, run to its steady state: warm at the surface, cooled from below.
#include <gnomon/gnomon.hpp>
#include <iostream>

using namespace gnomon;

int main() {  // NOLINT(bugprone-exception-escape)
  const Runtime runtime;
  const auto soil = column_space<double>(Levels(-1, 0, 8, Stretching::tanh(0.08).from_top()));
  const auto t = make_field(soil, 0, "temperature");
  const auto rate = similar(t, "rate");

  for (int step = 0; step < 5000; ++step) {
    assign(rate, div_f2c(grad_c2f(t, bottom(SetGradient(2)), top(SetValue(10)))));
    t += 0.002 * rate;
  }

  const double error = norm_linf(t - (10 + 2 * height(soil)));
  std::cout << "error: " << error << '\n';
  return error < 1e-8 ? 0 : 1;
}
