// Finding the fields inside a user's struct, by listening while its device view is taken.
#pragma once

#include <gnomon/field/detail/reach.hpp>
#include <gnomon/field/detail/read_guard.hpp>

namespace gnomon::detail {

/// A user's struct shows its fields only by adapting them. While one of these lives, each field
/// and expression whose device view is taken is an argument of a kernel, and goes to the visitor.
class Adapting {
 public:
  static constexpr int any_distance = -1;

  /// How a kernel's function reads its arguments.
  struct Reading {
    int cells = 0;
    bool is_guarded = false;
    /// The kernel's own points, on a rectilinear grid.
    const CellBlock* result = nullptr;
  };
  struct AsCoefficient {};

  /// For a launch.
  Adapting();
  /// With no visitor, but for a launch only if the innermost is.
  explicit Adapting(const Reading& reading);
  /// `above` is how the kernel's own result is read.
  template <class T>
  Adapting(const InputVisitor<T>& visit, const Reach& above, const Reading& reading) : Adapting() {
    m_visitors = in_own_precision(visit);
    m_above = above;
    m_reading = reading;
    m_listens = true;
    m_is_for_launch = false;
  }
  /// As the innermost, but with another count of cells.
  explicit Adapting(int cells);
  /// The same, and with no guard.
  Adapting(int cells, AsCoefficient);
  Adapting(const Adapting&) = delete;
  Adapting& operator=(const Adapting&) = delete;
  ~Adapting();

  /// The innermost, if it has a visitor; else null.
  static const Adapting* listener();
  static bool is_under_way();
  /// Whether the views that are being taken will go to one of the library's kernels.
  static bool is_for_launch();

  /// The guard for a view of values at the points of `own`, which are computed from fields that
  /// are read as far as `inner` says. It is open if the views are not to be guarded.
  static ReadGuard guard(const CellBlock& own, const Reach& inner = {});
  static bool wants_guards();
  /// Whether the innermost is for a function whose reach is 0.
  static bool is_pointwise();

  Reach reach() const;
  /// Throws if the kernel is of the other precision.
  template <class T>
  const InputVisitor<T>& visitor() const;

 private:
  AnyInputVisitor m_visitors = {};
  Reach m_above;
  Reading m_reading;
  /// What UnderStencil had counted when it was made.
  int m_nesting = 0;
  bool m_listens = false, m_is_for_launch = true;
  const Adapting* m_outer;
};

/// While one lives, the evaluators that are made will be called up to `cells` further out.
class UnderStencil {
 public:
  explicit UnderStencil(int cells);
  UnderStencil(const UnderStencil&) = delete;
  UnderStencil& operator=(const UnderStencil&) = delete;
  ~UnderStencil();

 private:
  int m_before;
};

/// Narrows a guard so that `input`, read with this reach, is not read past an unknown wall.
template <class T>
void guard_input(ReadGuard& guard, const FieldPart<T>& input, const Reach& reach);
/// The guard that a field's device view gets.
template <class T>
ReadGuard guard_of(const FieldPart<T>& field);

/// Called as a field's device view is taken. Returns whether that is for a kernel's argument.
template <class T>
bool note_adapted(const FieldPart<T>& field);

}  // namespace gnomon::detail
