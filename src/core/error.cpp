#include <gnomon/core/error.hpp>
#include <mutex>

#include "departure.hpp"

namespace gnomon {
namespace {

struct LastError {
  std::mutex mutex;
  std::string message;
};

// Never destroyed: it is read as the program exits.
LastError& last() {
  static auto* const only = new LastError;
  return *only;
}

}  // namespace

Error::Error(const std::string& message) : std::runtime_error(message) {
  const std::lock_guard<std::mutex> lock(last().mutex);
  last().message = message;
}

std::string detail::join_parts(std::initializer_list<TextPart> parts) {
  std::ostringstream text;
  text.precision(10);
  for (const TextPart& part : parts) part.print(text, part.value);
  return text.str();
}

void detail::fail_with(std::initializer_list<TextPart> parts) { throw Error(join_parts(parts)); }

std::string detail::last_error() {
  const std::lock_guard<std::mutex> lock(last().mutex);
  return last().message;
}

void detail::forget_last_error() {
  const std::lock_guard<std::mutex> lock(last().mutex);
  last().message.clear();
}

}  // namespace gnomon
