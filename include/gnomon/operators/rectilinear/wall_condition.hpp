// A condition on a wall that is chosen at run time, and may change with time.
#pragma once

#include <gnomon/field/field.hpp>

namespace gnomon {

/// A WallCondition is a condition on a wall that is chosen at run time. Its value, gradient or
/// outward flux is `amount` times `pattern(point)` times `factor()`.
struct WallCondition {
  /// A Side names one of a rectilinear grid's six walls.
  enum Side {
    west,    ///< This wall is at the start of x.
    east,    ///< This wall is at the end of x.
    south,   ///< This wall is at the start of y.
    north,   ///< This wall is at the end of y.
    bottom,  ///< This wall is at the start of z.
    top,     ///< This wall is at the end of z.
  };
  /// A Kind says which quantity a condition sets.
  enum Kind {
    value,     ///< It sets the value on the wall, as SetValue does.
    gradient,  ///< It sets the derivative along the axis, as SetGradient does.
    flux,      ///< It sets the outward flux, as SetFlux does.
  };

  /// The condition holds on this wall.
  Side side;
  /// The condition sets this quantity.
  Kind kind;
  /// The amount is the condition's constant factor, in the units of what it sets.
  double amount = 1;
  /// The pattern is the factor that varies over the wall. It is called at once, on the host, for
  /// each point of the wall. It may be empty.
  std::function<double(const XYZPoint<double>&)> pattern = {};
  /// This factor may change with time. It is called whenever the condition is needed, and must give
  /// all ranks the same. It may be empty.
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
