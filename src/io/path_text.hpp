// Paths as a parameter file gives them. TOML holds only UTF-8, and a path may be any bytes.
#pragma once

#include <string>

namespace gnomon::detail {

/// `file://` and the path, with %XX for each byte that is not printable ASCII.
std::string file_url(const std::string& path);
bool is_file_url(const std::string& text);

/// The absolute path that a path or such a URL names from that folder. An empty text stays empty.
std::string path_from(const std::string& folder, std::string text);

/// Where a file's relative paths start. A pipe lies in no folder, so it gets the current one.
std::string folder_of_parameters(const std::string& file);

}  // namespace gnomon::detail
