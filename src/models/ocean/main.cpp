// `gnomon ocean`.
#include <gnomon/models/ocean.hpp>

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  return gnomon::driver::run_program(gnomon::ocean::definition(), argc, argv);
}
