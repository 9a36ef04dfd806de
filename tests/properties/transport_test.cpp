// A forward step of each limited flux keeps its bounds, in any flow and on every kind of column.
#include "spaces.hpp"
#include "support/columns.hpp"

namespace gnomon::test {
namespace {

using Space = AnyExtruded<double>;
using Scalars = Field<double, Space>;
using Fluxes = Field<WVector<double>, Space>;

// Data from 0 to 1 with plateaus at both, in a flow that no wall lets through.
class Transport {
 public:
  // The flow is steady up, steady down or scattered. At most `courant` of a cell leaves in a step.
  Transport(const Space& space, unsigned seed, double courant)
      : q(materialize(min(max(scattered(space, seed, 0.5), 0), 1))),
        w(materialize(upward(scattered(space.faces(), seed, seed % 3 - 1.0, seed % 3 == 1) /
                             relative_area(space.faces())))) {
    if (!space.levels().is_periodic()) {
      for (const auto& end : {bottom_level(w), top_level(w)}) assign(end.component(0), 0);
    }
    const auto flow = w.component(0) * relative_area(w.space());
    dt = courant / max((max(top_biased_f2c(flow), 0) - min(bottom_biased_f2c(flow), 0)) /
                       (thickness(space) * relative_area(space)));
  }

  Scalars stepped(const Scalars& start, const Fluxes& flux) const {
    return materialize(start - dt * div_f2c(flux));
  }

  // The flow also moves the air, whose density starts at 1.
  void expect_bounds(const Fluxes& flux, bool has_ceiling = true) const {
    const Scalars amount = stepped(q, flux), air = stepped(make_field(q.space(), 1), w);
    EXPECT_GE(min(amount), -1e-14);
    if (has_ceiling) {
      EXPECT_LE(max(amount - air), 1e-14);
    }
    EXPECT_NEAR(sum(amount), sum(q), 1e-13 * sum(air));
  }

  const Scalars q;
  const Fluxes w;
  double dt = 0;
};

template <class F>
void for_each_flow(double courant, bool takes_periodic, const F& check) {
  for_each_space(extruded_spaces<double>(), [&](const Space& space) {
    if (space.staggering() == Staggering::faces || space.level_count() < 3) return;
    if (space.levels().is_periodic() && !takes_periodic) return;
    for (unsigned seed = 0; seed < 6; ++seed) {
      SCOPED_TRACE(concatenate("seed ", seed, ", Courant number ", courant));
      check(Transport(space, seed, courant));
    }
  });
}

template <class Flux>
Fluxes closed(const Flux& flux) {
  return materialize(set_boundary(flux, closed_bottom, closed_top));
}

Fluxes limited_flux(const Transport& t, double dt, SlopeConstraint constraint) {
  const auto flux = van_leer(t.w, t.q, dt, constraint);
  const auto evaluated = [&] {
    return t.q.space().levels().is_periodic() ? materialize(flux) : closed(flux);
  };
  Fluxes on_cpu = evaluated();
  const ScheduleScope scope(Schedule::gpu);
  EXPECT_LE(norm_linf(evaluated() - on_cpu), 1e-14);
  return on_cpu;
}

TEST(Transport, VanLeerKeepsItsBoundsUntilACellEmpties) {
  for (const auto constraint :
       {SlopeConstraint::positive_definite, SlopeConstraint::monotone_harmonic,
        SlopeConstraint::monotone_local_extrema}) {
    SCOPED_TRACE(static_cast<int>(constraint));
    const bool is_monotone = constraint != SlopeConstraint::positive_definite;
    for (const double courant : {0.45, 0.8, 1.0}) {
      for_each_flow(courant, true, [&](const Transport& t) {
        t.expect_bounds(limited_flux(t, t.dt, constraint), is_monotone);
      });
    }
    for_each_flow(0.5, true, [&](const Transport& t) {
      t.expect_bounds(limited_flux(t, 0, constraint), is_monotone);
    });
  }
}

// As the atmosphere has it: `w` is a flux of mass, and no cell loses over half of its own.
TEST(Transport, VanLeerKeepsAMixingRatiosBoundsInAirOfAnyDensity) {
  for_each_flow(0.5, true, [](const Transport& t) {
    const Scalars rho = scattered(t.q.space(), 7, 3, 2);
    const Fluxes flux = limited_flux(t, 0, SlopeConstraint::monotone_local_extrema);
    const auto q = t.stepped(materialize(rho * t.q), flux) / t.stepped(rho, t.w);
    EXPECT_GE(min(q), -1e-14);
    EXPECT_LE(max(q), 1 + 1e-14);
  });
}

TEST(Transport, TheTvdLimitersKeepTheBoundsOfACentredFlux) {
  for_each_flow(0.5, false, [](const Transport& t) {
    const Fluxes low = closed(upwind1(t.w, t.q)), excess = closed(t.w * interp_c2f(t.q) - low);
    for (const auto limiter : {TvdLimiter::minmod, TvdLimiter::superbee,
                               TvdLimiter::monotonized_central, TvdLimiter::koren}) {
      t.expect_bounds(materialize(
          low + tvd_limited(excess, t.q, t.w, limiter, one_sided_bottom, one_sided_top)));
    }
  });
}

// `w` stands for an antidiffusive flux, far too large and of either sign.
TEST(Transport, FluxCorrectionKeepsEachCellWithinItsNeighboursWhateverTheFlux) {
  for_each_flow(20, false, [](const Transport& t) {
    const auto expect_within = [&](const Fluxes& flux) {
      const Scalars next = t.stepped(t.q, flux);
      for (const double sign : {-1, 1}) {
        const auto q = sign * t.q;
        const Scalars greater =
            closed(upward(max(bottom_biased_c2f(q), top_biased_c2f(q)) + 1)).component(0);
        EXPECT_LE(max(sign * next + 1 - max(bottom_biased_f2c(greater), top_biased_f2c(greater))),
                  1e-14);
      }
    };
    expect_within(materialize(fct_boris_book(t.w, t.q, t.dt, one_sided_bottom, one_sided_top)));
    expect_within(materialize(fct_zalesak(t.w, t.q, t.q, t.dt, one_sided_bottom, one_sided_top)));
  });
}

TEST(Transport, TheQuasiMonotoneLimiterKeepsBoundsAndMassBesideNodesWithNoAir) {
  for_each_space(extruded_spaces<double>(), [](const Space& space) {
    if (space.site().is_masked() || space.nodes_per_element() == 1) return;
    const Scalars rho = materialize(max(scattered(space, 1, 0.5), 0));
    const Scalars tracer = materialize(rho * scattered(space, 2, 0.5, 0.1));
    QuasiMonotoneLimiter limiter(tracer);
    limiter.compute_bounds(tracer, rho);
    assign(tracer, rho * scattered(space, 3, 0.5, 0.1));
    const double mass = sum(tracer);
    limiter.apply(tracer, rho);
    EXPECT_LE(max(abs(tracer - 0.5 * rho) - 0.1 * rho), 1e-15);
    EXPECT_NEAR(sum(tracer) / mass, 1, 1e-14);
  });
}

}  // namespace
}  // namespace gnomon::test
