// Making sure that what a program prints arrives.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <gnomon/core/error.hpp>

namespace gnomon::driver {

/// If a standard stream is closed, the next file to be opened would take its place, and get what is
/// printed. This fills each such place with a file that cannot be written.
inline void reserve_standard_streams() {
  int descriptor = 0;
  while (descriptor >= 0 && descriptor <= STDERR_FILENO) descriptor = open("/dev/null", O_RDONLY);
  if (descriptor >= 0) close(descriptor);
}

/// Flushes standard output, and throws if anything that was printed to it has been lost.
inline void check_standard_output() {
  errno = 0;
  // A network file system may report a failure only when the file is closed.
  if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0 && close(dup(STDOUT_FILENO)) == 0)
    return;
  // The reason for an earlier failure is gone, but an empty write often brings it back.
  const bool has_reason = errno != 0 || write(STDOUT_FILENO, "", 0) < 0;
  fail("Cannot write to standard output: ",
       has_reason ? std::strerror(errno) : "some of it was lost", ". Send it somewhere else.");
}

}  // namespace gnomon::driver
