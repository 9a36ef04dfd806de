#include "parameter_text.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <gnomon/core/error.hpp>

namespace gnomon::detail {
namespace {

constexpr std::size_t most_toml_bytes = 1 << 20;
constexpr int most_toml_parts = 50000, most_toml_depth = 16;

// The place of the last character of the TOML string that opens at `start`.
std::size_t end_of_toml_string(const std::string& text, std::size_t start) {
  const char quote = text[start];
  const bool is_long = text.compare(start, 3, std::string(3, quote)) == 0;
  const std::string fence(is_long ? 3 : 1, quote);
  for (std::size_t k = start + fence.size(); k < text.size(); ++k) {
    if (text[k] == '\\' && quote == '"') {
      ++k;
    } else if (text.compare(k, fence.size(), fence) == 0) {
      // Up to two quotes before a long string's fence are its own.
      return is_long ? std::min({text.find_first_not_of(quote, k), text.size(), k + 5}) - 1 : k;
    }
  }
  return text.size();
}

// toml++ bounds the nesting of values, but not the parts of a dotted key. It frees its tables by
// recursion, and takes a time that grows as the square of their number.
void check_toml_shape(const std::string& text, const std::string& path) {
  int parts = 0, brackets = 0, dots = 0;
  for (std::size_t k = 0; k < text.size(); ++k) {
    if (text[k] == '#') k = std::min(text.find('\n', k), text.size());
    switch (text[k]) {
      case '"':
      case '\'': k = end_of_toml_string(text, k); continue;
      case '.': ++parts, ++dots; break;
      case '[':
      case '{': ++parts, ++brackets; break;
      case ']':
      case '}': --brackets; break;
      case '=':
      case ',': ++parts, dots = 0; break;
      case '\n': dots = 0; break;
      default: continue;
    }
    const bool is_deep = std::max(brackets, dots + 1) > most_toml_depth;
    if (!is_deep && parts <= most_toml_parts) continue;
    fail(path, ":", 1 + std::count(text.data(), text.data() + k, '\n'), ": ",
         is_deep ? concatenate("a key or a value is nested past the limit of ", most_toml_depth,
                               " levels. Write `name = value`.")
                 : concatenate("the file is past the limit of ", most_toml_parts,
                               " keys, tables and parts of values. Split it."));
  }
}

}  // namespace

std::string read_parameter_text(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  const auto check = [&](bool succeeded) {
    if (!succeeded)
      fail("Cannot read the parameter file \"", path, "\": ", std::strerror(errno), ".");
  };
  check(file.is_open());
  if (std::filesystem::is_directory(path)) fail("\"", path, "\" is a folder, not a TOML file.");
  std::string text(most_toml_bytes + 1, '\0');
  file.read(text.data(), static_cast<std::streamsize>(text.size()));
  check(!file.bad());
  text.resize(static_cast<std::size_t>(file.gcount()));
  if (text.size() > most_toml_bytes) {
    fail("\"", path, "\" is too large to be a parameter file: the limit is ", most_toml_bytes >> 20,
         " MiB. Name a TOML file, or split it.");
  }
  check_toml_shape(text, path);
  return text;
}

}  // namespace gnomon::detail
