// Flows for the tests of the ocean's parts.
#pragma once

#include "support/cells.hpp"

namespace gnomon::test {

using Scalars = Field<double, Cells>;
using Velocity = decltype(make_velocity(cube()));

template <class U, class V, class W>
Velocity flow(const Cells& grid, const U& u, const V& v, const W& w) {
  return tie(make_field(grid.at(loc::fcc), u, "u"), make_field(grid.at(loc::cfc), v, "v"),
             make_field(grid.at(loc::ccf), w, "w"));
}

/// Noise with no divergence on `uneven(true)`: the curl of a potential that is 0 on the walls, and
/// wherever x and z are both at most `block`.
inline Velocity eddying(const Cells& grid, double block = -1) {
  const auto potential = [&](auto location, int seed) {
    return make_field(grid.at(location), [=](const XYZPoint<double>& p) {
      if (p.x <= block && p.z <= block) return 0.0;
      return p.x * (1 - p.x) * p.y * (2 - p.y) * p.z * (3 - p.z) * scramble(seed)(p);
    });
  };
  const Velocity velocity = make_velocity(grid);
  assign(velocity,
         curl(tie(potential(loc::cff, 1), potential(loc::fcf, 2), potential(loc::ffc, 3))));
  return velocity;
}

/// The gradient of `linear_flow`, whose trace is 0.
constexpr double linear_gradient[3][3] = {{1, 2, 3}, {4, -3, 5}, {-1, 7, 2}};

inline Velocity linear_flow(const Cells& grid, double factor = 1) {
  const auto component = [=](const double(&row)[3]) {
    return [&row, factor](const XYZPoint<double>& p) {
      return factor * (row[0] * p.x + row[1] * p.y + row[2] * p.z);
    };
  };
  return flow(grid, component(linear_gradient[0]), component(linear_gradient[1]),
              component(linear_gradient[2]));
}

/// The integral of a term that only moves something about, over that of its magnitude.
inline double imbalance(const Scalars& term) { return std::abs(sum(term)) / norm_l1(term); }

}  // namespace gnomon::test
