// `gnomon atmosphere`.
#include <gnomon/models/atmosphere.hpp>

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  return gnomon::driver::run_program(gnomon::atmosphere::definition(), argc, argv);
}
