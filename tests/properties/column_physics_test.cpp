// What the column schemes conserve, and what they leave alone, on every kind of column.
#include <gnomon/physics/atmosphere.hpp>

#include "spaces.hpp"

namespace gnomon::test {
namespace {

using Space = AnyExtruded<double>;
using Scalars = Field<double, Space>;
using Columns = AirColumns<Space>;
using Sources = ColumnSources<Space>;
using Schemes = std::function<void(const Sources&, const Columns&)>;

const Thermodynamics<> earth;

// Cloudy, rainy air over a warmer sea. `unevenness` scatters its temperature and its wind.
Columns scattered_air(const Space& space, double unevenness) {
  const auto with = [&](unsigned seed, double centre, double spread) {
    return scattered(space, seed, centre, spread);
  };
  Columns air{earth,
              with(1, 1, 0.2),
              make_field(space, AirState<double>{}),
              make_field(space, Amounts<double>{}),
              with(2, 2e-3, 2e-3),
              make_field(space.horizontal(), 300),
              make_field(space.horizontal(), LonLat<double>{0, 30}),
              0,
              600};
  const Scalars t = with(3, 290, 3 * unevenness), vapour = with(4, 0.01, 0.003),
                water = materialize(vapour + air.rain + with(5, 1e-3, 1e-3)),
                east = with(6, 30, 10 * unevenness), north = with(7, -20, 10 * unevenness);
  const Scalars gas = materialize(earth.dry_gas * (1 - water) + earth.vapour_gas * vapour);
  assign(tie(air.temperature(), air.pressure(), air.vapour()), t, air.density * gas * t, vapour);
  const Scalars cv = materialize(earth.dry_cv * (1 - water) + earth.vapour_cv * vapour +
                                 earth.liquid_cv * (water - vapour));
  assign(air.specific,
         amounts(cv * (t - earth.triple_temperature) + vapour * earth.vapour_energy() + gas * t +
                     earth.gravity * height(space) + (east * east + north * north) / 2,
                 water, east, north));
  return air;
}

template <class Scheme>
Schemes erased(const Scheme& scheme) {
  return [=](const Sources& sources, const Columns& air) { add_sources(sources, air, scheme); };
}

Sources sources_of(const Columns& air, const Schemes& schemes, const Amounts<double>& flux = {}) {
  Sources sources(air.space());
  assign(sources.surface_flux, flux);
  schemes(sources, air);
  return sources;
}

std::map<std::string, Schemes> movers_of_water(const Space& space) {
  return {{"plume", erased(EddyDiffusivityMassFlux(space))},
          {"implicit mixing", erased(BoundaryLayerDiffusion(space))},
          {"explicit mixing", erased(BoundaryLayerDiffusion(space, Stepping::explicitly))},
          {"instant removal", erased(InstantRemoval{})},
          {"rain", erased(KesslerRain(space))}};
}

template <class F>
void for_each_column(const F& check) {
  for_each_space(extruded_spaces<double>(), [&](const Space& space) {
    if (space.staggering() == Staggering::centres && !space.levels().is_periodic()) check(space);
  });
}

// The area of each column's lowest or highest face, over that on the horizontal space.
auto area_at(const Space& space, int face) {
  return on_horizontal(level(node_volume(space.faces()) / thickness(space.faces()), face)) * 2 /
         node_area(space.horizontal());
}

TEST(ColumnPhysics, TheWholeAtmosphereGainsJustTheInflowOfEachScheme) {
  for_each_column([](const Space& space) {
    const Columns air = scattered_air(space, 1);
    auto all = movers_of_water(space);
    const auto refuse = [](const failure::Report&) {
      ADD_FAILURE() << "The surface layer failed.";
    };
    all["surface"] =
        erased(std::tuple(MoninObukhov(space, {}, refuse), BoundaryLayerDiffusion(space)));
    all["radiation"] = erased(std::tuple(Insolation{{2000, 6, 1, 12}}, GreyRadiation(space)));
    all["Held-Suarez"] = erased(HeldSuarezForcing{});
    for (const auto& [name, schemes] : all) {
      const Sources sources = sources_of(air, schemes, {{500, 1e-4, -0.3, 0.2}});
      for (int k = 0; k < 4; ++k) {
        const Scalars rate = sources.rates.component(k);
        EXPECT_NEAR(sum(rate), sum(sources.inflow.component(k)), 1e-12 * norm_l1(rate))
            << name << ", component " << k;
      }
    }
  });
}

TEST(ColumnPhysics, FluxesAtTheEndsCountTheAreasThere) {
  for_each_column([](const Space& space) {
    const Columns air = scattered_air(space, 1);
    const Sources mixed = sources_of(air, erased(BoundaryLayerDiffusion(space)), {{0, 1e-4, 0, 0}});
    const auto ground = area_at(space, 0), lid = area_at(space, space.level_count());
    EXPECT_NEAR(sum(mixed.rates.component(amount::water)) / sum(1e-4 * ground), 1, 1e-10);

    const GreyRadiation radiation(space);
    const Sources night = sources_of(air, erased(radiation));
    const Scalars net = materialize(radiation.upward() - radiation.downward());
    EXPECT_NEAR(sum(night.rates.component(amount::energy)),
                sum(ground * lowest(net) - lid * on_horizontal(top_level(net))), 1e-10 * sum(lid));
    EXPECT_NEAR(norm_linf(lowest(radiation.upward()) - 5.670374419e-8 * 81e8), 0, 1e-11);

    const auto clear =
        std::tuple(Insolation{{2000, 6, 1, 12}}, GreyRadiation(space, {0, 0, 0.1, 0}));
    EXPECT_LT(norm_linf(sources_of(air, erased(clear)).rates), 1e-10);
  });
}

// The surface's water enters at the speed of the wind.
TEST(ColumnPhysics, NoMoverOfWaterChangesAUniformWind) {
  for_each_column([](const Space& space) {
    const Columns air = scattered_air(space, 0);
    for (const auto& [name, schemes] : movers_of_water(space)) {
      const Sources sources = sources_of(air, schemes, {{2000, 1e-4, 30e-4, -20e-4}});
      const Scalars mass = sources.rates.component(amount::water);
      EXPECT_TRUE(norm_linf(mass) > 0 || space.level_count() == 1) << name;
      for (const int k : {amount::east, amount::north}) {
        EXPECT_LE(norm_linf(sources.rates.component(k) - air.specific.component(k) * mass),
                  1e-9 * norm_linf(mass))
            << name;
      }
    }
  });
}

// However heavy it is, and however thin the cells.
TEST(ColumnPhysics, RainStaysPositiveAndMakesNoNewExtremeOfWind) {
  for_each_column([](const Space& space) {
    Columns air = scattered_air(space, 1);
    air.density *= exp(height(space) / 2);
    const Scalars east = air.specific.component(amount::east);
    for (const double dt : {0.1, 1e4}) {
      air.dt = dt;
      const Sources sources = sources_of(air, erased(KesslerRain(space)));
      const auto wind = (air.density * east + dt * sources.rates.component(amount::east)) /
                        (air.density + dt * sources.rates.component(amount::water));
      EXPECT_GE(min(air.rain + dt * sources.rain_rate / air.density), -1e-13);
      EXPECT_GE(min(wind), min(east) - 1e-10);
      EXPECT_LE(max(wind), max(east) + 1e-10);
    }
  });
}

// Water that a scheme adds to a cell has the geopotential of that cell.
TEST(ColumnPhysics, HeatingIsTheSameOnAPlateauAsAtTheSea) {
  const auto points = space_cast<AnyHorizontal<double>>(point_space<double>(1));
  const Space sea(points, Levels(0, 800, 8)),
      plateau(points, Levels(0, 3800, 8), linear_terrain(make_field(points, 3000)));
  const Columns low = scattered_air(sea, 1), high = scattered_air(plateau, 1);
  for_each_field(
      [](const auto& to, const auto& from) { Kokkos::deep_copy(to.view(), from.view()); },
      std::tuple(high.density, high.state, high.specific, high.rain),
      std::tuple(low.density, low.state, low.specific, low.rain));
  high.specific.component(amount::energy) += earth.gravity * 3000;
  const auto heating = [](const Columns& air) {
    const Space& space = air.space();
    const std::tuple schemes(MoninObukhov{space}, EddyDiffusivityMassFlux{space},
                             BoundaryLayerDiffusion{space}, KesslerRain{space},
                             GreyRadiation{space}, HeldSuarezForcing{});
    const auto rates = sources_of(air, erased(schemes)).rates;
    return materialize(rates.component(amount::energy) -
                       earth.gravity * height(space) * rates.component(amount::water));
  };
  EXPECT_LE(relative_error(heating(high), heating(low)), 1e-10);
}

TEST(ColumnPhysics, DiffusionIsAlongTheVerticalOverAnySlope) {
  for_each_column([](const Space& space) {
    if (space.level_count() < 3) return;
    // A flux that goes as 1 over the area has no divergence, but in the top cell.
    const Scalars z = materialize(height(space));
    const auto conductance = 1 / relative_area(space.faces());
    const Scalars rate = materialize(vertical_diffusion(conductance, z, -conductance));
    EXPECT_LT(norm_linf(rate * (z < top_level(z))), 1e-11);
  });
}

}  // namespace
}  // namespace gnomon::test
