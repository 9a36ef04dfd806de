#include "tools.hpp"

#include <gnomon/core/kokkos.hpp>

namespace gnomon::test {
namespace {

namespace tools = Kokkos::Tools::Experimental;

Activity seen;
tools::EventSet before;

}  // namespace

// The callbacks that were there are still called: strict mode relies on its own.
Activity activity_of(const std::function<void()>& action) {
  seen = {};
  before = tools::get_callbacks();
  tools::set_begin_parallel_for_callback([](const char* name, auto device, auto* id) {
    seen.kernels.emplace_back(name);
    if (before.begin_parallel_for != nullptr) before.begin_parallel_for(name, device, id);
  });
  tools::set_allocate_data_callback([](auto space, const char* name, const void* data, auto size) {
    // A GPU's Kokkos reports one of no bytes for each launch of teams.
    if (size > 0) seen.allocations.emplace_back(name);
    if (before.allocate_data != nullptr) before.allocate_data(space, name, data, size);
  });
  tools::set_begin_deep_copy_callback([](auto... arguments) {
    ++seen.copies;
    if (before.begin_deep_copy != nullptr) before.begin_deep_copy(arguments...);
  });
  action();
  tools::set_callbacks(before);
  return seen;
}

}  // namespace gnomon::test
