#include "run.hpp"

#include <gnomon/core/runtime.hpp>
#include <gnomon/space/spectral_space.hpp>

namespace gnomon::shallow_water {

void run(const driver::RunOptions& options) {
  Parameters parameters = valid_parameters();
  for (const std::string& path : options.parameter_files) parameters.read(path);
  const TestCase test = make_test_case(options.test_case, parameters, options.compat);

  const Runtime runtime;
  if (options.poly_nodes == 4) {
    (options.single_precision ? simulate<float, 4> : simulate<double, 4>)(options, test);
  } else {
    (options.single_precision ? simulate<float, dynamic> : simulate<double, dynamic>)(options,
                                                                                      test);
  }
}

}  // namespace gnomon::shallow_water
