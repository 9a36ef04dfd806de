// The fields that an expression reads, without its type, and what can be done with only those.
#pragma once

#include <gnomon/expression/detail/outline.hpp>
#include <gnomon/expression/detail/read_ahead.hpp>
#include <gnomon/field/detail/halo.hpp>
#include <gnomon/field/detail/read_guard.hpp>
#include <gnomon/space/detail/layer.hpp>

namespace gnomon::detail {

template <class T>
struct Outputs {
  const FieldPart<T>* fields = nullptr;
  std::size_t count = 0;
};

/// The fields that an expression reads. It points to the expression.
template <class T>
class Inputs {
 public:
  explicit Inputs(const Outline& expr) : m_expr(expr) {}

  /// Throws if writing `output` could change what another thread, or a later point, reads.
  void check_overlap(const char* operation, const FieldPart<T>& output) const;
  /// Throws if any of them shares memory with `field` at all.
  void check_apart(const char* operation, const char* role, const FieldPart<T>& field) const;
  /// For a field that is about to be overwritten: forgets the deferred values that none of them
  /// reads.
  void discard_unread(const FieldPart<T>& output) const;
  /// In strict mode, throws if one holds a value that was never written.
  void check_written(const Label& reader) const;

  /// Lists them and the outputs, unless a kernel on so many elements is too small to read ahead.
  void add_to(Streams& streams, const ColumnGeometry<T>& geometry, Index elements,
              const Outputs<T>& outputs) const;
  /// The length of the first FieldList among them, or -1.
  int items() const;

  /// Collective: starts to refresh halos and to trade traces, and stores what a user's function
  /// could not compute itself.
  void prepare(const Label& reader, HaloRefresh& halos, TraceMessages& traces) const;
  /// Throws unless the user's function that is this expression could read them all.
  void check_arguments(const Site& own) const;
  /// Called as the expression's device view is taken. Throws if only `sweep` could make it ready.
  void note_adapted(bool needs_preparing) const;
  /// The guard of the expression's device view, on a rectilinear grid.
  ReadGuard guard(const CellBlock& own) const;

 private:
  void for_each(const InputVisitor<T>& visit, const Reach& reach = {}) const;

  Outline m_expr;
};

extern template class Inputs<float>;
extern template class Inputs<double>;

template <class Expression>
Inputs<typename Expression::space_type::Real> inputs_of(const Expression& expr) {
  return Inputs<typename Expression::space_type::Real>(expr.outline());
}

/// Throws unless the outputs of one kernel are on one grid, share no memory, and can be written
/// while the inputs are read.
template <class T>
void check_outputs(const char* operation, const Inputs<T>& inputs, const FieldPart<T>* outputs,
                   std::size_t count);

}  // namespace gnomon::detail
