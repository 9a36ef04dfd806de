#include "julia_type.hpp"

#include <algorithm>
#include <cctype>
#include <gnomon/core/names.hpp>

namespace gnomon::detail {
namespace {

constexpr int deepest_term = 32;
constexpr std::size_t longest_type = 1 << 17, most_terms = 100000, longest_member_name = 1000;

template <class... Parts>
[[noreturn]] void refuse_type(const Parts&... excess) {
  throw UnsupportedFile(concatenate("The Julia type of a field in this file has ", excess...,
                                    ", which is past Gnomon's limit. Write the field's members "
                                    "as fields of their own."));
}

bool is_letter(char c) {
  const auto byte = static_cast<unsigned char>(c);
  return byte >= 128 || std::isalnum(byte) != 0 || c == '_';
}

// `label::head{arguments}`, without the head's modules. A list in round brackets has no head.
struct Term {
  std::string label, head;
  std::vector<Term> arguments;
};

class Parser {
 public:
  explicit Parser(const std::string& text) : m_text(text) {}

  std::optional<Term> whole() {
    Term all = term(0);
    return m_at == m_text.size() && !m_is_lost ? std::optional(std::move(all)) : std::nullopt;
  }

 private:
  bool skip(const std::string& word) {
    while (m_at < m_text.size() && m_text[m_at] == ' ') ++m_at;
    if (m_text.compare(m_at, word.size(), word) != 0) return false;
    m_at += word.size();
    return true;
  }

  std::string word() {
    std::string letters;
    do {
      if (!skip("@")) skip(":");
      for (letters.clear(); m_at < m_text.size() && is_letter(m_text[m_at]);)
        letters += m_text[m_at++];
    } while (skip("."));
    return letters;
  }

  Term term(int depth) {
    Term found{"", word(), {}};
    if (skip("::")) found = {found.head, word(), {}};
    const std::string closer = skip("{") ? "}" : (skip("(") ? ")" : "");
    if (depth > deepest_term) refuse_type("brackets nested more than ", deepest_term, " deep");
    while (!closer.empty() && !m_is_lost && !skip(closer)) {
      const std::size_t start = m_at;
      found.arguments.push_back(term(depth + 1));
      skip(",");
      m_is_lost = m_is_lost || m_at == start;
    }
    return found;
  }

  const std::string& m_text;
  std::size_t m_at = 0;
  bool m_is_lost = false;
};

const char* family_of(Frame frame) {
  const char* const names[] = {"Local", "Covariant", "Contravariant", "Cartesian"};
  return names[static_cast<int>(frame)];
}

// Such as "UV" or "Covariant12".
std::string alias_of(const AxisSet& index) {
  const bool is_local = index.frame == Frame::local;
  std::string name = is_local ? "" : family_of(index.frame);
  for (unsigned axis = 0; axis < 3; ++axis) {
    if ((index.axes >> axis & 1U) != 0) name += (is_local ? "UVW" : "123")[axis];
  }
  return name;
}

unsigned axes_in(const Term& list) {
  unsigned axes = 0;
  for (const Term& number : list.arguments) {
    if (number.head == "1" || number.head == "2" || number.head == "3")
      axes |= 1U << (number.head[0] - '1');
  }
  return axes;
}

// Every spelling that ClimaCore has had: `UVAxis`, `UVVector{T}`, `LocalAxis{(1, 2)}`,
// `LocalVector{T, (1, 2), S}` and `Components{Orthonormal, (1, 2)}`.
std::optional<AxisSet> index_named(const Term& term) {
  unsigned listed = 0;
  for (const Term& argument : term.arguments)
    listed |= argument.head.empty() ? axes_in(argument) : 0;
  const std::string inner = term.arguments.empty() ? "" : term.arguments[0].head;
  const auto is = [&](const std::string& stem) {
    return term.head == stem + "Axis" || term.head == stem + "Vector";
  };
  for (const Frame frame :
       {Frame::local, Frame::covariant, Frame::contravariant, Frame::cartesian}) {
    const bool names_frame = inner == (frame == Frame::local ? "Orthonormal" : family_of(frame));
    if (listed != 0 && (is(family_of(frame)) || names_frame)) return AxisSet{frame, listed};
    for (unsigned axes = 1; axes < 8; ++axes) {
      if (is(alias_of({frame, axes}))) return AxisSet{frame, axes};
    }
  }
  return std::nullopt;
}

// A tuple repeats its item, so a short text can stand for any amount of work.
struct Expansion {
  std::size_t most_leaves;
  std::vector<Leaf> leaves = {};
  std::size_t terms = 0;

  void visit(const Term& term) {
    terms += 1 + term.head.size() / 64;
    for (const Term& argument : term.arguments) terms += 1 + argument.arguments.size();
    if (terms > most_terms) refuse_type("more than ", most_terms, " terms");
  }
};

void find_indices(const Term& term, std::vector<AxisSet>& indices, Expansion& all) {
  all.visit(term);
  if (const auto index = index_named(term)) return indices.push_back(*index);
  for (const Term& argument : term.arguments) find_indices(argument, indices, all);
}

// Returns whether it understood the term, within the number of leaves that there can be.
bool add_leaves(const Term& term, const std::string& path, Expansion& all) {
  all.visit(term);
  if (path.size() > longest_member_name)
    refuse_type("a member's name of more than ", longest_member_name, " bytes");
  const std::vector<Term>& arguments = term.arguments;
  const auto add_members = [&](std::size_t count, const auto& member, const auto& name) {
    for (std::size_t k = 0; k < count; ++k) {
      if (!add_leaves(member(k), joined(path, name(k)), all)) return false;
    }
    return true;
  };
  const auto number = [](std::size_t k) { return std::to_string(k); };
  const auto argument = [&](std::size_t k) -> const Term& { return arguments[k]; };
  if (term.head == "Tuple") return add_members(arguments.size(), argument, number);
  if ((term.head == "NTuple" || term.head == "SVector") && arguments.size() == 2) {
    const std::size_t count = std::strtoul(arguments[0].head.c_str(), nullptr, 10);
    const auto item = [&](std::size_t) -> const Term& { return arguments[1]; };
    return count > 0 && add_members(count, item, number);
  }
  if (term.head == "NamedTuple" && arguments.size() == 2 && arguments[0].head.empty()) {
    // The older form: the names, then a tuple.
    const std::vector<Term>&names = arguments[0].arguments, &types = arguments[1].arguments;
    const bool repeats = arguments[1].head == "NTuple" && types.size() == 2;
    return (repeats || names.size() == types.size()) &&
           add_members(
               names.size(), [&](std::size_t k) -> const Term& { return types[repeats ? 1 : k]; },
               [&](std::size_t k) { return names[k].head; });
  }
  if (term.head == "NamedTuple") {
    return add_members(arguments.size(), argument,
                       [&](std::size_t k) { return arguments[k].label; });
  }
  Leaf leaf{path};
  const bool is_tensor = term.head.find("Tensor") != std::string::npos || term.head == "AxisVector";
  if (is_tensor || index_named(term)) find_indices(term, leaf.indices, all);
  all.leaves.push_back(leaf);
  const bool is_scalar = term.head == "Float32" || term.head == "Float64" || term.head == "ZPoint";
  return all.leaves.size() <= all.most_leaves &&
         (is_scalar || leaf.indices.size() == 1 || leaf.indices.size() == 2);
}

std::string leaf_type(const Leaf& leaf, const std::string& real) {
  const std::string geometry = "ClimaCore.Geometry.";
  if (leaf.indices.empty()) return real;
  const AxisSet &first = leaf.indices.front(), &second = leaf.indices.back();
  if (leaf.indices.size() == 1) return concatenate(geometry, alias_of(first), "Vector{", real, "}");
  return concatenate(geometry, "Axis2Tensor{", real, ", Tuple{", geometry, alias_of(first),
                     "Axis, ", geometry, alias_of(second), "Axis}, SMatrix{", first.size(), ", ",
                     second.size(), ", ", real, ", ", leaf.size(), "}}");
}

std::string type_of(const std::vector<Leaf>& leaves, const std::string& real) {
  if (leaves.size() == 1 && leaves[0].path.empty()) return leaf_type(leaves[0], real);
  std::vector<std::string> names;
  std::vector<std::vector<Leaf>> members;
  for (const Leaf& leaf : leaves) {
    const std::string name = leaf.path.substr(0, leaf.path.find('.'));
    // ClimaCore evaluates this text.
    if (name.empty() || !std::all_of(name.begin(), name.end(), is_letter)) {
      fail("ClimaCore's format cannot hold the component \"", leaf.path,
           "\". Name it with letters, digits and underscores.");
    }
    if (names.empty() || names.back() != name) {
      names.push_back(name);
      members.emplace_back();
    }
    members.back().push_back(
        {leaf.path.substr(std::min(leaf.path.size(), name.size() + 1)), leaf.indices});
  }
  std::vector<std::string> types;
  bool is_tuple = true;
  for (std::size_t k = 0; k < names.size(); ++k) {
    types.push_back(type_of(members[k], real));
    is_tuple = is_tuple && names[k] == std::to_string(k);
    names[k].insert(0, ":");
  }
  const std::string tuple = "Tuple{" + join_names(types) + "}";
  return is_tuple ? tuple
                  : concatenate("NamedTuple{(", join_names(names), names.size() == 1 ? "," : "",
                                "), ", tuple, "}");
}

}  // namespace

ValueType parse_julia_type(const std::string& text, std::size_t components) {
  if (text.size() > longest_type) refuse_type("more than ", longest_type, " bytes");
  const std::optional<Term> term = Parser(text).whole();
  Expansion all{components};
  const bool is_understood = term && add_leaves(*term, "", all);
  ValueType type{std::move(all.leaves), true};
  if (is_understood && type.size() == components) return type;
  type.leaves.clear();
  for (std::size_t k = 0; k < components; ++k) {
    type.leaves.push_back({components == 1 ? "" : std::to_string(k)});
  }
  return type;
}

std::string julia_type(const ValueType& type, const std::string& real) {
  return type_of(type.leaves, real);
}

}  // namespace gnomon::detail
