// The indented tree in which spaces, fields and expressions are printed.
#pragma once

#include <iosfwd>
#include <string>
#include <vector>

namespace gnomon::detail {

struct Tree {
  std::string text;
  std::vector<Tree> branches = {};
};

/// Prints a line for each node, with no newline after the last.
std::ostream& operator<<(std::ostream& out, const Tree& tree);

}  // namespace gnomon::detail
