// Flags whose value is one of a few words.
#pragma once

#include <algorithm>
#include <gnomon/core/error.hpp>
#include <gnomon/core/names.hpp>

namespace gnomon::driver {

/// The choice that was typed, in any letter case. `source` comes before any message.
inline std::string one_of(const std::string& what, const std::string& typed,
                          const std::vector<std::string>& choices, const std::string& source = "") {
  if (std::find(choices.begin(), choices.end(), typed) != choices.end()) return typed;
  for (const std::string& choice : choices) {
    if (same_name(typed, choice)) return choice;
  }
  fail(source, "Unknown ", what, " \"", typed, "\". ", suggest_name(typed, choices));
}

}  // namespace gnomon::driver
