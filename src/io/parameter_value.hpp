// What each kind of parameter takes, whether from a file, a flag or a program.
#pragma once

#include <cmath>
#include <gnomon/core/error.hpp>
#include <gnomon/core/number_text.hpp>
#include <gnomon/io/parameters.hpp>

namespace gnomon::detail {

using ParameterKind = Parameters::Kind;
using ParameterValue = std::variant<double, std::string>;

inline std::string text_of(const ParameterValue& value, ParameterKind kind) {
  if (const auto* text = std::get_if<std::string>(&value)) return *text;
  if (kind == ParameterKind::flag) return std::get<double>(value) != 0 ? "true" : "false";
  return shortest_text(std::get<double>(value));
}

/// Refuses what the kind does not take, and puts the rest in one form.
struct ParameterCheck {
  std::string name;
  ParameterKind kind;
  std::string source;

  bool is_text() const { return kind == ParameterKind::text || kind == ParameterKind::path; }

  ParameterValue number(double value) const {
    if (!std::isfinite(value)) fail(source, ": the value of \"", name, "\" must be finite.");
    if (is_text()) refuse(shortest_text(value), " Write it in quotes.");
    if (kind == ParameterKind::flag && value != 0 && value != 1) refuse(shortest_text(value));
    return value;
  }

  ParameterValue text(const std::string& value) const {
    if (value.find('\0') != std::string::npos) refuse("one with a null character");
    if (is_text()) return value;
    const std::optional<double> read = number_from(value);
    // A word such as 007 keeps its spelling.
    if (kind == ParameterKind::words && (!read || shortest_text(*read) != value)) return value;
    if (read) return number(*read);
    if (kind == ParameterKind::flag && (value == "true" || value == "false"))
      return value == "true" ? 1.0 : 0.0;
    refuse('"' + value + '"');
  }

  [[noreturn]] void refuse(const std::string& found, const char* cure = "") const {
    const char* const wanted = kind == ParameterKind::number ? "a number"
                               : kind == ParameterKind::flag ? "true or false"
                               : kind == ParameterKind::words
                                   ? "a number, a text or an array of them"
                                   : "a text";
    fail(source, ": the value of \"", name, "\" must be ", wanted, ", not ", found, ".", cure);
  }
};

}  // namespace gnomon::detail
