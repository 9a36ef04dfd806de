// A model's table of test cases, whose entries each have a `name`.
#pragma once

#include <gnomon/core/error.hpp>
#include <gnomon/core/names.hpp>

namespace gnomon::driver {

template <class Table>
std::vector<std::string> case_names(const Table& table) {
  std::vector<std::string> names;
  for (const auto& entry : table) names.emplace_back(entry.name);
  return names;
}

template <class Table>
const auto& case_named(const Table& table, const std::string& name) {
  for (const auto& entry : table) {
    if (entry.name == name) return entry;
  }
  fail("There is no test case \"", name, "\". Choose from: ", join_names(case_names(table)), ".");
}

}  // namespace gnomon::driver
