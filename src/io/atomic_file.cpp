#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <gnomon/core/error.hpp>
#include <gnomon/io/atomic_file.hpp>

namespace gnomon {

void write_atomically(const std::string& path,
                      const std::function<void(const std::string&)>& write) {
  namespace fs = std::filesystem;
  const auto check = [&](bool succeeded) {
    if (!succeeded) fail("Cannot write \"", path, "\": ", std::strerror(errno), ".");
  };
  std::error_code unknown;
  if (fs::exists(path, unknown) && !fs::is_regular_file(path, unknown)) {
    fail("Cannot write \"", path, "\": it exists and is not a regular file.");
  }
  // Renaming onto a link would replace the link, not the file that it names.
  const fs::path target = fs::exists(path, unknown) ? fs::canonical(path) : fs::path(path);
  const std::string temporary = concatenate(target.string(), ".", getpid(), ".partial");
  const int descriptor = open(temporary.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  check(descriptor >= 0);
  try {
    write(temporary);
    // Otherwise a power cut could leave the new name on an empty file.
    check(fsync(descriptor) == 0);
    check(rename(temporary.c_str(), target.c_str()) == 0);
  } catch (...) {
    close(descriptor);
    unlink(temporary.c_str());
    throw;
  }
  close(descriptor);
}

}  // namespace gnomon
