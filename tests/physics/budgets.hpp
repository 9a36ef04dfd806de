// The budgets that every closure must close.
#pragma once

#include "support/cells.hpp"

namespace gnomon::test {

/// The integral of the dissipation is that of -2 c times the tendency, and no tracer is lost.
template <class Closure, class C>
void expect_variance_budget(const Closure& closure, const C& c) {
  const auto rate = evaluate(variance_dissipation(closure, c)),
             tendency = evaluate(tracer_tendency(closure, c));
  constexpr double rounding = 8 * epsilon<typename C::Real>;
  EXPECT_GT(sum(rate), 0);
  EXPECT_NEAR(sum(rate), -2 * sum(c * tendency), rounding * norm_l1(rate));
  EXPECT_NEAR(sum(tendency), 0, rounding * norm_l1(tendency));
}

template <class Closure, class Velocity>
void expect_energy_budget(const Closure& closure, const Velocity& velocity) {
  const auto rate = evaluate(kinetic_energy_dissipation(closure, velocity));
  const auto tendency = similar(velocity);
  assign(tendency, momentum_tendency(closure, velocity));
  const auto& [u, v, w] = velocity;
  const auto& [du, dv, dw] = tendency;
  EXPECT_GT(sum(rate), 0);
  EXPECT_NEAR(sum(rate), -(sum(u * du) + sum(v * dv) + sum(w * dw)),
              8 * epsilon<typename decltype(rate)::Real> * norm_l1(rate));
}

}  // namespace gnomon::test
