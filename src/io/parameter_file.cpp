// Parameters to and from TOML files.
#include <toml++/toml.h>
#include <zlib.h>

#include <algorithm>
#include <gnomon/core/names.hpp>
#include <gnomon/io/atomic_file.hpp>

#include "../core/units.hpp"
#include "parameter_text.hpp"
#include "parameter_value.hpp"
#include "path_text.hpp"

namespace gnomon {
namespace {

using detail::ParameterCheck;
using detail::ParameterKind;
using detail::ParameterValue;

// The first is that of all the values, and each other is that of a default.
constexpr std::string_view checksums_key = "default_checksums";

toml::table parse(const std::string& text, const std::string& path) {
  try {
    return toml::parse(text, path);
  } catch (const toml::parse_error& error) {
    fail(path, ":", error.source().begin.line, ": not valid TOML. ", error.description(),
         ". Correct that line. Is the file in UTF-16 or another encoding? Save it as UTF-8.");
  }
}

std::string line_of(const toml::node& node) {
  return concatenate(*node.source().path, ":", node.source().begin.line);
}

const toml::node* entry(const toml::table& table, const std::string& name) {
  const toml::node* found = nullptr;
  for (const auto& [key, node] : table) {
    if (!same_name(std::string(key.str()), name)) continue;
    if (found != nullptr) fail(line_of(node), ": \"", name, "\" is given twice. Remove one.");
    found = &node;
  }
  return found;
}

// In TOML, a plain line below a table belongs to that table, where it would go unread.
void check_entries(const Parameters& valid, const std::string& title, const toml::table& table) {
  const std::vector<std::string> own = {"value", "alias", "type", "description"};
  // ClimaParams.jl's, and what people add to say where a value is from.
  const std::vector<std::string> remarks = {"tag",       "used_in", "prior", "constraint",
                                            "unit",      "units",   "note",  "comment",
                                            "reference", "source",  "doi",   "long_name"};
  for (const auto& [key, node] : table) {
    const std::string name(key.str());
    const toml::array* const list = node.as_array();
    const bool is_text =
        node.is_string() || (list != nullptr && name != "alias" &&
                             (list->empty() || list->is_homogeneous(toml::node_type::string)));
    const bool is_remark = is_among(name, own) || (is_among(name, remarks) && !valid.kind(name));
    if (is_among(name, {"unit", "units"}) && node.is_string() &&
        detail::is_scaled_unit(node.as_string()->get())) {
      fail(line_of(node), ": [", title, "] is in \"", node.as_string()->get(),
           "\", but no parameter is converted, and Gnomon's are in SI units and degrees. Convert "
           "the value and correct this line, or make it a comment with #.");
    }
    if (same_name(name, "value") || (is_text && is_remark)) continue;
    fail(line_of(node), ": \"", name, "\" lies inside the table [", title,
         "], which holds a value and texts that describe it. Move it above the first table, name "
         "it \"value\", or make it a comment with #.");
  }
}

std::int64_t checksum_of(const std::string& text) {
  return static_cast<std::int64_t>(
      crc32(0, reinterpret_cast<const Bytef*>(text.data()), static_cast<uInt>(text.size())));
}

// Of values as a file spells them, by their main names.
std::int64_t checksum_of(const std::map<std::string, std::string>& values) {
  std::string all;
  for (const auto& [name, text] : values) all += concatenate(name, '=', text, '\n');
  return checksum_of(all);
}

std::int64_t checksum_of(const std::string& name, const std::string& text) {
  return checksum_of(name + '=' + text);
}

std::vector<std::int64_t> checksums_in(const toml::node* node) {
  std::vector<std::int64_t> sums;
  if (node == nullptr) return sums;
  if (!node->is_array() || !node->is_homogeneous(toml::node_type::integer))
    fail(line_of(*node), ": \"", checksums_key, "\" is not as a run wrote it. Delete it.");
  for (const toml::node& sum : *node->as_array()) sums.push_back(sum.as_integer()->get());
  return sums;
}

ParameterValue whole_value(const ParameterCheck& check, std::int64_t whole) {
  const auto value = static_cast<double>(whole);
  if (value >= 0x1p63 || static_cast<std::int64_t>(value) != whole) {
    fail(check.source, ": \"", check.name, "\" is ", whole,
         ", which has more digits than a parameter keeps. Choose a smaller number, or write ",
         shortest_text(value), ".");
  }
  return check.number(value);
}

ParameterValue single_value(const ParameterCheck& check, const toml::node& value) {
  if (const auto* whole = value.as_integer()) return whole_value(check, whole->get());
  if (const auto* real = value.as_floating_point()) return check.number(real->get());
  if (value.is_boolean() && check.kind == ParameterKind::flag)
    return value.as_boolean()->get() ? 1.0 : 0.0;
  if (!value.is_string() || !(check.is_text() || check.kind == ParameterKind::words)) {
    check.refuse(concatenate("of the type ", value.type()),
                 value.is_string()                     ? " Write it without quotes."
                 : check.is_text() && value.is_value() ? " Write it in quotes."
                                                       : "");
  }
  const std::string& text = value.as_string()->get();
  if (text.find('\0') != std::string::npos) check.refuse("one with a null character");
  return text;
}

ParameterValue value_of(const ParameterCheck& check, const toml::node& value) {
  if (const toml::array* list = value.as_array();
      list != nullptr && check.kind == ParameterKind::words) {
    std::string joined;
    for (const toml::node& one : *list)
      joined += (&one == &list->front() ? "" : ",") +
                detail::text_of(single_value(check, one), check.kind);
    return joined;
  }
  return single_value(check, value);
}

std::string in_toml_quotes(const std::string& text) {
  const toml::value<std::string> value(text);
  std::ostringstream quoted;
  quoted << toml::toml_formatter(value, toml::format_flags::allow_unicode_strings);
  return quoted.str();
}

// TOML holds only UTF-8, and the parser is the judge of that.
bool toml_can_hold(const std::string& text) {
  try {
    return toml::parse("text = " + in_toml_quotes(text))["text"].value<std::string>() == text;
  } catch (const toml::parse_error&) {
    return false;
  }
}

std::string as_toml_comment(std::string text) {
  const bool is_utf8 = toml_can_hold(text);
  const auto is_unfit = [&](unsigned char byte) {
    return byte < ' ' || byte == 127 || (byte > 127 && !is_utf8);
  };
  std::replace_if(text.begin(), text.end(), is_unfit, ' ');
  return "# " + text;
}

std::string as_toml_key(const std::string& name) {
  const auto is_bare = [](unsigned char letter) {
    return letter < 128 && (std::isalnum(letter) != 0 || letter == '_');
  };
  return !name.empty() && std::all_of(name.begin(), name.end(), is_bare) ? name
                                                                         : in_toml_quotes(name);
}

}  // namespace

void Parameters::read(const std::string& path, const Communicator& comm) {
  std::string text, folder;
  comm.on_root([&] {
    text = detail::read_parameter_text(path);
    folder = detail::folder_of_parameters(path);
  });
  folder = comm.broadcast(folder);
  const toml::table file = parse(comm.broadcast(text), path);

  const auto parameter_of = [&](const std::string& title, const toml::node& node) -> const Valid& {
    const toml::node* const alias = node.is_table() ? entry(*node.as_table(), "alias") : nullptr;
    if (alias == nullptr) return resolve(title, line_of(node));
    const std::string other = alias->value_or(title);
    const Valid *const titled = lookup(title), *const aliased = lookup(other);
    if (titled != nullptr && aliased != nullptr && titled != aliased) {
      fail(line_of(*alias), ": the table [", title, "] has the alias \"", other,
           "\", which is another parameter. Correct one of the two.");
    }
    return titled != nullptr ? *titled : resolve(other, line_of(node));
  };
  const toml::node* const marks = file.get(checksums_key);
  const std::vector<std::int64_t> sums = checksums_in(marks);
  GivenByName found;
  std::map<std::string, std::string> spelled;
  for (const auto& [key, node] : file) {
    if (&node == marks) continue;
    const std::string title(key.str());
    const Valid& valid = parameter_of(title, node);
    const std::string& name = valid.names.front();
    const toml::table* const table = node.as_table();
    if (table != nullptr) check_entries(*this, title, *table);
    const toml::node* const value = table != nullptr ? entry(*table, "value") : &node;
    if (value == nullptr)
      fail(line_of(node), ": \"", name, "\" has no value. Add a line `value = ...`.");
    const std::string source = line_of(*value);
    if (const auto earlier = found.find(name); earlier != found.end())
      fail(source, ": \"", name, "\" is also given at ", earlier->second.source, ". Remove one.");

    Given& given = found[name] = {value_of({name, valid.kind, source}, *value), source};
    const std::string& spelling = spelled[name] = detail::text_of(given.value, valid.kind);
    given.is_default = marks != nullptr && marks->source().begin < value->source().begin &&
                       std::count(sums.begin() + 1, sums.end(), checksum_of(name, spelling)) > 0;
    if (valid.kind == Kind::path) given.value = detail::path_from(folder, spelling);
  }
  merge(found, marks != nullptr && sums.front() == checksum_of(spelled));
}

// A default holds only beside the values that it was written with.
void Parameters::merge(const GivenByName& later, bool keeps_its_defaults) {
  const auto changes = [](const GivenByName& some, const GivenByName& others) {
    return std::any_of(some.begin(), some.end(), [&](const auto& one) {
      const auto other = others.find(one.first);
      return !one.second.is_default &&
             (other == others.end() || other->second.value != one.second.value);
    });
  };
  if (changes(m_given, later)) keeps_its_defaults = false;
  if (keeps_its_defaults || changes(later, m_given)) erase_defaults();
  for (const auto& [name, given] : later) {
    if (!given.is_default) m_given.insert_or_assign(name, given);
    if (given.is_default && keeps_its_defaults) m_given.insert({name, given});
  }
}

void Parameters::write(const std::string& path, const std::string& comment) const {
  std::string chosen = comment.empty() ? "" : as_toml_comment(comment) + '\n', defaults, sums;
  std::map<std::string, std::string> spelled;
  for (const Valid& valid : m_valid) {
    const std::string& name = valid.names.front();
    const Given* const given = find(name);
    if (given == nullptr) continue;
    std::string& text = spelled[name] = detail::text_of(given->value, valid.kind);
    if (valid.kind == Kind::path && (!toml_can_hold(text) || detail::is_file_url(text)))
      text = detail::file_url(text);
    if (!toml_can_hold(name) || !toml_can_hold(text)) {
      fail(given->source, ": \"", name, "\" cannot be written to \"", path,
           "\", because it is not UTF-8. Give it in that encoding.");
    }
    // As an integer, -0 would lose its sign.
    (given->is_default ? defaults : chosen) +=
        concatenate(as_toml_key(name), " = ",
                    !std::holds_alternative<double>(given->value) ? in_toml_quotes(text)
                    : text == "-0"                                ? "-0.0"
                                                                  : text,
                    given->remark.empty() ? "" : "  " + as_toml_comment(given->remark), '\n');
    if (given->is_default) sums += concatenate(", ", checksum_of(name, text));
  }
  write_stream_atomically(path, [&](std::ostream& file) {
    file << chosen;
    if (defaults.empty()) return;
    file << "\n# The values below are defaults. If you change any value, here or with a flag, the "
            "others\n# are worked out again. To keep one as it is, move it above these lines.\n"
         << concatenate(checksums_key, " = [", checksum_of(spelled), sums, "]\n") << defaults;
  });
}

}  // namespace gnomon
