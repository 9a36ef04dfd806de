// Checking that a statement throws an Error that says the right things.
#pragma once

#include <gtest/gtest.h>

#include <gnomon/core/error.hpp>

#include "lists.hpp"

namespace gnomon::test {

/// Whether a text contains every phrase.
inline testing::AssertionResult mentions(const std::string& text, const Names& phrases) {
  for (const std::string& phrase : phrases) {
    if (text.find(phrase) == std::string::npos) {
      return testing::AssertionFailure() << "\"" << phrase << "\" is not in:\n" << text;
    }
  }
  return testing::AssertionSuccess();
}

/// The message of the Error that an action throws.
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

/// Expects a statement to throw an Error whose message contains each phrase that follows.
#define EXPECT_ERROR(statement, ...)    \
  EXPECT_TRUE(::gnomon::test::mentions( \
      ::gnomon::test::error_of([&] { static_cast<void>(statement); }), {__VA_ARGS__}))
