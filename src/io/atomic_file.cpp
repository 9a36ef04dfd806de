#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <gnomon/core/error.hpp>
#include <gnomon/io/atomic_file.hpp>

namespace gnomon {
namespace {

// So that the new name outlives a power cut. Some file systems cannot, which is no error.
void flush_folder_of(const std::filesystem::path& file) {
  const int folder = open((file.parent_path() / ".").c_str(), O_RDONLY | O_CLOEXEC);
  if (folder < 0) return;
  fsync(folder);
  close(folder);
}

}  // namespace

void write_atomically(const std::string& path, const std::function<void(const std::string&)>& write,
                      const Communicator& comm) {
  namespace fs = std::filesystem;
  const auto check = [&](bool succeeded, const char* cure = "") {
    if (!succeeded) fail("Cannot write \"", path, "\": ", std::strerror(errno), ".", cure);
  };
  if (comm.any(comm.broadcast(path) != path)) {
    fail("The ranks write one file together, but gave different names. Give all the same one.");
  }
  std::string target, temporary;
  int descriptor = -1;
  comm.on_root([&] {
    std::error_code unknown;
    if (fs::exists(path, unknown) && !fs::is_regular_file(path, unknown)) {
      fail("Cannot write \"", path, "\": it exists and is not a regular file.");
    }
    // Renaming onto a link would replace the link, not the file that it names.
    target = fs::exists(path, unknown) ? fs::canonical(path).string() : path;
    temporary = concatenate(target, ".", getpid(), ".partial");
    descriptor = open(temporary.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    check(descriptor >= 0);
  });
  try {
    temporary = comm.broadcast(temporary);
    comm.together([&] {
      if (descriptor < 0) descriptor = open(temporary.c_str(), O_WRONLY | O_CLOEXEC);
      check(descriptor >= 0, " Choose a folder that every rank can see.");
    });
    write(temporary);
    // Otherwise a power cut could leave the new name on an empty file.
    comm.together([&] { check(fsync(descriptor) == 0); });
    comm.on_root([&] { check(rename(temporary.c_str(), target.c_str()) == 0); });
  } catch (...) {
    if (descriptor >= 0) close(descriptor);
    unlink(temporary.c_str());
    throw;
  }
  close(descriptor);
  if (comm.is_root()) flush_folder_of(target);
}

void write_stream_atomically(const std::string& path,
                             const std::function<void(std::ostream&)>& write) {
  write_atomically(path, [&](const std::string& temporary) {
    std::ofstream out(temporary, std::ios::binary);
    write(out);
    out.close();
    if (!out) fail("Cannot write \"", path, "\": ", std::strerror(errno), ".");
  });
}

}  // namespace gnomon
