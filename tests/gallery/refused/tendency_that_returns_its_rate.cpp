// Writes a tendency as a function from the state to its rate.
// expect: Equations take tendency.rate, y.
#include <gnomon/gnomon.hpp>

using namespace gnomon;

int main() {
  using State = Field<double, PointSpace<double>>;
  Equations<State> decay;
  decay.tendency = [](const State& y, double) { return -y; };
}
