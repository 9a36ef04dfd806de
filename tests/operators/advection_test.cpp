// Upwind fluxes and their limiters.
#include "support/columns.hpp"

namespace gnomon::test {
namespace {

using Scalars = Field<double, Column>;
using Fluxes = Field<WVector<double>, Column>;

TEST(Advection, IsRightOnAnyNumberOfLevelsOrRefused) {
  for (const int cells : {1, 2, 3, 63, 64, 65, 257, 5000}) {
    SCOPED_TRACE(cells);
    const Column centres = column_space<double>(Levels(0, cells, cells), 2);
    const auto q = materialize(height(centres)), z = materialize(height(centres.faces()));
    const auto w = make_field(z.space(), [](auto p) { return WVector<double>{{1 - 2 * p.x}}; });
    const auto exact = [&](const auto& flux, const auto& expected) {
      EXPECT_LE(relative_error(evaluate(flux), materialize(expected)), 1e-15);
    };
    exact(upwind1(w, q, bottom(SetValue(-0.5)), top(SetValue(cells + 0.5))),
          w * (z - 0.5 * member<0>(w)));

    const auto low = bottom(ThirdOrderOneSided{});
    const auto high = top(ThirdOrderOneSided{});
    const auto wide = set_boundary(
        upwind3(w, q, low, high) + van_leer(w, q, 0, SlopeConstraint::monotone_harmonic, low, high),
        closed_bottom, top(SetValue(2 * cells * w)));
    const auto limited =
        tvd_limited(w, q, w, TvdLimiter::superbee, one_sided_bottom, one_sided_top) +
        fct_boris_book(w, q * member<0>(interp_f2c(w)), 0.5, one_sided_bottom, one_sided_top) +
        fct_zalesak(w, q, q, 0.5, one_sided_bottom, one_sided_top);
    if (cells == 2) {
      EXPECT_ERROR(materialize(wide), "upwind3", "wider than a column of 2 cells");
    } else {
      exact(wide, 2 * w * z);
    }
    if (cells < 3) {
      EXPECT_ERROR(materialize(limited), "tvd_limited", "wider than a column");
    } else {
      exact(limited, 3 * w * (z > 1.5 && z < cells - 1.5));
    }
  }
}

// With these counts, a schedule's last chunk holds only the top face.
TEST(Advection, ExtrapolatesFromTheChunkBelow) {
  for (const int cells : {992, 4032}) {
    const Column centres = column_space<double>(Levels(0, cells, cells));
    const auto flux = upwind1(make_field(centres.faces(), WVector<double>{{1}}),
                              abs(height(centres)), extrapolated_bottom, extrapolated_top);
    EXPECT_EQ(values_of(flux).back(), cells - 1.5);
  }
}

TEST(Advection, AWideStencilNeedsItsEndFacesSet) {
  const Column centres = column_space<double>(Levels(0, 1, 6));
  const auto q = make_field(centres, 1, "q");
  const auto w = make_field(centres.faces(), WVector<double>{}, "w");
  EXPECT_ERROR(materialize(upwind3(w, q, one_sided_bottom, one_sided_top)),
               "upwind3(w, q) has no value on face 0", "set_boundary");
  EXPECT_ERROR(materialize(div_f2c(upwind3(w, q), closed_bottom, closed_top)),
               "upwind3(w, q) needs a boundary condition", "face 1");
  EXPECT_ERROR(fct_zalesak(w, q, q, 0), "time step must be positive");
}

// The cell averages of a wave, and its value on the faces.
TEST(Advection, UpwindFluxesHaveTheirDesignOrder) {
  for (const double speed : {1.0, -1.0}) {
    const auto order = [&](const auto& flux_of) {
      return order_from(64, [&](int cells) {
        const Column ring = column_space<double>(Levels(0, 2 * math::pi, cells).periodic());
        const double half = math::pi / cells;
        const auto q =
            make_field(ring, [&](auto p) { return std::sin(p.z) * std::sin(half) / half; });
        const auto w = make_field(ring.faces(), WVector<double>{{speed}});
        return norm_l2(evaluate(flux_of(w, q)) - w * sin(height(w.space())));
      });
    };
    EXPECT_NEAR(order([](auto w, auto q) { return upwind1(w, q); }), 1, 0.02);
    EXPECT_NEAR(order([](auto w, auto q) { return upwind3(w, q); }), 3, 0.02);
    EXPECT_NEAR(
        order([](auto w, auto q) { return van_leer(w, q, 0, SlopeConstraint::algebraic_mean); }), 2,
        0.02);
  }
}

TEST(Advection, SlopesAndSharesFollowTheirFormulas) {
  const Column ring = column_space<double>(Levels(0, 6, 6).periodic());
  const auto w = make_field(ring.faces(), WVector<double>{{1}});
  // The mean slopes of the cells are -2, 1.75, 2, 2.5, 0 and -4.25.
  const auto q = profile(ring, {0.5, 1, 4, 5, 9, 5});
  const auto faces = [&](SlopeConstraint constraint) {
    return values_of(van_leer(w, q, 0, constraint));
  };
  EXPECT_VALUES(faces(SlopeConstraint::positive_definite), {2.875, 0, 1.875, 5, 6.25, 9});
  EXPECT_VALUES(faces(SlopeConstraint::monotone_local_extrema), {2.875, 0.5, 1.5, 5, 6, 9});

  // r is 8/9, -9, 1/6, 3, 1/4 and -1.
  const auto shares = [&](TvdLimiter limiter) { return values_of(tvd_limited(w, q, w, limiter)); };
  EXPECT_VALUES(shares(TvdLimiter::minmod), {8.0 / 9, 0, 1.0 / 6, 1, 0.25, 0});
  EXPECT_VALUES(shares(TvdLimiter::superbee), {1, 0, 1.0 / 3, 2, 0.5, 0});
  EXPECT_VALUES(shares(TvdLimiter::monotonized_central), {17.0 / 18, 0, 1.0 / 3, 2, 0.5, 0});
  EXPECT_VALUES(shares(TvdLimiter::koren), {26.0 / 27, 0, 1.0 / 3, 5.0 / 3, 0.5, 0});
}

TEST(Advection, VanLeerGivesAnEndCellNoSlopeUnlessAConditionDoes) {
  const Column column = column_space<double>(Levels(0, 5, 5));
  const auto q = profile(column, {1, 0, 0, 2, 3});
  const auto faces = [&](double speed, const auto&... ends) {
    const auto w = make_field(column.faces(), WVector<double>{{speed}});
    const auto flux = van_leer(w, q, 0.2, SlopeConstraint::monotone_local_extrema, ends...);
    return values_of(set_boundary(flux / speed, closed_bottom, closed_top));
  };
  EXPECT_VALUES(faces(1), {0, 1, 0, 0, 2 + 0.8 * 0.75, 0});
  EXPECT_VALUES(faces(-1), {0, 0, 0, 2 - 0.8 * 0.75, 3, 0});
  EXPECT_VALUES(faces(-1, one_sided_bottom), {0, 1.0 / 3, 0, 2 - 0.8 * 0.75, 3, 0});
}

// All of a thin cell leaves, so what leaves has the cell's own mean.
TEST(Advection, VanLeerEmptiesAThinCellOfJustWhatItHolds) {
  const Column ring = column_space<double>(Levels::from_faces({0, 1, 2, 4, 8, 9}).periodic());
  const auto q = profile(ring, {0, 0.2, 1, 1, 0});
  const auto w = make_field(ring.faces(), WVector<double>{{1}});
  for (const auto constraint :
       {SlopeConstraint::positive_definite, SlopeConstraint::monotone_harmonic,
        SlopeConstraint::monotone_local_extrema}) {
    EXPECT_NEAR(values_of(van_leer(w, q, 1, constraint))[2], 0.2, 1e-16);
  }
}

TEST(Advection, BorisAndBookTakeNoFluxDownTheGradient) {
  const Column ring = column_space<double>(Levels(0, 4, 4).periodic());
  const auto flux = upward(profile(ring.faces(), {-5, 5, -5, 5}));
  EXPECT_VALUES(values_of(fct_boris_book(flux, profile(ring, {1, 0, 1, 0}), 1)), {0, 0, 0, 0});
}

// A square pulse goes once round a stretched, periodic column.
template <class FluxOf>
double transport_error(double speed, const FluxOf& flux_of) {
  const Column ring = column_space<double>(Levels(0, 1, 50, Stretching::exponential(2)).periodic());
  const Scalars start = make_field(ring, [](auto p) { return p.z > 0.3 && p.z < 0.6 ? 1 : 0; });
  const Fluxes w = make_field(ring.faces(), WVector<double>{{speed}}), flux = similar(w);
  const Scalars q = copy(start);
  const double dt = 1.0 / 200;
  for (int step = 0; step < 200; ++step) {
    assign(flux, flux_of(w, q, dt));
    q -= dt * div_f2c(flux);
    EXPECT_TRUE(min(q) >= -1e-15 && max(q) <= 1 + 1e-15) << "at step " << step;
    if (testing::Test::HasFailure()) break;
  }
  EXPECT_NEAR(sum(q), sum(start), 1e-14);
  return norm_l1(q - start);
}

TEST(Advection, LimitedSchemesKeepBoundsAndMassAndAreSharperThanUpwind) {
  for (const double speed : {1.0, -1.0}) {
    const double smeared =
        transport_error(speed, [](auto w, auto q, double) { return upwind1(w, q); });
    const auto expect_sharp = [&](const auto& flux_of) {
      EXPECT_LT(transport_error(speed, flux_of), 0.6 * smeared);
    };
    for (const auto constraint :
         {SlopeConstraint::monotone_harmonic, SlopeConstraint::monotone_local_extrema}) {
      expect_sharp([&](auto w, auto q, double dt) { return van_leer(w, q, dt, constraint); });
    }
    const auto excess = [](const Fluxes& w, const Scalars& q) {
      return materialize(w * interp_c2f(q) - upwind1(w, q));
    };
    const auto diffused = [](const Fluxes& w, const Scalars& q, double dt) {
      return materialize(q - dt * div_f2c(upwind1(w, q)));
    };
    for (const auto limiter : {TvdLimiter::minmod, TvdLimiter::superbee,
                               TvdLimiter::monotonized_central, TvdLimiter::koren}) {
      expect_sharp([&](auto w, auto q, double) {
        return upwind1(w, q) + tvd_limited(excess(w, q), q, w, limiter);
      });
    }
    expect_sharp([&](auto w, auto q, double dt) {
      return upwind1(w, q) + fct_boris_book(excess(w, q), diffused(w, q, dt), dt);
    });
    expect_sharp([&](auto w, auto q, double dt) {
      return upwind1(w, q) + fct_zalesak(excess(w, q), q, diffused(w, q, dt), dt);
    });
  }
}

}  // namespace
}  // namespace gnomon::test
