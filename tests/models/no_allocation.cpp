// Counts every trip to the heap during steps of the models as they are really built: without strict
// mode, and with no tool attached. It replaces operator new, so it is a program of its own.
#include <atomic>
#include <cstdlib>
#include <gnomon/models/atmosphere.hpp>
#include <gnomon/models/ocean.hpp>
#include <gnomon/models/shallow_water.hpp>
#include <iostream>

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

std::unique_ptr<gnomon::Model> model_of(const gnomon::driver::ModelDefinition& definition,
                                        const char* name, const char* parameter = nullptr) {
  gnomon::driver::RunOptions options = definition.defaults(name);
  options.single_precision = true;
  options.panel_size = 3;
  if (definition.has_cells()) options.cells = {12, 10, 9};
  gnomon::Parameters parameters = definition.parameters;
  if (parameter != nullptr) parameters.set(parameter, 1000, "the test");
  return make_model(definition, options, parameters);
}

bool check(const gnomon::driver::ModelDefinition& definition, const char* name, double dt,
           const char* parameter = nullptr) {
  const auto model = model_of(definition, name, parameter);
  return steps_without_the_heap(name, [&] { model->step(0, dt); });
}

// A forcing that finds a tracer by a long name, and a mean of a diagnostic that takes two kernels.
bool check_extras(const char* method) {
  using namespace gnomon::shallow_water;
  Case dyed =
      case_named("Mountain").extended("Dyed", [](Setup& setup, gnomon::driver::ParameterReader&) {
        setup.tracers.push_back({"a_dye_with_a_long_name", [](const Point&) { return 1.0; }});
        setup.forcings.emplace_back([](const State<float>& rate, const Fields<float>&, double) {
          rate.tracer("a_dye_with_a_long_name");
        });
      });
  dyed.defaults.method = method;
  const auto model = model_of(definition({dyed}), "Dyed");
  const auto is_vorticity = [](const auto& quantity) { return quantity.name == "vorticity"; };
  const auto& vorticity =
      std::find_if(model->diagnostics().begin(), model->diagnostics().end(), is_vorticity)->now;
  gnomon::RunningMean mean(vorticity());
  return steps_without_the_heap("Dyed", [&] {
    model->step(0, 600);
    mean.add(600, vorticity());
  });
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
  const auto atmosphere = gnomon::atmosphere::definition();
  bool passed = check(gnomon::shallow_water::definition(), "Mountain", 600);
  for (const char* name : {"BaroclinicWave", "TracerTransport", "HeldSuarez", "MoistAquaplanet"})
    passed = check(atmosphere, name, 100) && passed;
  passed = check(atmosphere, "HeldSuarez", 100, "mountain_height") && passed;
  passed = check(atmosphere, "MountainWave", 1) && passed;
  for (const char* name : {"SingleColumn", "RadiativeConvective", "Dycoms", "Gabls"})
    passed = check(atmosphere, name, 2) && passed;
  for (const char* name : {"TaylorGreen", "WindMixing", "Headland"})
    passed = check(gnomon::ocean::definition(), name, 0.1) && passed;
  for (const char* method : {"cg", "dg"}) passed = check_extras(method) && passed;
  return passed ? 0 : 1;
}
