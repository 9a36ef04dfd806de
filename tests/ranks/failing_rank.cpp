// One rank fails while the others wait for it. The argument says what it does with its error.
#include <gnomon/core/runtime.hpp>
#include <gnomon/evaluation/host.hpp>
#include <gnomon/evaluation/reduce.hpp>
#include <gnomon/operators/dss.hpp>
#include <iostream>

namespace {

void run(bool just_leaves) {
  using namespace gnomon;
  const Runtime runtime;
  const auto h = make_field(SpectralSpace<float, 4>(CubedSphere(1, 2), runtime.comm()), 1);
  if (runtime.comm().rank() == 1 && just_leaves) return;
  if (runtime.comm().rank() == 1) fail("only this rank failed");
  just_leaves ? static_cast<void>(sum(h)) : dss(h);
  std::cout << "a rank went on\n";
}

}  // namespace

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  const std::string handling = argc > 1 ? argv[1] : "";
  std::optional<gnomon::MpiRuntime> outer;
  if (handling == "swallowed") outer.emplace();
  try {
    run(handling == "none");
  } catch (const gnomon::Error& error) {
    if (handling == "uncaught") throw;
    if (handling == "reported") gnomon::report_error(error.what());
    return 1;
  }
}
