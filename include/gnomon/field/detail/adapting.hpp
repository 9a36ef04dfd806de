// Finding the fields inside a user's struct, by listening while its device view is taken.
#pragma once

#include <gnomon/field/detail/reach.hpp>

namespace gnomon::detail {

/// A user's struct shows its fields only by adapting them. While one of these lives, each field
/// and expression whose device view is taken is an argument of a kernel, and goes to the visitor.
class Adapting {
 public:
  static constexpr int any_distance = -1;

  /// For a launch.
  Adapting();
  /// With no visitor, but for a launch only if the innermost is.
  struct Quietly {};
  explicit Adapting(Quietly);
  /// `above` is how the kernel's own result is read, and `cells` how far its function reads.
  template <class T>
  Adapting(const InputVisitor<T>& visit, const Reach& above, int cells) : Adapting() {
    m_visitors = in_own_precision(visit);
    m_above = above;
    m_cells = cells;
    m_listens = true;
    m_is_for_launch = false;
  }
  /// As the innermost, but with another count of cells.
  explicit Adapting(int cells);
  Adapting(const Adapting&) = delete;
  Adapting& operator=(const Adapting&) = delete;
  ~Adapting();

  /// The innermost, if it has a visitor; else null.
  static const Adapting* listener();
  static bool is_under_way();
  /// Whether the views that are being taken will go to one of the library's kernels.
  static bool is_for_launch();

  Reach reach() const;
  /// Throws if the kernel is of the other precision.
  template <class T>
  const InputVisitor<T>& visitor() const;

 private:
  AnyInputVisitor m_visitors = {};
  Reach m_above;
  int m_cells = 0;
  bool m_listens = false, m_is_for_launch = true;
  const Adapting* m_outer;
};

/// Called as a field's device view is taken. Returns whether that is for a kernel's argument.
template <class T>
bool note_adapted(const FieldPart<T>& field);

}  // namespace gnomon::detail
