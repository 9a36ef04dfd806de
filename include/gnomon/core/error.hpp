// The exceptions that Gnomon throws, and helpers that put values into their messages.
#pragma once

#include <sstream>
#include <stdexcept>
#include <string>
#include <type_traits>

namespace gnomon {

/// Bad input or a failed operation. The message names the cause and the cure.
class Error : public std::runtime_error {
 public:
  /// Makes an error whose `what()` is the message.
  explicit Error(const std::string& message);
};

// Communicator::together has a list of the types below, so that each keeps its type on all ranks.

/// A state file is truncated, is corrupt, or is not an HDF5 file. An earlier state may be whole.
class DamagedFile : public Error {
 public:
  using Error::Error;
};

/// An HDF5 file is not a state that this Gnomon can read: it is another program's, it has another
/// version of the format, or it needs something that Gnomon lacks.
class UnsupportedFile : public Error {
 public:
  using Error::Error;
};

/// A field was to be read onto another space than the one that it was written from.
class SpaceMismatch : public Error {
 public:
  /// Makes an error whose message is the cause, followed by the usual cure.
  explicit SpaceMismatch(const std::string& cause)
      : Error(cause + " Build its space with the file's space()."), m_cause_length(cause.size()) {}

  /// The message without its cure, for a program whose users have another.
  std::string cause() const { return {what(), m_cause_length}; }

 private:
  std::size_t m_cause_length;
};

namespace detail {

/// A value that can be streamed, without its type. Each list of types would otherwise compile a
/// stream of its own, and nearly every message has another list.
struct TextPart {
  const void* value;
  void (*print)(std::ostream& text, const void* value);
};

template <class T>
void print_part(std::ostream& text, const void* value) {
  text << *static_cast<const T*>(value);
}

template <class T>
TextPart text_part(const T& value) {
  return {&value, print_part<T>};
}

std::string join_parts(std::initializer_list<TextPart> parts);
[[noreturn]] void fail_with(std::initializer_list<TextPart> parts);

}  // namespace detail

/// Streams the parts one after another into a string, with numbers to 10 significant digits.
template <class... Parts>
std::string concatenate(const Parts&... parts) {
  return detail::join_parts({detail::text_part<std::decay_t<const Parts>>(parts)...});
}

/// Throws an Error whose message is the parts, joined as by `concatenate`.
template <class... Parts>
[[noreturn, gnu::cold, gnu::noinline]] void fail(const Parts&... parts) {
  detail::fail_with({detail::text_part<std::decay_t<const Parts>>(parts)...});
}

}  // namespace gnomon
