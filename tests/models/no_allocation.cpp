// Counts every trip to the heap during steps of the models as they are really built: without strict
// mode, and with no tool attached. It replaces operator new, so it is a program of its own. It
// counts the dry atmosphere's launches too.
#include <atomic>
#include <cstdlib>
#include <iostream>

#include "models/atmosphere/model.hpp"
#include "models/shallow_water/model.hpp"

namespace {

std::atomic<long> allocations{0};

bool steps_without_the_heap(const char* name, const std::function<void()>& step) {
  step();
  const long in_setup = allocations.exchange(0);
  for (int k = 0; k < 3; ++k) step();
  const long in_steps = allocations;
  std::cout << name << ": " << in_setup << " allocations in set-up, " << in_steps << " in steps\n";
  return in_setup > 0 && in_steps == 0;
}

int launches = 0;

// Last, since a listening tool has every launch spell out its label.
bool check_dry_launches(const gnomon::Communicator& comm) {
  using namespace gnomon::atmosphere;
  gnomon::driver::RunOptions options = defaults_of("BaroclinicWave");
  options.panel_size = 3;
  options.levels = 63;
  const auto model = make_instance<float, Kind::tuned_sphere>(
      make_test_case(options, valid_parameters()), options, comm);
  model->step(0, 10);
  Kokkos::Tools::Experimental::set_begin_parallel_for_callback(
      [](const char*, std::uint32_t, std::uint64_t*) { ++launches; });
  model->step(0, 10);
  std::cout << "the dry atmosphere: " << launches << " launches in a step\n";
  // 5 in each of 4 explicit stages, 7 in each of 3 implicit ones, and 3 for each sum with its DSS.
  return launches > 0 && launches <= 4 * 5 + 3 * 7 + 4 * 3;
}

bool check_shallow_water() {
  using namespace gnomon::shallow_water;
  using Space = gnomon::SpectralSpace<float, 4>;
  const TestCase test = make_test_case("Mountain", valid_parameters(), false);
  const Model<Space> model(test, Space(gnomon::CubedSphere(test.planet.radius, 4)));
  return steps_without_the_heap("shallow water", [&] { model.step(600); });
}

template <gnomon::atmosphere::Kind Of>
bool check_atmosphere(const char* name, double dt, const gnomon::Communicator& comm) {
  using namespace gnomon::atmosphere;
  gnomon::driver::RunOptions options = defaults_of(name);
  options.panel_size = 2;
  const auto model =
      make_instance<float, Of>(make_test_case(options, valid_parameters()), options, comm);
  return steps_without_the_heap(name, [&] { model->step(0, dt); });
}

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
  const gnomon::Runtime runtime;
  bool passed = check_shallow_water();
  using gnomon::atmosphere::Kind;
  for (const char* name : {"BaroclinicWave", "TracerTransport", "HeldSuarez", "MoistAquaplanet"})
    passed = check_atmosphere<Kind::tuned_sphere>(name, 100, runtime.comm()) && passed;
  passed = check_atmosphere<Kind::slice>("MountainWave", 1, runtime.comm()) && passed;
  passed = check_atmosphere<Kind::column>("SingleColumn", 10, runtime.comm()) && passed;
  passed = check_dry_launches(runtime.comm()) && passed;
  return passed ? 0 : 1;
}
