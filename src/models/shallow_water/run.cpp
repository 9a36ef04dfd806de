#include "run.hpp"

#include "models/driver/input_maps.hpp"
#include "models/driver/report.hpp"

namespace gnomon::shallow_water {

void run(const driver::RunOptions& options, const Parameters& parameters) {
  const Runtime runtime(options.start_mpi);
  driver::Run run("shallow-water", options, parameters, runtime.comm());
  const TestCase test = make_test_case(run.options.test_case, run.parameters, run.options.compat,
                                       driver::node_spacing_in_degrees(run.options));
  run.parameters = test.used;
  for (const auto& [name, value] : test.terrain_lines) driver::report(name, value);
  const bool single = run.options.single_precision;
  if (run.options.poly_nodes == 4) {
    (single ? simulate<float, 4> : simulate<double, 4>)(run, test);
  } else {
    (single ? simulate<float, dynamic> : simulate<double, dynamic>)(run, test);
  }
}

}  // namespace gnomon::shallow_water
