// The exception that Gnomon throws, and helpers that put values into its message.
#pragma once

#include <sstream>
#include <stdexcept>
#include <string>

namespace gnomon {

/// Bad input or a failed operation. The message names the cause and the cure.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& message);
};

/// The parts, streamed one after another.
template <class... Parts>
std::string concatenate(const Parts&... parts) {
  std::ostringstream text;
  text.precision(10);
  (text << ... << parts);
  return text.str();
}

/// Throws an Error whose message is the parts.
template <class... Parts>
[[noreturn, gnu::cold, gnu::noinline]] void fail(const Parts&... parts) {
  throw Error(concatenate(parts...));
}

}  // namespace gnomon
