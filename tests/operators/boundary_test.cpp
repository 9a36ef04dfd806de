// Values and fluxes on the sides of spectral elements.
#include "support/fields.hpp"

namespace gnomon::test {
namespace {

Plane box() {
  return {Rectangle(Interval(0, 2, 3), Interval(0, 1, 2, "floor", "lid")),
          Quadrature::gauss_lobatto(5)};
}

TEST(Boundary, ValuesReplaceThoseOnTheirSidesAlone) {
  const auto x = make_field(box(), [](auto p) { return p.x; });
  const auto set =
      evaluate(with_boundary(x, side("east", SetValue(-1)), side("floor", SetValue(10 + x))));
  EXPECT_EQ(error_against(set, [](auto p) { return p.y == 0   ? 10 + p.x
                                                   : p.x == 2 ? -1
                                                              : p.x; }),
            0);
}

TEST(Boundary, WithItsOwnFluxesTheWeakDivergenceIsTheStrongOne) {
  const auto u = make_field(box(), [](auto p) {
    return UVVector<double>{{p.x * p.x + p.y + 1, p.x * p.y - 2}};
  });
  const auto divergence =
      assemble(weak_div(u, side("west", SetFlux(u)), side("east", SetFlux(u)),
                        side("floor", SetFlux(2)), side("lid", SetFlux(member<1>(u)))));
  EXPECT_LT(error_against(divergence, [](auto p) { return 3 * p.x; }), 1e-13);
}

TEST(Boundary, TheIntegralOfTheDivergenceIsTheOutflow) {
  const auto u = noise<UVVector<double>>(box(), 1);
  EXPECT_NEAR(sum(evaluate(weak_div(u, side("west", SetFlux(3)), side("lid", SetFlux(-5))))),
              3 * 1 - 5 * 2, 1e-13);
  const auto v = noise<UVector<double>>(Line(Interval(0, 1, 4), Quadrature::gauss_lobatto(3)), 2);
  EXPECT_NEAR(sum(evaluate(weak_div(v, side("west", SetFlux(3)), side("east", SetFlux(-5))))), -2,
              1e-14);
}

TEST(Boundary, MistakesNameTheSidesThatExist) {
  const auto f = make_field(box(), 0);
  EXPECT_ERROR(on_side(box(), "north"), "no side \"north\"", "west, east, floor, lid");
  EXPECT_ERROR(on_side(Line(Interval::periodic(0, 1, 2), Quadrature::gauss_lobatto(2)), "west"),
               "no boundary");
  EXPECT_ERROR(on_side(Line(Interval(0, 1, 2), Quadrature::gauss(2)), "west"), "Gauss-Lobatto");
  EXPECT_ERROR(with_boundary(f, side("lid", SetValue(0)), side("lid", SetValue(1))),
               "\"lid\" has two");
}

}  // namespace
}  // namespace gnomon::test
