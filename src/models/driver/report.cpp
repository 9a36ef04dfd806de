#include "report.hpp"

#include <iostream>

namespace gnomon::driver {

// Flushed, so that a batch job's log is current.
void report(const std::string& name, const std::string& value) {
  if (Communicator::world().is_root()) std::cout << name << ": " << value << '\n' << std::flush;
}

void warn(const std::string& message, const Communicator& comm) {
  if (comm.is_root()) std::cerr << "warning: " << message << '\n';
}

}  // namespace gnomon::driver
