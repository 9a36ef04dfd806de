// The lines that a run prints: `name: value` on standard output, and warnings on standard error.
#pragma once

#include <gnomon/core/communicator.hpp>
#include <gnomon/core/number_text.hpp>
#include <string>

namespace gnomon::driver {

// Only the root prints.
void report(const std::string& name, const std::string& value);
void warn(const std::string& message, const Communicator& comm = Communicator::world());

}  // namespace gnomon::driver
