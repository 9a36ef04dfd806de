// A line divided into equal elements.
#pragma once

#include <gnomon/geometry/point.hpp>
#include <string>
#include <vector>

namespace gnomon {

/// A mesh of equal elements on a line, which is bounded or periodic.
class Interval {
 public:
  /// The number of directions that an element has.
  static constexpr int dimension = 1;
  /// The type of a position on the mesh.
  template <class T>
  using Point = XPoint<T>;

  /// A bounded line. Boundary conditions refer to its ends by name; `sides` has the defaults.
  Interval(double start, double end, Index elements, std::string start_side = "",
           std::string end_side = "");
  /// A line whose end is joined to its start.
  static Interval periodic(double start, double end, Index elements);
  /// The mesh of a PointSpace: elements of length 1, centred on 0, 1, 2 and so on.
  static Interval points(Index count);

  /// The least x of the line.
  double start() const { return m_start; }
  /// The greatest x of the line.
  double end() const { return m_end; }
  /// The number of elements, over all ranks.
  Index element_count() const { return m_elements; }
  /// Whether the elements stand for independent points, as `points` makes them.
  bool is_points() const { return m_points; }
  /// Whether the end is joined to the start.
  bool is_periodic() const { return m_periodic; }

  /// The names of the start and the end, by default "west" and "east". They are empty if the line
  /// is periodic.
  std::vector<std::string> sides(const std::string& default_start = "west",
                                 const std::string& default_end = "east") const;

  /// Says what it is in words, for messages.
  std::string description() const;
  /// Whether both have the same ends, elements and names of sides.
  bool operator==(const Interval& other) const;

 private:
  double m_start, m_end;
  Index m_elements;
  std::string m_start_side, m_end_side;
  bool m_periodic = false;
  bool m_points = false;
};

}  // namespace gnomon
