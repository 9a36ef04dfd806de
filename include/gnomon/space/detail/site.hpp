// Any space, described without its type, for the checks and messages that the library compiles
// once.
#pragma once

#include <gnomon/space/detail/cells.hpp>
#include <gnomon/space/detail/mask.hpp>

namespace gnomon::detail {

/// It points into its space.
struct Site {
  const Recipe* horizontal;
  /// Null for a horizontal space.
  const VerticalRecipe* vertical = nullptr;
  Staggering staggering = Staggering::centres;
  /// The number of a single level, or -1.
  int level = -1;
  /// Null unless it is a rectilinear grid in memory, whose ranks hold blocks, not runs, of columns.
  const CellBlock* block = nullptr;
  /// Null if every column is active.
  const Mask* mask = nullptr;

  static Site of(const CellBlock& cells) {
    return {&cells.recipe, &cells.vertical, cells.staggering, -1, &cells};
  }

  /// Null unless it is a rectilinear grid.
  const Lattice* lattice() const { return std::get_if<Lattice>(&horizontal->mesh); }
  /// The mesh's number for one of this rank's elements.
  Index mesh_element(Index element) const {
    return block != nullptr ? block->mesh_element(element) : horizontal->part().first() + element;
  }
  /// False for the further copies of what a reduced direction puts on several ranks.
  bool is_primary() const { return block == nullptr || block->is_primary; }

  bool has_levels() const { return vertical != nullptr && level < 0; }
  int level_count() const { return has_levels() ? vertical->count(staggering) : 1; }
  bool is_active(Index column) const { return mask == nullptr || mask->is_active(column); }
  /// Here and below, `k` counts this site's own levels. A horizontal space is at the height 0.
  double height(int k, Index column) const {
    return vertical == nullptr ? 0 : vertical->height(staggering, level < 0 ? k : level, column);
  }
  bool is_masked() const { return mask != nullptr; }
  /// The same columns, with these levels or, by default, none.
  Site with_levels(const VerticalRecipe* levels = nullptr, Staggering on = Staggering::centres,
                   int only = -1) const {
    return {horizontal, levels, on, only, block, mask};
  }

  std::string description() const;
  /// The element, node, level and position of a point.
  std::string describe_point(Index column, int k) const;
};

/// Whether both are one rectilinear grid, at any of its locations.
bool share_cells(const Site& a, const Site& b);
/// Whether both are built on the same nodes, and on the same levels and mask if both have
/// levels.
bool share_grid(const Site& a, const Site& b);
/// Whether values on them may meet in an expression.
bool combine(const Site& a, const Site& b);

/// Throws the error for operands that do not combine.
[[noreturn]] void fail_on_spaces(const char* operation, const std::string& first_name,
                                 const Site& first, const std::string& second_name,
                                 const Site& second);

/// Something on a site, whose name is worked out only if a message needs it.
struct Operand {
  Site site;
  const void* object;
  std::string (*name_of)(const Operand& self);
  /// Whatever else `name_of` needs.
  const void* table = nullptr;

  std::string name() const { return name_of(*this); }
};

/// For something whose name is fixed, such as "the watch".
Operand named_operand(const Site& site, const char* name);

void check_combine(const char* operation, const Operand& first, const Operand& second);
/// The same, whatever their staggering.
void check_share_grid(const char* operation, const Operand& first, const Operand& second);
/// For an operation that takes its columns from one operand and its values from the other. Throws
/// unless they have the same mask.
void check_same_mask(const char* operation, const Operand& first, const Operand& second);
/// For an operator that joins columns. Throws if some are masked, or if they are a cloud's.
void check_has_neighbours(const char* operation, const Operand& operand);
/// For an operator that integrates by parts. Throws on uniform nodes, whose weights cannot.
void check_weak_form(const char* operation, const Operand& operand);
/// Throws for points and columns, which have no horizontal tangents for components to refer to.
void check_has_tangents(const char* operation, const Operand& operand);

/// Each throws unless this rank has the point.
void check_cell(const char* operation, const CellBlock& block, int i, int j, Index k);
void check_node(const char* operation, const Site& site, int level, int i, int j, Index element);

const char* name_of(Staggering staggering);
/// Such as "longitude 10, latitude 20".
std::string describe_column(const Recipe& horizontal, Index column);

/// The tree of an extruded space or one of its levels, from that of its horizontal space.
Tree extruded_tree(Tree horizontal, const Site& site);

}  // namespace gnomon::detail
