// A condition on a wall that is chosen at run time, and may change with time.
#pragma once

#include <gnomon/field/field.hpp>

namespace gnomon {

/// Its value, gradient or outward flux is `amount` times `pattern(point)` times `factor()`.
struct WallCondition {
  enum Side { west, east, south, north, bottom, top };
  enum Kind { value, gradient, flux };

  Side side;
  Kind kind;
  double amount = 1;
  /// It is called at once, on the host, for each point of the wall. It may be empty.
  std::function<double(const XYZPoint<double>&)> pattern = {};
  /// It is called whenever the condition is needed, and must give all ranks the same. It may be
  /// empty.
  std::function<double()> factor = {};
};

namespace detail {

/// The condition keeps the `grid` alive.
template <class T>
void set_condition(const FieldPart<T>& field, const WallCondition& condition,
                   const std::shared_ptr<const void>& grid);

}  // namespace detail

/// Collective: gives a field a condition at a wall where it has none, before any state is made
/// like it.
template <class T, class L>
void set_condition(const Field<T, RectilinearGrid<T, L>>& field, const WallCondition& condition) {
  detail::set_condition(detail::FieldInternals::part(field), condition,
                        std::make_shared<const RectilinearGrid<T, L>>(field.space()));
}

}  // namespace gnomon
