// The bytes of a parameter file, within limits that keep a parser quick and its stack shallow.
#pragma once

#include <string>

namespace gnomon::detail {

/// Throws, naming the limit, if the file is too large, has too many parts or nests too deeply.
std::string read_parameter_text(const std::string& path);

}  // namespace gnomon::detail
