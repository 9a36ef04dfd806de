// Writing a file so that its name never refers to half of it.
#pragma once

#include <functional>
#include <string>

namespace gnomon {

/// Calls `write(temporary)` with a name beside `path`, flushes that file to disk and renames it to
/// `path`. If anything fails, the temporary file is removed and `path` is left as it was.
void write_atomically(const std::string& path,
                      const std::function<void(const std::string& temporary)>& write);

}  // namespace gnomon
