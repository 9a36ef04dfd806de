// Flags and parameters whose value is one of a few words.
#pragma once

#include <algorithm>
#include <gnomon/core/error.hpp>
#include <gnomon/core/names.hpp>
#include <gnomon/models/parameter_reader.hpp>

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

/// A parameter that is one of the `names`, which are those of `values` in order.
template <class Value>
Value read_choice(ParameterReader& read, const std::string& key, const Value& usual,
                  const std::vector<Value>& values, const std::vector<std::string>& names) {
  const auto place = [](const auto& all, const auto& one) {
    return static_cast<std::size_t>(std::find(all.begin(), all.end(), one) - all.begin());
  };
  if (place(values, usual) == values.size())
    fail("A case's ", key, " must be one of ", join_names(names), ".");
  const std::string text = read.text(key, names[place(values, usual)]);
  return values[place(names, one_of(key, text, names, read.source(key) + ": "))];
}

}  // namespace gnomon::driver
