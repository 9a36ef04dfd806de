#include <toml++/toml.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <gnomon/core/error.hpp>
#include <gnomon/core/names.hpp>
#include <gnomon/core/number_text.hpp>
#include <gnomon/io/atomic_file.hpp>
#include <gnomon/io/parameters.hpp>

namespace gnomon {
namespace {

using Names = std::vector<std::string>;
using ParameterKind = Parameters::Kind;
using ParameterValue = std::variant<double, std::string>;

// Whether each leading byte has the continuation bytes that it announces.
bool looks_like_utf8(const std::string& text) {
  int awaited = 0;
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool continues = (byte & 0xC0) == 0x80;
    if (continues != (awaited > 0) || byte > 0xF4) return false;
    awaited = continues ? awaited - 1 : (byte >= 0xC0) + (byte >= 0xE0) + (byte >= 0xF0);
  }
  return awaited == 0;
}

toml::table parse(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) fail("Cannot read the parameter file \"", path, "\": ", std::strerror(errno), ".");
  if (std::filesystem::is_directory(path)) fail("\"", path, "\" is a folder, not a TOML file.");
  constexpr std::streamsize largest = 1 << 22;
  std::string text(largest, '\0');
  text.resize(static_cast<std::size_t>(file.read(text.data(), largest).gcount()));
  if (text.size() == largest) fail("\"", path, "\" is too large to be a parameter file.");
  if (text.find('\0') != std::string::npos) {
    fail("\"", path, "\" is not UTF-8 text: it is UTF-16, or binary. Save it as UTF-8.");
  }
  try {
    return toml::parse(text, path);
  } catch (const toml::parse_error& error) {
    fail(path, ":", error.source().begin.line, ": not valid TOML. ", error.description(), ".",
         looks_like_utf8(text) ? "" : " Save the file as UTF-8.");
  }
}

const toml::node* entry(const toml::table& table, const std::string& name) {
  const toml::node* found = nullptr;
  for (const auto& [key, node] : table) {
    if (!same_name(std::string(key.str()), name)) continue;
    if (found != nullptr) {
      fail(*node.source().path, ":", node.source().begin.line, ": \"", name, "\" is given twice.");
    }
    found = &node;
  }
  return found;
}

std::string line_of(const toml::node& node) {
  return concatenate(*node.source().path, ":", node.source().begin.line);
}

// A table's alias comes before its name.
Names spellings_of(const std::string& key, const toml::node& node) {
  const toml::table* table = node.as_table();
  if (table == nullptr) return {key};
  // In TOML, a plain line below a table belongs to that table, where it would go unread.
  for (const auto& [inner, inner_node] : *table) {
    const std::string name(inner.str());
    if ((inner_node.is_number() || inner_node.is_boolean()) && !same_name(name, "value")) {
      fail(line_of(inner_node), ": \"", name, "\" lies inside the table [", key,
           "]. Name it \"value\", or move it above the first table.");
    }
  }
  const toml::node* alias = entry(*table, "alias");
  if (alias != nullptr && alias->is_string()) return {alias->as_string()->get(), key};
  return {key};
}

// NaN, unless all of the text is one finite number.
double number_from(const std::string& text) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const bool is_whole = error == std::errc() && end == text.data() + text.size();
  return is_whole && std::isfinite(value) ? value : std::nan("");
}

std::string text_of(const ParameterValue& value, ParameterKind kind) {
  if (const auto* text = std::get_if<std::string>(&value)) return *text;
  if (kind == ParameterKind::flag) return std::get<double>(value) != 0 ? "true" : "false";
  return shortest_text(std::get<double>(value));
}

// Refuses what the kind does not take, and puts the rest in one form.
class ValueCheck {
 public:
  ValueCheck(std::string name, ParameterKind kind, std::string source)
      : m_name(std::move(name)), m_kind(kind), m_source(std::move(source)) {}

  ParameterValue number(double value) const {
    if (!std::isfinite(value)) fail(m_source, ": the value of \"", m_name, "\" must be finite.");
    if (is_text()) refuse(shortest_text(value), " Write it in quotes.");
    if (m_kind == ParameterKind::flag && value != 0 && value != 1) refuse(shortest_text(value));
    return value;
  }

  ParameterValue text(const std::string& value) const {
    if (is_text()) return value;
    if (const double read = number_from(value); !std::isnan(read)) return number(read);
    if (m_kind == ParameterKind::words) return value;
    if (m_kind == ParameterKind::flag && (value == "true" || value == "false"))
      return value == "true" ? 1.0 : 0.0;
    refuse('"' + value + '"');
  }

  ParameterValue node(const toml::node& value) const {
    if (const toml::array* list = value.as_array();
        list != nullptr && m_kind == ParameterKind::words) {
      std::string joined;
      for (const toml::node& one : *list)
        joined += (&one == &list->front() ? "" : ",") + text_of(scalar(one), m_kind);
      return joined;
    }
    return scalar(value);
  }

 private:
  bool is_text() const { return m_kind == ParameterKind::text || m_kind == ParameterKind::path; }

  ParameterValue scalar(const toml::node& value) const {
    if (const auto* whole = value.as_integer()) return number(static_cast<double>(whole->get()));
    if (const auto* real = value.as_floating_point()) return number(real->get());
    if (value.is_boolean() && m_kind == ParameterKind::flag)
      return value.as_boolean()->get() ? 1.0 : 0.0;
    if (!value.is_string() || !(is_text() || m_kind == ParameterKind::words))
      refuse(concatenate("of the type ", value.type()),
             value.is_string() ? " Write it without quotes." : "");
    const std::string& text = value.as_string()->get();
    if (text.find('\0') != std::string::npos) refuse("one with a null character");
    if (m_kind != ParameterKind::path || text.empty()) return text;
    const std::filesystem::path file = std::filesystem::absolute(*value.source().path);
    std::error_code unknown;
    const std::filesystem::path named = file.parent_path() / text,
                                plain = weakly_canonical(named, unknown);
    return (unknown ? named : plain).string();
  }

  [[noreturn]] void refuse(const std::string& found, const char* cure = "") const {
    const char* const wanted = m_kind == ParameterKind::number ? "a number"
                               : m_kind == ParameterKind::flag ? "true or false"
                               : m_kind == ParameterKind::words
                                   ? "a number, a text or an array of them"
                                   : "a text";
    fail(m_source, ": the value of \"", m_name, "\" must be ", wanted, ", not ", found, ".", cure);
  }

  std::string m_name;
  ParameterKind m_kind;
  std::string m_source;
};

std::string in_toml_quotes(const std::string& text) {
  const toml::value<std::string> value(text);
  std::ostringstream quoted;
  quoted << toml::toml_formatter(value, toml::format_flags::allow_unicode_strings);
  return quoted.str();
}

std::string as_toml_key(const std::string& name) {
  const auto is_bare = [](unsigned char letter) {
    return letter < 128 && (std::isalnum(letter) != 0 || letter == '_');
  };
  return !name.empty() && std::all_of(name.begin(), name.end(), is_bare) ? name
                                                                         : in_toml_quotes(name);
}

}  // namespace

Parameters::Parameters(const std::vector<Names>& valid) {
  for (const Names& names : valid) allow(names, Kind::number);
}

void Parameters::allow(Names names, Kind kind) {
  if (names.empty()) fail("Parameters: each needs at least one name.");
  m_valid.push_back({std::move(names), kind});
}

const Parameters::Valid& Parameters::resolve(const Names& spellings,
                                             const std::string& source) const {
  Names all;
  for (const std::string& spelling : spellings) {
    for (const Valid& valid : m_valid) {
      for (const std::string& name : valid.names) {
        if (same_name(name, spelling)) return valid;
        all.push_back(name);
      }
    }
  }
  fail(source, ": unknown parameter \"", spellings.front(), "\". ",
       suggest_name(spellings.front(), all));
}

const Parameters::Given* Parameters::find(const std::string& name) const {
  const auto given = m_given.find(resolve({name}, "Parameters").names.front());
  return given == m_given.end() ? nullptr : &given->second;
}

void Parameters::read(const std::string& path) {
  std::map<std::string, Given> found;
  const toml::table file = parse(path);
  for (const auto& [key, node] : file) {
    const Valid& valid = resolve(spellings_of(std::string(key.str()), node), line_of(node));
    const std::string& name = valid.names.front();
    const toml::table* const table = node.as_table();
    const toml::node* const value = table != nullptr ? entry(*table, "value") : &node;
    if (value == nullptr)
      fail(line_of(node), ": \"", name, "\" has no value. Add a line `value = ...`.");
    for (const Valid& other : m_valid) {
      const std::string& other_name = other.names.front();
      if (const toml::node* stray = table != nullptr ? entry(*table, other_name) : nullptr;
          stray != nullptr && stray != value && !same_name(other_name, "type") &&
          !same_name(other_name, "description")) {
        fail(line_of(*stray), ": \"", other_name, "\" lies inside the table [", key.str(),
             "]. Move it above the first table.");
      }
    }
    const std::string source = line_of(*value);
    const auto [earlier, is_new] =
        found.insert({name, {ValueCheck(name, valid.kind, source).node(*value), source}});
    if (!is_new) {
      fail(source, ": \"", name, "\" is also given at ", earlier->second.source, ". Remove one.");
    }
  }
  for (const auto& [name, given] : found) m_given.insert_or_assign(name, given);
}

void Parameters::write(const std::string& path, const std::string& comment) const {
  std::string lines = comment.empty() ? "" : "# " + comment;
  std::replace_if(
      lines.begin(), lines.end(),
      [](unsigned char letter) { return letter < ' ' || letter == 127; }, ' ');
  if (!lines.empty()) lines += '\n';
  for (const Valid& valid : m_valid) {
    const Given* const given = find(valid.names.front());
    if (given == nullptr) continue;
    const std::string value = text_of(given->value, valid.kind);
    lines += concatenate(
        as_toml_key(valid.names.front()), " = ",
        std::holds_alternative<double>(given->value) ? value : in_toml_quotes(value), '\n');
  }
  write_stream_atomically(path, [&](std::ostream& file) { file << lines; });
}

void Parameters::set(const std::string& name, double value, const std::string& source) {
  const Valid& valid = resolve({name}, source);
  m_given.insert_or_assign(valid.names.front(),
                           Given{ValueCheck(name, valid.kind, source).number(value), source});
}

void Parameters::set(const std::string& name, const std::string& value, const std::string& source) {
  const Valid& valid = resolve({name}, source);
  m_given.insert_or_assign(valid.names.front(),
                           Given{ValueCheck(name, valid.kind, source).text(value), source});
}

void Parameters::erase(const std::string& name) {
  m_given.erase(resolve({name}, "Parameters").names.front());
}

bool Parameters::has(const std::string& name) const { return find(name) != nullptr; }

double Parameters::get(const std::string& name, double fallback) const {
  const Given* const given = find(name);
  if (given == nullptr) return fallback;
  if (const auto* number = std::get_if<double>(&given->value)) return *number;
  fail(given->source, ": the value of \"", name, "\" must be a number, not a text.");
}

std::string Parameters::text(const std::string& name, const std::string& fallback) const {
  const Given* const given = find(name);
  return given == nullptr ? fallback : text_of(given->value, resolve({name}, "Parameters").kind);
}

Names Parameters::given() const {
  Names names;
  for (const auto& given : m_given) names.push_back(given.first);
  return names;
}

const std::string& Parameters::source(const std::string& name) const {
  const Given* const given = find(name);
  if (given == nullptr)
    fail("Parameters: \"", name, "\" was not given, so it has no source. Ask has() first.");
  return given->source;
}

}  // namespace gnomon
