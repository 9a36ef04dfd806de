// How an expression reads one of its fields.
#pragma once

#include <gnomon/field/checks.hpp>

namespace gnomon::detail {

class StagePlan;
class TraceMessages;

/// What the walk down an expression has learned on its way to a field. Each operator widens it.
struct Reach {
  /// The nearest operator above the field that reads it at other points, or null.
  const char* across = nullptr;
  /// Whether those may lie in other columns.
  bool leaves_column = false;
  /// On a rectilinear grid: the offsets of the indices that are read from those of the result.
  int below[3] = {}, above[3] = {};
  /// Whether a user's function above the field may read all of its halo.
  bool is_unknown = false;
  /// Whether any stencil or user's function stands above it.
  bool is_nested = false;
  /// Whether a guard in the kernel decides which reads pass a wall.
  bool is_guarded = false;
  /// Whether it is a coefficient, which past a wall of unknown condition keeps its value.
  bool is_coefficient = false;

  const CellBlock* result = nullptr;
  /// Whether a kernel is about to run, so that what it reads must now be made ready.
  bool prepares = false;
  /// If so, a number that no other kernel has.
  Index launch = 0;
  /// And the messages that the traces of its fluxes join.
  TraceMessages* traces = nullptr;
  /// Not null while the values that a kernel stages on a rectilinear grid are being found.
  StagePlan* stages = nullptr;
};

template <class T>
using InputVisitor = std::function<void(const FieldPart<T>&, const Reach&)>;
/// One for each precision, of which only the expression's own need be there.
using AnyInputVisitor = std::tuple<const InputVisitor<float>*, const InputVisitor<double>*>;

template <class T>
AnyInputVisitor in_own_precision(const InputVisitor<T>& visit) {
  AnyInputVisitor visitors = {};
  std::get<const InputVisitor<T>*>(visitors) = &visit;
  return visitors;
}

}  // namespace gnomon::detail
