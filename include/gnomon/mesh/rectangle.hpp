// The product of two intervals, with its elements along a space-filling curve.
#pragma once

#include <gnomon/mesh/interval.hpp>

namespace gnomon {

/// A mesh of elements on a plane: the product of two intervals.
class Rectangle {
 public:
  /// The number of directions that an element has.
  static constexpr int dimension = 2;
  /// The type of a position on the mesh.
  template <class T>
  using Point = XYPoint<T>;

  /// The product of two intervals. Each direction is periodic or stretched if its interval is.
  Rectangle(Interval x, Interval y);

  /// The interval along x.
  const Interval& x() const { return m_x; }
  /// The interval along y.
  const Interval& y() const { return m_y; }
  /// The number of elements, over all ranks.
  Index element_count() const { return m_x.element_count() * m_y.element_count(); }

  /// The names at the start and end of x, then of y: by default "west", "east", "south" and
  /// "north". Those of a periodic direction are empty.
  std::vector<std::string> sides() const;

  /// Says what it is in words, for messages.
  std::string description() const;
  /// Whether both have the same intervals and names of sides.
  bool operator==(const Rectangle& other) const;

 private:
  Interval m_x, m_y;
};

}  // namespace gnomon
