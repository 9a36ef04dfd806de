// Writing a file so that its name never refers to half of it.
#pragma once

#include <gnomon/core/communicator.hpp>
#include <ostream>

namespace gnomon {

/// Calls `write(temporary)` with a name beside `path`, flushes that file to disk and renames it to
/// `path`. If anything fails, or a signal that nothing catches ends the program, the temporary file
/// is removed and `path` is left as it was. Given a communicator it is collective: all its ranks
/// get the same name, and write one file.
///
/// It follows symbolic links. It refuses to replace what is read-only or is not a regular file. A
/// file that it replaces keeps its permissions and, as far as the user may give them, its owner and
/// group.
void write_atomically(const std::string& path,
                      const std::function<void(const std::string& temporary)>& write,
                      const Communicator& comm = {});

/// Writes a file as `write_atomically` does, on one process, from the bytes that `write` puts to a
/// stream.
void write_stream_atomically(const std::string& path,
                             const std::function<void(std::ostream&)>& write);

}  // namespace gnomon
