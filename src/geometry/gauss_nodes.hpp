// Legendre's polynomials, and the nodes of Gauss's rules of any size.
#pragma once

#include <cmath>

namespace gnomon::detail {

/// Extra digits, where the processor has them, make the rounded results good to the last bit.
using Wide = long double;

struct Legendre {
  Wide value, slope, curvature;
};

/// The Legendre polynomial of a degree and its two derivatives, for |x| < 1.
inline Legendre legendre(int degree, Wide x) {
  Wide below = 0, value = 1;
  for (int n = 1; n <= degree; ++n) {
    const Wide next = ((2 * n - 1) * x * value - (n - 1) * below) / n;
    below = value;
    value = next;
  }
  const Wide slope = degree * (below - x * value) / (1 - x * x);
  return {value, slope, (2 * x * slope - degree * (degree + 1) * value) / (1 - x * x)};
}

struct RuleNode {
  Wide position, weight;
};

/// Newton's method converges from the Chebyshev points in far fewer steps than these.
constexpr int newton_steps = 20;

/// The `k`th of Gauss's `count` nodes, in rising order.
inline RuleNode gauss_node(int count, int k) {
  Wide x = -std::cos(std::acos(Wide(-1)) * (4 * k + 3) / (4 * count + 2)), before = 2;
  for (int step = 0; step < newton_steps && x != before; ++step) {
    const Legendre p = legendre(count, x);
    before = x;
    x -= p.value / p.slope;
  }
  const Wide slope = legendre(count, x).slope;
  return {x, 2 / ((1 - x * x) * slope * slope)};
}

}  // namespace gnomon::detail
