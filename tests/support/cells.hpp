// Rectilinear grids and flows for tests.
#pragma once

#include "fields.hpp"

namespace gnomon::test {

using Cells = RectilinearGrid<double>;

/// The unit cube, periodic along x and y.
template <class T = double>
RectilinearGrid<T> cube(int cells = 4, const Communicator& comm = {}) {
  const GridAxis side = GridAxis::periodic(0, 1, cells);
  return {side, side, GridAxis::bounded(0, 1, cells), comm};
}

/// 12 x 2 x 12, with walls and stretching along x and z.
template <class T = double>
RectilinearGrid<T> channel(const Communicator& comm = {}) {
  return {GridAxis::bounded(0, 2, 12, Stretching::exponential(1.5)), GridAxis::periodic(0, 1, 2),
          GridAxis::bounded(-1, 0, 12, Stretching::tanh(0.04)), comm};
}

/// Stretched in every direction, with columns that end inside a pack.
template <class T = double>
RectilinearGrid<T> uneven(bool has_walls, const Communicator& comm = {}) {
  const auto axis = [&](double length, int cells) {
    const Stretching stretching = Stretching::exponential(length);
    return has_walls ? GridAxis::bounded(0, length, cells, stretching)
                     : GridAxis::periodic(0, length, cells, stretching);
  };
  return {axis(1, 7), axis(2, 5), axis(3, 19), comm};
}

/// One column, or one row, with the faces 0, 1, 3 and 7.
template <class T = double>
RectilinearGrid<T> line_along(int direction) {
  const auto axis = [&](int d) {
    return d == direction ? GridAxis::bounded({0, 1, 3, 7}) : GridAxis::flat();
  };
  return {axis(dir::x), axis(dir::y), axis(dir::z)};
}

/// Noise in [-1, 1] that depends on the point alone, and so not on the ranks.
inline auto scramble(int seed) {
  return [seed](const XYZPoint<double>& p) {
    return std::sin(1e3 * (seed + 1.3 * p.x + 2.9 * p.y + 4.7 * p.z + p.x * p.z));
  };
}

/// A velocity of such noise, which has divergence.
template <class T>
auto stirred(const RectilinearGrid<T>& grid) {
  auto velocity = make_velocity(grid);
  fill(get<0>(velocity), scramble(1));
  fill(get<1>(velocity), scramble(2));
  fill(get<2>(velocity), scramble(3));
  return velocity;
}

/// The largest error against a function, at the points that are `margin` or more from each end.
template <class X, class F>
double inner_error(const X& x, const F& exact, int margin = 2) {
  const auto values = host_mirror(evaluate(x));
  const auto& grid = values.space();
  const auto skip = [&](int d) { return grid.count(d) == 1 ? 0 : margin; };
  std::vector<double> found, expected;
  for (int j = skip(dir::y); j < grid.count(dir::y) - skip(dir::y); ++j) {
    for (int i = skip(dir::x); i < grid.count(dir::x) - skip(dir::x); ++i) {
      for (int k = skip(dir::z); k < grid.count(dir::z) - skip(dir::z); ++k) {
        found.push_back(values(i, j, k));
        expected.push_back(exact(grid.point(i, j, k)));
      }
    }
  }
  EXPECT_FALSE(found.empty());
  return relative_error(found, expected);
}

/// A constant, as a function of position.
inline auto everywhere(double value) {
  return [value](const XYZPoint<double>&) { return value; };
}

/// Whether an expression has these values, to rounding, on both schedules.
template <class X>
testing::AssertionResult holds(const X& x, const std::vector<double>& expected) {
  const std::vector<double> found = scalars(evaluate(x));
  if (relative_error(found, expected) <= 8 * epsilon<typename X::space_type::Real>) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "It holds " << testing::PrintToString(found);
}

}  // namespace gnomon::test
