// The product of two intervals, with its elements along a space-filling curve.
#pragma once

#include <gnomon/mesh/interval.hpp>

namespace gnomon {

class Rectangle {
 public:
  static constexpr int dimension = 2;
  template <class T>
  using Point = XYPoint<T>;

  /// Each direction is periodic or bounded, as its interval is.
  Rectangle(Interval x, Interval y);

  const Interval& x() const { return m_x; }
  const Interval& y() const { return m_y; }
  Index element_count() const { return m_x.element_count() * m_y.element_count(); }

  /// The names at the start and end of x, then of y: by default "west", "east", "south" and
  /// "north". Those of a periodic direction are empty.
  std::vector<std::string> sides() const;

  std::string description() const;
  bool operator==(const Rectangle& other) const;

 private:
  Interval m_x, m_y;
};

}  // namespace gnomon
