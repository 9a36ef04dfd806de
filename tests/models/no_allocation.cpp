// Counts every trip to the heap during steps of the model as it is really built: without strict
// mode, and with no tool attached. It replaces operator new, so it is a program of its own.
#include <atomic>
#include <cstdlib>
#include <iostream>

#include "models/shallow_water/model.hpp"

namespace {

std::atomic<long> allocations{0};

}  // namespace

#ifndef __CUDA_ARCH__  // nvcc would compile them for the device too
void* operator new(std::size_t size) {
  ++allocations;
  void* const memory = std::malloc(size);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
#endif

int main() {  // NOLINT(bugprone-exception-escape)
  using namespace gnomon;
  using namespace gnomon::shallow_water;
  using Space = SpectralSpace<float, 4>;
  const Runtime runtime;
  const TestCase test = make_test_case("Mountain", valid_parameters(), false);
  const Model<Space> model(test, Space(CubedSphere(test.planet.radius, 4)));
  model.step(600);
  const long in_setup = allocations.exchange(0);
  for (int step = 0; step < 3; ++step) model.step(600);
  const long in_steps = allocations;
  std::cout << in_setup << " allocations in set-up, " << in_steps << " in steps\n";
  return in_setup > 0 && in_steps == 0 ? 0 : 1;
}
