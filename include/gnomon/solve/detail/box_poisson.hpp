// Poisson's equation at the centres of a whole rectilinear grid, with no gradient at its walls.
#pragma once

#include <gnomon/field/detail/storage.hpp>

namespace gnomon::detail {

/// Transforms along two directions leave a tridiagonal system along the third, which is the most
/// stretched. It is a handle: copies share its plans. All of it is collective.
template <class T>
class BoxPoisson {
 public:
  explicit BoxPoisson(const CellBlock& centres);

  /// That of the tridiagonal systems.
  int direction() const;
  /// If not, another direction is stretched too, and it takes that one's cells to be equal.
  bool is_exact() const;
  /// Replaces the field with the one of mean 0 whose Laplacian it is. Its integral must be 0.
  void solve(const FieldPart<T>& field) const;

 private:
  struct Plan;
  std::shared_ptr<const Plan> m_plan;
};

extern template class BoxPoisson<float>;
extern template class BoxPoisson<double>;

}  // namespace gnomon::detail
