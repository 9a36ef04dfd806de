// `gnomon shallow-water`.
#include <gnomon/models/shallow_water.hpp>

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  return gnomon::driver::run_program(gnomon::shallow_water::definition(), argc, argv);
}
