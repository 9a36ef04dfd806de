// A file that must not outlive the work on it.
#pragma once

#include <string>

namespace gnomon::detail {

/// Removes the file of this name, if there is one, on destruction. So does a signal that ends the
/// program meanwhile, unless the program catches or ignores that signal itself.
class ScratchFile {
 public:
  explicit ScratchFile(const std::string& path);
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile();

  struct Entry;

 private:
  Entry* m_entry;
};

}  // namespace gnomon::detail
