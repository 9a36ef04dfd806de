// Fluxes between discontinuous elements: their identities and their conditions.
// docs/examples/dam_break.cpp checks them on shocks.
#include <cmath>

#include "support/fields.hpp"

namespace gnomon::test {
namespace {

AnySphere sphere_with(int nq) { return {CubedSphere(1, 2), Quadrature::gauss_lobatto(nq)}; }

// The mean of the products, as `central` has it, and Rusanov's damping at a speed of 2.
struct OwnRusanov {
  template <class Normal, class State>
  GNOMON_INLINE auto operator()(const Normal& n, const State& in, const State& out) const {
    return dot(get<0>(in) * get<1>(in) + get<0>(out) * get<1>(out), n) / 2 + get<0>(in) -
           get<0>(out);
  }
};

// The two-point flux that `split_div` stands for.
struct ProductOfMeans {
  static constexpr bool accepts_packs = true;

  template <class Normal, class State>
  GNOMON_INLINE auto operator()(const Normal& n, const State& a, const State& b) const {
    return (get<0>(a) + get<0>(b)) * dot(get<1>(a) + get<1>(b), n) / 4;
  }
};

// Of a depth and a Cartesian momentum, whose velocity has no jump.
struct FromUpstream {
  template <class State>
  GNOMON_INLINE auto operator()(const XYZVector<double>& n, const State& in,
                                const State& out) const {
    const double speed = dot(get<1>(in), n) / get<0>(in);
    return (speed > 0 ? in : out) * speed;
  }
};

// Each expression is evaluated on both schedules.
template <class Space>
void check_identities(const Space& space) {
  using T = typename Space::Real;
  using Wind = Vector<T, typename Space::Axes>;
  const double rounding = 200 * epsilon<T>;
  const auto q = noise<T>(space, 1, "q");
  const auto u = noise<Wind>(space, 2, "u");
  const auto outflow = [&] { return evaluate(weak_div(q * u, rusanov(q, 2))); };

  const auto damped = outflow();
  EXPECT_LE(std::abs(sum(damped)), rounding * norm_l1(damped));
  const auto by_hand = evaluate(weak_div(q * u, numerical_flux(OwnRusanov{}, tie(q, u))));
  EXPECT_LE(relative_error(by_hand, damped), rounding);
  // The mean of the normal times a uniform wind is the mean of their product.
  const auto uniform = make_field(space, XYZVector<T>{{1, 2, 3}});
  EXPECT_LE(relative_error(evaluate(flux_differencing(ProductOfMeans{}, tie(q, uniform))),
                           materialize(split_div(uniform, q))),
            rounding);

  // With no jumps, the faces only restore what the weak form drops.
  dss(q, u);
  EXPECT_LE(relative_error(outflow(), materialize(div(q * u))), rounding);
}

TEST(Galerkin, IdentitiesHoldForEveryWayToPackAnElement) {
  for (const int nq : {2, 3, 4, 5, 8, 9, 17}) {
    SCOPED_TRACE(nq);
    check_identities(sphere_with(nq));
  }
  check_identities(SpectralSpace<float, 4>(CubedSphere(1, 2)));
  check_identities(SpectralSpace<float, 3>(CubedSphere(1, 2)));
  // One element is its own neighbour.
  for (const auto& [elements, nq] : {std::pair(3, 2), std::pair(1, 11)})
    check_identities(Line(Interval::periodic(0, 1, elements), Quadrature::gauss_lobatto(nq)));
}

TEST(Galerkin, IdentitiesHoldOverTerrain) {
  const AnySphere sphere(CubedSphere(10, 2), Quadrature::gauss_lobatto(3));
  const auto ground = make_field(sphere, [](auto p) { return 0.2 + 0.1 * unit_vector(p)[0]; });
  for (const int levels : {3, 70}) {
    const auto space = ExtrudedSpace(sphere, Levels(0, 1, levels), linear_terrain(ground));
    check_identities(space.centres());
    check_identities(space.faces());
  }
}

// A solid rotation over the poles, where east and north turn fastest, has no divergence.
TEST(Galerkin, FluxDifferencingConvergesOverThePoles) {
  const auto error_with = [](Index panel_size) {
    const AnySphere sphere(CubedSphere(1, panel_size), Quadrature::gauss_lobatto(4));
    const auto u = make_field(sphere, [](auto p) {
      return cross(XYZVector<double>{{1, 0, 0}}, unit_vector(p));
    });
    return norm_linf(
        materialize(flux_differencing(ProductOfMeans{}, tie(make_field(sphere, 1), u), central())));
  };
  EXPECT_GT(std::log2(error_with(4) / error_with(8)), 3 - 0.25);
}

TEST(Galerkin, CentralDerivativesAreAdjoint) {
  const AnySphere space = sphere_with(4);
  const auto f = noise<double>(space, 1);
  const auto u = noise<UVVector<double>>(space, 2);
  const auto w = noise<WVector<double>>(space, 3);
  const auto slope = evaluate(grad(f, central()));
  EXPECT_NEAR(sum(f * weak_div(u, central())), -sum(dot(u, slope)), 1e-12);
  EXPECT_NEAR(sum(dot(w, evaluate(curl(u, central())))), sum(dot(u, evaluate(curl(w, central())))),
              1e-12);
}

// Each element holds its number. With Nq = 2, w = 1, and J is half of the width of 1.
TEST(Galerkin, AStepGivesTheUpwindDifference) {
  const Line line(Interval(0, 3, 3, "in", "out"), Quadrature::gauss_lobatto(2));
  const HostMirror<double, Line> steps(line);
  for (int k = 0; k < 6; ++k) steps.view().data()[k] = 1 + std::floor(k / 2.0);
  const Field<double, Line> q(line);
  steps.copy_to(q);
  const auto flux = q * UVector<double>{{1}};
  // The output is also an input.
  assign(q, weak_div(flux, rusanov(q, 1), side("in", SetFlux(-0.25)), side("out", SetFlux(flux))));
  EXPECT_LE(relative_error(scalars(q), {1.5, 0, 2, 0, 2, 0}), 1e-14);
}

TEST(Galerkin, EachFieldOfAListHasItsOwnFlux) {
  const AnySphere space = sphere_with(3);
  const FieldList<double, AnySphere> tracers(space, 3, "tracers");
  for (unsigned k = 0; k < 3; ++k) assign(tracers[k], noise<double>(space, 10 + k));
  const auto u = noise<UVVector<double>>(space, 2);
  const auto all = materialize(weak_div(tracers * u, rusanov(tracers, 2)));
  for (unsigned k = 0; k < 3; ++k) {
    const auto q = tracers[k];
    EXPECT_LE(relative_error(all[k], materialize(weak_div(q * u, rusanov(q, 2)))), 1e-14);
  }
}

TEST(Galerkin, PenaltyDiffusionIsSymmetricConservativeAndDamping) {
  for (const int nq : {2, 3, 6}) {
    const AnySphere space = sphere_with(nq);
    const auto a = noise<double>(space, 1), b = noise<double>(space, 2);
    const auto kappa = materialize(1.01 + noise<double>(space, 3));
    const auto of_a = evaluate(penalty_diffusion(a, kappa)),
               of_b = materialize(penalty_diffusion(b, kappa));
    const double size = norm_l1(of_a);
    EXPECT_NEAR(sum(of_a), 0, 1e-14 * size);
    EXPECT_NEAR(sum(b * of_a), sum(a * of_b), 1e-14 * size);
    // Power iteration on 1 + L / r finds the greatest eigenvalue, which must be the constant's.
    const double shift = 4 * norm_linf(of_a);
    for (int round = 0; round < 30; ++round) {
      assign(of_b, penalty_diffusion(a, kappa));
      ASSERT_LT(sum(a * of_b), 0) << nq << " nodes, round " << round;
      a += of_b / shift;
    }
  }
}

TEST(Galerkin, PenaltyDiffusionIsExactForAQuadraticWithItsConditions) {
  const Plane plane(Rectangle(Interval(0, 1, 3), Interval(0, 2, 2)), Quadrature::gauss_lobatto(3));
  const auto exact = make_field(plane, [](auto p) { return p.x * p.x + 3 * p.y * p.y; });
  const auto of = [&](const Field<double, Plane>& q) {
    return evaluate(penalty_diffusion(q, 0.5, side("west", SetValue(exact)),
                                      side("east", SetValue(exact)), side("north", SetFlux(-6))),
                    1e5);
  };
  EXPECT_LE(error_against(of(exact), [](auto) { return 4.0; }), 1e-12);
  EXPECT_ERROR(penalty_diffusion(exact, -0.5, side("west", SetValue(exact)),
                                 side("east", SetValue(exact)), side("north", SetFlux(-6))),
               "diffusivity", "-0.5");
  // Less its part from the conditions, the operator is still symmetric, and now damps a constant.
  const auto a = noise<double>(plane, 1), b = noise<double>(plane, 2), zero = make_field(plane, 0);
  const auto linear = [&](const auto& q) { return materialize(of(q) - of(zero)); };
  EXPECT_NEAR(sum(b * linear(a)), sum(a * linear(b)), 1e-10);
  EXPECT_LT(sum(linear(make_field(plane, 1))), -1);
}

// Without gravity waves to speak of, every wave moves with the flow, so Roe's flux is the upwind
// one wherever the two sides' flows agree in sign. Here they are equal, and only the depth jumps.
TEST(Galerkin, RoesFluxOfACartesianMomentumIsUpwind) {
  const AnySphere sphere(CubedSphere(1, 2), Quadrature::gauss_lobatto(3));
  const auto h = materialize(2 + noise<double>(sphere, 1));
  const auto u = make_field(sphere, smooth_vector);
  const auto m = materialize(to_cartesian(h * u));
  const auto found = materialize(weak_div(tie(h * u, outer(u, m)), roe(h, m, 1e-18)));
  const auto expected = materialize(weak_div(tie(h * u, outer(u, m))) +
                                    lift(numerical_flux(FromUpstream{}, tie(h, m))));
  EXPECT_LE(relative_error(get<0>(found), get<0>(expected)), 1e-6);
  EXPECT_LE(relative_error(get<1>(found), get<1>(expected)), 1e-6);
}

TEST(Galerkin, ThePositivityLimiterKeepsEachIntegralOverTerrain) {
  const AnySphere sphere(CubedSphere(10, 2), Quadrature::gauss_lobatto(3));
  const auto ground = make_field(sphere, [](auto p) { return 0.3 + 0.3 * unit_vector(p)[0]; });
  const auto space = ExtrudedSpace(sphere, Levels(0, 1, 3), linear_terrain(ground)).centres();
  const auto h = materialize(0.9 + noise<double>(space, 1), "h"), before = copy(h);
  const auto q = noise<double>(space, 2, "q");
  const double mass = sum(h), amount = sum(q);
  ASSERT_LT(min(h), 0);
  limit_positivity(tie(h, q));
  EXPECT_EQ(min(h), 0);
  EXPECT_NEAR(sum(h), mass, 1e-14 * mass);
  EXPECT_NEAR(sum(q), amount, 1e-14 * mass);
  // What needs no limiting is not touched.
  assign(before, h);
  limit_positivity(h);
  EXPECT_EQ(scalars(h), scalars(before));
  EXPECT_ERROR(limit_positivity(tie(h, h)), "share memory");
  EXPECT_ERROR(limit_positivity(tie(h, make_field(space.faces(), 0))), "limit_positivity", "faces");
}

TEST(Galerkin, SpacesWithNoFacesToJoinAreRefused) {
  const auto outflow_on = [](const AnySphere& sphere) {
    return weak_div(make_field(sphere, UVVector<double>{}, "u"), central());
  };
  const CubedSphere mesh(1, 2);
  EXPECT_ERROR(outflow_on({mesh, Quadrature::gauss(3)}), "weak_div", "Gauss-Lobatto");
  EXPECT_ERROR(outflow_on({mesh, Quadrature::gauss_lobatto(2), AreaCorrection::bubble}), "bubble");
}

}  // namespace
}  // namespace gnomon::test
