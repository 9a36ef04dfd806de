// The exceptions that Gnomon throws, and helpers that put values into their messages.
#pragma once

#include <sstream>
#include <stdexcept>
#include <string>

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

/// Streams the parts one after another into a string, with numbers to 10 significant digits.
template <class... Parts>
std::string concatenate(const Parts&... parts) {
  std::ostringstream text;
  text.precision(10);
  (text << ... << parts);
  return text.str();
}

/// Throws an Error whose message is the parts, joined as by `concatenate`.
template <class... Parts>
[[noreturn, gnu::cold, gnu::noinline]] void fail(const Parts&... parts) {
  throw Error(concatenate(parts...));
}

}  // namespace gnomon
