#include <algorithm>
#include <gnomon/core/names.hpp>
#include <numeric>

namespace gnomon {
namespace {

bool same_letter(char a, char b) {
  const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
  return lower(a) == lower(b);
}

// Levenshtein's distance, except that letters missing from the end of `typed` cost a quarter, so
// that an abbreviation finds its full name.
std::size_t edit_cost(const std::string& typed, const std::string& name) {
  std::vector<std::size_t> row(name.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : typed) {
    std::size_t diagonal = row[0]++;
    for (std::size_t k = 1; k < row.size(); ++k) {
      const std::size_t replaced = diagonal + (same_letter(letter, name[k - 1]) ? 0 : 1);
      diagonal = row[k];
      row[k] = std::min({replaced, row[k] + 1, row[k - 1] + 1});
    }
  }
  std::size_t cost = 4 * row.back();
  for (std::size_t k = 0; k < row.size(); ++k) cost = std::min(cost, 4 * row[k] + name.size() - k);
  return cost;
}

}  // namespace

bool same_name(const std::string& a, const std::string& b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), same_letter);
}

bool is_among(const std::string& name, const std::vector<std::string>& names) {
  return std::any_of(names.begin(), names.end(),
                     [&](const std::string& one) { return same_name(one, name); });
}

std::string suggest_name(const std::string& typed, const std::vector<std::string>& candidates) {
  if (candidates.empty()) return "There is no choice.";
  std::string all = "The choices are: " + join_names(candidates) + ".";
  // No name is so long, and the search would be slow.
  if (typed.size() > 256) return all;
  const auto nearest = std::min_element(
      candidates.begin(), candidates.end(),
      [&](const auto& a, const auto& b) { return edit_cost(typed, a) < edit_cost(typed, b); });
  // Past an edit for every other letter, a guess misleads more than it helps.
  if (edit_cost(typed, *nearest) > 2 * typed.size()) return all;
  return "Did you mean " + *nearest + "?" + (candidates.size() <= 12 ? " " + all : "");
}

std::string join_names(const std::vector<std::string>& names) {
  std::string list;
  for (const std::string& name : names) list += (&name == names.data() ? "" : ", ") + name;
  return list;
}

}  // namespace gnomon
