#include <toml++/toml.h>

#include <cerrno>
#include <cmath>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <gnomon/core/error.hpp>
#include <gnomon/core/names.hpp>
#include <gnomon/io/parameters.hpp>

namespace gnomon {
namespace {

using Names = std::vector<std::string>;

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
    const bool encoding = error.description().find("utf-8") != std::string_view::npos;
    fail(path, ":", error.source().begin.line, ": not valid TOML. ", error.description(), ".",
         encoding ? " Save the file as UTF-8." : "");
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

// The main name of the first of `spellings` that is valid.
std::string resolve(const Names& spellings, const std::vector<Names>& valid,
                    const std::string& source) {
  Names all;
  for (const std::string& spelling : spellings) {
    for (const Names& names : valid) {
      for (const std::string& name : names) {
        if (same_name(name, spelling)) return names.front();
        all.push_back(name);
      }
    }
  }
  fail(source, ": unknown parameter \"", spellings.front(), "\". Did you mean \"",
       nearest_name(spellings.front(), all), "\"?");
}

double number_in(const toml::node& node, const std::string& name, const std::string& source) {
  const toml::node* value = node.is_table() ? entry(*node.as_table(), "value") : &node;
  if (value == nullptr) fail(source, ": \"", name, "\" has no value. Add a line `value = ...`.");
  if (const auto* whole = value->as_integer()) return static_cast<double>(whole->get());
  const auto* real = value->as_floating_point();
  if (real == nullptr) {
    fail(source, ": the value of \"", name, "\" must be a number, not of the type ", value->type(),
         ".", value->is_string() ? " Write it without quotes." : "");
  }
  if (!std::isfinite(real->get())) fail(source, ": the value of \"", name, "\" must be finite.");
  return real->get();
}

}  // namespace

Parameters::Parameters(std::vector<Names> valid) : m_valid(std::move(valid)) {}

void Parameters::read(const std::string& path) {
  std::map<std::string, Given> found;
  const toml::table file = parse(path);
  for (const auto& [key, node] : file) {
    const std::string source = concatenate(path, ":", node.source().begin.line);
    Names spellings = {std::string(key.str())};
    if (const toml::table* table = node.as_table()) {
      const toml::node* alias = entry(*table, "alias");
      if (alias != nullptr && alias->is_string()) {
        spellings.insert(spellings.begin(), alias->as_string()->get());
      }
      // In TOML, a plain line below a table belongs to that table, where it would go unread.
      for (const auto& [inner, inner_node] : *table) {
        const std::string name(inner.str());
        if (inner_node.is_number() && !same_name(name, "value")) {
          fail(path, ":", inner_node.source().begin.line, ": \"", name,
               "\" lies inside the table [", key.str(),
               "]. Name it \"value\", or move it above the first table.");
        }
      }
    }
    const std::string name = resolve(spellings, m_valid, source);
    const auto [earlier, is_new] = found.insert({name, {number_in(node, name, source), source}});
    if (!is_new) {
      fail(source, ": \"", name, "\" is also given at ", earlier->second.source, ". Remove one.");
    }
  }
  for (const auto& [name, given] : found) m_given.insert_or_assign(name, given);
}

void Parameters::set(const std::string& name, double value, const std::string& source) {
  if (!std::isfinite(value)) fail(source, ": the value of \"", name, "\" must be finite.");
  m_given.insert_or_assign(resolve({name}, m_valid, source), Given{value, source});
}

double Parameters::get(const std::string& name, double fallback) const {
  const auto given = m_given.find(resolve({name}, m_valid, "Parameters::get"));
  return given == m_given.end() ? fallback : given->second.value;
}

Names Parameters::given() const {
  Names names;
  for (const auto& given : m_given) names.push_back(given.first);
  return names;
}

}  // namespace gnomon
