// A line divided into elements.
#pragma once

#include <gnomon/geometry/point.hpp>
#include <gnomon/mesh/levels.hpp>
#include <memory>
#include <string>
#include <vector>

namespace gnomon {

/// A mesh of elements on a line, which is bounded or periodic. They are equal, or stretched.
class Interval {
 public:
  /// The number of directions that an element has.
  static constexpr int dimension = 1;
  /// The type of a position on the mesh.
  template <class T>
  using Point = XPoint<T>;

  /// A bounded line of equal elements. Boundary conditions refer to its ends by name; `sides` has
  /// the defaults.
  Interval(double start, double end, Index elements, std::string start_side = "",
           std::string end_side = "");
  /// A bounded line whose elements grow away from its start, or with `from_top()` from its end.
  Interval(double start, double end, Index elements, const Stretching& stretching,
           std::string start_side = "", std::string end_side = "");
  /// A bounded line of the elements between these positions, which must rise. If they are even to
  /// round-off, the elements are equal.
  static Interval from_edges(std::vector<double> edges, std::string start_side = "",
                             std::string end_side = "");
  /// A line of equal elements whose end is joined to its start.
  static Interval periodic(double start, double end, Index elements);
  /// A line of stretched elements whose end is joined to its start.
  static Interval periodic(double start, double end, Index elements, const Stretching& stretching);
  /// A line of the elements between these rising positions, of which the last is the first again.
  static Interval periodic(std::vector<double> edges);
  /// The mesh of a PointSpace: elements of length 1, centred on 0, 1, 2 and so on.
  static Interval points(Index count);

  /// The least x of the line.
  double start() const { return m_start; }
  /// The greatest x of the line.
  double end() const { return m_end; }
  /// The number of elements, over all ranks.
  Index element_count() const { return m_elements; }
  /// The x at which an element starts. With `element_count()` for its number, it is the end.
  double edge(Index number) const;
  /// The positions where elements meet or end, rising. There is one more than there are elements.
  std::vector<double> edges() const;
  /// Whether the elements differ in length.
  bool is_stretched() const { return m_edges != nullptr; }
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
  /// Whether both have the same edges, however their ends are named or joined.
  bool has_elements_of(const Interval& other) const;
  /// Whether both have the same edges and names of sides.
  bool operator==(const Interval& other) const;

 private:
  double m_start, m_end;
  Index m_elements;
  std::shared_ptr<const std::vector<double>> m_edges;  // null if the elements are equal
  std::string m_start_side, m_end_side;
  bool m_periodic = false;
  bool m_points = false;
};

}  // namespace gnomon
