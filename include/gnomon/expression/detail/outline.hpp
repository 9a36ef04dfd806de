// An expression without its type. Everything that the host does by walking an expression is
// compiled once, into the library; an expression adds only a table for each of its operations.
#pragma once

#include <gnomon/core/detail/tree.hpp>
#include <gnomon/field/detail/reach.hpp>
#include <optional>

namespace gnomon::detail {

class Outline;

/// The first base of an operation whose name is a label. All such share one `name` in their tables.
struct Labelled {
  const char* label;

  static std::string name_of(const void* op);
};

/// The same as `std::string(text)`, but not inlined.
std::string as_string(const char* text);

/// What an operation is to the conditions on a rectilinear grid's walls.
enum class Role {
  other,
  field,
  /// It gives its argument's values.
  same_values,
  /// A difference, a flux or a user's kernel: what tendencies are made of.
  rate,
};

/// The functions of one type of operation. Each but `name` is null where it does not apply.
struct OperationTable {
  std::string (*name)(const void* op);
  /// The Site of the operation's own space.
  Site (*site)(const void* op);
  /// The address of that space, if it is a horizontal one.
  const void* (*surface)(const void* op);
  /// Shows the visitor what the operation itself reads, then widens the reach for its arguments.
  void (*visit)(const void* op, const AnyInputVisitor& visitor, Reach& reach);
  void (*check_defined)(const void* op, const char* operation, int level, const Outline& self);
  /// The value of a constant that is one number.
  double (*number)(const void* op) = nullptr;
  Role role = Role::other;
};

/// The layout of one type of expression, which starts with its operation.
struct ExpressionTable {
  const OperationTable* op;
  const ExpressionTable* const* arguments;
  /// Where each argument starts, in bytes.
  const std::size_t* offsets;
  int argument_count;
  /// The argument whose space it has, or -1.
  int leader;
  bool has_levels;
};

/// The columns in which an expression on a horizontal space has values.
struct Coverage {
  /// The horizontal space of one of its parts.
  const void* space;
  /// That space's, if it is the expression's too. Else null.
  const Mask* mask;
};

/// An expression, or a part of one, that can be walked without its type. It points to that.
class Outline {
 public:
  Outline(const void* expr, const ExpressionTable& table) : m_expr(expr), m_table(&table) {}

  int argument_count() const { return m_table->argument_count; }
  Outline argument(int k) const;

  /// Empty unless its operation is Labelled.
  std::string_view label() const;
  std::optional<double> number() const;
  Role role() const { return m_table->op->role; }
  /// Whether it, or any part of it, has that role.
  bool has_role(Role wanted) const;

  /// What messages call the expression: the operation that gives it its space, with the fields
  /// under that.
  std::string name() const;
  /// Its space and name, for checks. Not for a constant, which has no space.
  Operand operand() const;
  /// The columns in which it has values. Only for a horizontal space.
  Coverage coverage() const;
  /// On a horizontal space or a level, for an operation that must know which columns count. Throws
  /// unless its space's mask is its parts' too, or their masks make up the whole.
  void check_one_mask(const char* operation) const;
  Tree tree() const;
  /// The greatest Nq of any space in the expression.
  int widest_nq() const;

  void for_each_input(const AnyInputVisitor& visitor, Reach reach) const;

  /// Throws unless the spaces of a function's arguments combine.
  void check_arguments_combine(const char* operation) const;
  /// Throws if the value on a level needs a boundary condition that was not given.
  void check_defined(const char* operation, int level) const;
  /// The same for the `count` levels nearest each end. No others can read past it.
  void check_defined_near_ends(const char* operation, int count, int levels) const;

 private:
  const void* op() const { return m_expr; }
  /// The part that has a space of its own, or a constant.
  Outline anchor() const;
  /// Adds the parts whose masks bound it, one for each mask. `where` fills the gaps of one side
  /// from a side that has none, and a constant is such a side only if `constants_fill`.
  void collect_masked(std::vector<Outline>& parts, bool constants_fill = true) const;
  /// Whether it is sure to be 0 in the columns that its masked parts leave out.
  bool vanishes_where_masked() const;
  void check_masks_join(const char* operation) const;
  Site own_site() const { return m_table->op->site(op()); }

  const void* m_expr;
  const ExpressionTable* m_table;
};

}  // namespace gnomon::detail
