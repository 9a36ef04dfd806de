// Each horizontal operator on polynomials that the elements hold exactly, beside its answer.
#include <gnomon/gnomon.hpp>
#include <iostream>

using namespace gnomon;

using Plane = SpectralSpace<double, 4, Rectangle>;

// The flux of q u from whichever side the wind blows.
struct FromUpstream {
  template <class Normal, class State>
  GNOMON_INLINE auto operator()(const Normal& n, const State& inside, const State& outside) const {
    const auto speed = dot(get<1>(inside) + get<1>(outside), n) / 2;
    return speed * (speed > 0 ? get<0>(inside) : get<0>(outside));
  }
};

int main() {  // NOLINT(bugprone-exception-escape)
  const Runtime runtime;
  const Plane plane(Rectangle(Interval(0, 1, 3), Interval(0, 1, 2)));
  const auto x = make_field(plane, [](auto p) { return p.x; });
  const auto y = make_field(plane, [](auto p) { return p.y; });
  const auto q = materialize(x * y);
  // This wind blows along the sides.
  const auto u = materialize(as_vector<basis::UV>(x * (1 - x), 0 * y));
  const auto s = similar(q);
  const auto v = similar(u);
  const auto w = make_field(plane, WVector<double>{});

  double error = 0;
  const auto expect = [&](const auto& found, const auto& exact) {
    error = std::max(error, norm_linf(found - exact));
  };
  const auto slope = materialize(as_vector<basis::UV>(y, x));
  const auto outflow = materialize(x * y * (2 - 3 * x)), zero = make_field(plane, 0);

  assign(tie(v, s, w), grad(q), div(q * u), curl(grad(q)));
  expect(v, slope);
  expect(s, outflow);
  expect(member<0>(w), zero);

  assign_dss(s, weak_div(q * u));
  expect(s, outflow);
  assign_dss(s, split_div(u, y));
  expect(s, materialize(y * (1 - 2 * x)));

  // These vanish on the sides, where a weak operator would otherwise miss a term.
  const auto bump = materialize(x * (1 - x) * y * (1 - y));
  assign_dss(v, weak_grad(bump) + weak_curl(as_vector<basis::W>(bump)));
  expect(v, materialize(grad(bump) + curl(as_vector<basis::W>(bump))));
  assign_dss(s, laplacian(x * x * (3 - 2 * x)));
  expect(s, materialize(6 - 12 * x));

  const Plane gauss(plane.mesh(), Quadrature::gauss(4));
  assign_dss(s, restrict_to(interpolate(q, gauss), plane));
  error = std::max(error, std::abs(sum(s) - sum(q)));

  // Discontinuous elements. These fields have no jumps, so the answers are the same.
  assign(s, weak_div(q * u, rusanov(q, norm(u))));
  expect(s, outflow);
  assign(tie(v, w), grad(q, central()), curl(u, central()));
  expect(v, slope);
  expect(member<0>(w), zero);
  assign(s, weak_div(q * u, numerical_flux(FromUpstream{}, tie(q, u))));
  expect(s, outflow);
  assign(s, weak_div(q * u) + lift(numerical_flux(FromUpstream{}, tie(q, u))));
  expect(s, outflow);
  assign(s, penalty_diffusion(x * x, 0.5, side("east", SetValue(1))));
  expect(s, make_field(plane, 1));

  std::cout << "error: " << error << '\n';
  return error < 1e-10 ? 0 : 1;
}
