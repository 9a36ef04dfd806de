#include <array>
#include <charconv>
#include <cmath>
#include <gnomon/core/number_text.hpp>

namespace gnomon {
namespace {

template <class T>
std::string shortest_digits(T value) {
  const auto size = static_cast<double>(std::abs(value));
  const bool plain = size == 0 || (size >= 1e-3 && size < 1e8);
  std::array<char, 32> letters{};
  std::to_chars(letters.data(), letters.data() + letters.size() - 1, value,
                plain ? std::chars_format::fixed : std::chars_format::scientific);
  std::string text = letters.data();
  if (const std::size_t plus = text.find('+'); plus != std::string::npos) text.erase(plus, 1);
  return text;
}

}  // namespace

std::string shortest_text(double value) { return shortest_digits(value); }
std::string shortest_text(float value) { return shortest_digits(value); }

std::optional<double> double_from(const std::string& text) {
  const bool has_plus = text.size() > 1 && text[0] == '+' && text[1] != '-';
  const char* const end = text.data() + text.size();
  double value = 0;
  const auto [stop, error] = std::from_chars(text.data() + (has_plus ? 1 : 0), end, value);
  if (error != std::errc() || stop != end) return std::nullopt;
  return value;
}

std::optional<double> number_from(const std::string& text) {
  const std::optional<double> value = double_from(text);
  return value && std::isfinite(*value) ? value : std::nullopt;
}

}  // namespace gnomon
