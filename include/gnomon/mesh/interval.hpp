// A line divided into equal elements.
#pragma once

#include <gnomon/geometry/point.hpp>
#include <string>
#include <vector>

namespace gnomon {

class Interval {
 public:
  static constexpr int dimension = 1;
  template <class T>
  using Point = XPoint<T>;

  /// Bounded. Boundary conditions refer to the ends by name; see `sides` for the defaults.
  Interval(double start, double end, Index elements, std::string start_side = "",
           std::string end_side = "");
  static Interval periodic(double start, double end, Index elements);
  /// Elements of length 1, centred on 0, 1, 2 and so on: the mesh of a PointSpace.
  static Interval points(Index count);

  double start() const { return m_start; }
  double end() const { return m_end; }
  Index element_count() const { return m_elements; }
  bool is_points() const { return m_points; }
  bool is_periodic() const { return m_periodic; }

  /// The names of the start and the end, by default "west" and "east". Empty if periodic.
  std::vector<std::string> sides(const std::string& default_start = "west",
                                 const std::string& default_end = "east") const;

  std::string description() const;
  bool operator==(const Interval& other) const;

 private:
  double m_start, m_end;
  Index m_elements;
  std::string m_start_side, m_end_side;
  bool m_periodic = false;
  bool m_points = false;
};

}  // namespace gnomon
