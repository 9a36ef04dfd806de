// Checking that a statement throws an Error that says the right things.
#pragma once

#include <gtest/gtest.h>

#include <gnomon/core/error.hpp>
#include <vector>

namespace gnomon::test {

inline testing::AssertionResult mentions(const std::string& text,
                                         const std::vector<std::string>& phrases) {
  for (const std::string& phrase : phrases) {
    if (text.find(phrase) == std::string::npos) {
      return testing::AssertionFailure() << "\"" << phrase << "\" is not in:\n" << text;
    }
  }
  return testing::AssertionSuccess();
}

template <class F>
std::string error_of(const F& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "(nothing was thrown)";
}

}  // namespace gnomon::test

#define EXPECT_ERROR(statement, ...)    \
  EXPECT_TRUE(::gnomon::test::mentions( \
      ::gnomon::test::error_of([&] { static_cast<void>(statement); }), {__VA_ARGS__}))
