// Reading the variables of the environment that act as switches.
#pragma once

#include <cstdlib>
#include <string_view>

namespace gnomon::detail {

/// Whether the environment has the variable, with any value.
inline bool has_variable(const char* name) { return std::getenv(name) != nullptr; }

/// Whether the environment has the variable, and it is neither empty nor "0".
inline bool is_switched_on(const char* name) {
  const char* const setting = std::getenv(name);
  return setting != nullptr && *setting != '\0' && std::string_view(setting) != "0";
}

}  // namespace gnomon::detail
