// The lines that a run prints: `name: value` on standard output, and warnings on standard error.
#pragma once

#include <string>

namespace gnomon::driver {

/// The fewest digits that read back as the same number.
std::string shortest(double value);
std::string shortest(float value);

// Only the root prints.
void report(const std::string& name, const std::string& value);
void warn(const std::string& message);

}  // namespace gnomon::driver
