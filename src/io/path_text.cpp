#include "path_text.hpp"

#include <charconv>
#include <filesystem>
#include <iomanip>
#include <sstream>

namespace gnomon::detail {
namespace {

constexpr std::string_view url_prefix = "file://";

std::string percent_decoded(const std::string& text) {
  std::string decoded;
  for (std::size_t k = 0; k < text.size(); ++k) {
    unsigned char byte = 0;
    const char* const digits = text.data() + k + 1;
    const bool is_code = text[k] == '%' && k + 2 < text.size() &&
                         std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2 &&
                         byte != 0;
    decoded += is_code ? static_cast<char>(byte) : text[k];
    if (is_code) k += 2;
  }
  return decoded;
}

}  // namespace

bool is_file_url(const std::string& text) { return text.rfind(url_prefix, 0) == 0; }

std::string file_url(const std::string& path) {
  std::ostringstream url;
  url << url_prefix << std::hex << std::uppercase << std::setfill('0');
  for (const char letter : path) {
    if (letter > ' ' && letter <= '~' && letter != '%') {
      url << letter;
    } else {
      url << '%' << std::setw(2) << int{static_cast<unsigned char>(letter)};
    }
  }
  return url.str();
}

std::string path_from(const std::string& folder, std::string text) {
  if (text.empty()) return text;
  if (is_file_url(text)) text = percent_decoded(text.substr(url_prefix.size()));
  std::error_code unknown;
  const std::filesystem::path named = std::filesystem::path(folder) / text,
                              plain = weakly_canonical(named, unknown);
  return (unknown ? named : plain).string();
}

std::string folder_of_parameters(const std::string& file) {
  namespace fs = std::filesystem;
  return fs::is_regular_file(file) && file.rfind("/dev/fd/", 0) != 0 && file != "/dev/stdin"
             ? fs::absolute(file).parent_path()
             : fs::current_path();
}

}  // namespace gnomon::detail
