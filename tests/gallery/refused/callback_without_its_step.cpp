// Gives a callback the time alone.
// expect: A callback takes the step's number and the time
#include <gnomon/gnomon.hpp>

using namespace gnomon;

int main() {
  Callbacks callbacks;
  callbacks.every_interval(0.5, [](double) {});
}
