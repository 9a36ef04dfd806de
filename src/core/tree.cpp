#include <gnomon/core/detail/tree.hpp>
#include <ostream>

namespace gnomon::detail {
namespace {

void print(std::ostream& out, const Tree& tree, const std::string& indent) {
  out << tree.text;
  for (const Tree& branch : tree.branches) {
    const bool last = &branch == &tree.branches.back();
    out << '\n' << indent << (last ? "└─ " : "├─ ");
    print(out, branch, indent + (last ? "   " : "│  "));
  }
}

}  // namespace

std::ostream& operator<<(std::ostream& out, const Tree& tree) {
  print(out, tree, "");
  return out;
}

}  // namespace gnomon::detail
