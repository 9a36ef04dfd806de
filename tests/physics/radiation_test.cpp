// Radiative transfer against closed forms, with tables of a grey gas.
#include <gnomon/geometry/precision.hpp>
#include <gnomon/physics/radiative_transfer.hpp>
#include <gnomon/physics/two_stream.hpp>
#include <numeric>

#include "grey_tables.hpp"
#include "support/columns.hpp"
#include "support/files.hpp"

namespace gnomon::test {
namespace {

constexpr int cells = 5;
constexpr double sun = 1000, cosine = 0.4;

/// Isothermal at 250 K, with 200 hPa in each cell, over black ground at 300 K.
template <class T = double>
RadiativeTransfer<ColumnSpace<T>> isothermal(const ColumnSpace<T>& space,
                                             const RadiationTables& tables,
                                             const RadiationOptions& options = {},
                                             double lid_pressure = 0) {
  const RadiativeTransfer radiation(space, tables, options);
  fill(radiation.face_pressure, [&](auto p) { return lid_pressure + 1e5 * (1 - p.z); });
  fill(radiation.pressure, [&](auto p) { return lid_pressure + 1e5 * (1 - p.z); });
  assign(radiation.temperature, 250);
  assign(radiation.face_temperature, 250);
  assign(radiation.boundary, RadiativeBoundary<double>{300, 1, 0, 0, cosine, sun});
  return radiation;
}

template <class T = double>
ColumnSpace<T> columns(Index count = 1) {
  return column_space<T>(Levels(0, 1, cells), count);
}

template <class Space>
RadiativeFluxes<double> fluxes_at(const RadiativeTransfer<Space>& radiation, int face,
                                  Index column = 0) {
  const auto found = host_mirror(on_both_schedules([&] {
    radiation.solve();
    return copy(radiation.fluxes);
  }));
  return with_scalar<double>(found(face, 0, 0, column));
}

double black(double temperature) { return stefan_boltzmann * std::pow(temperature, 4); }

TEST(Radiation, AbsorptanceIsRightToRounding) {
  for (int k = -300; k < 30; ++k) {
    const double x = std::pow(1.25, k);
    EXPECT_NEAR(absorptance(x) / -std::expm1(-x), 1, 4 * epsilon<double>) << x;
    EXPECT_NEAR(absorptance(static_cast<float>(x)) / -std::expm1(-x), 1, 4 * epsilon<float>) << x;
  }
}

TEST(Radiation, AnIsothermalGreyColumnFollowsBeersLawAlongEachRay) {
  const std::pair<Longwave, std::vector<std::pair<double, double>>> rays[] = {
      {Longwave::one_angle, {{0.6096748751, 1}}},
      {Longwave::three_angles,
       {{0.1024922169, 0.0437820218}, {0.4417960320, 0.3875796738}, {0.8633751621, 0.5686383044}}},
      {Longwave::two_streams, {{1 / 1.66, 1}}}};
  for (const auto& [longwave, angles] : rays) {
    const auto radiation = isothermal(columns(), grey_tables(1.5), {longwave});
    const auto kept = [&, &angles = angles](double depth) {
      double sum = 0;
      for (const auto& [mu, weight] : angles) sum += weight * std::exp(-depth / mu);
      return sum;
    };
    const RadiativeFluxes<double> found = fluxes_at(radiation, 2);
    EXPECT_NEAR(found.longwave_down, black(250) * (1 - kept(0.9)), 1e-10);
    EXPECT_NEAR(found.longwave_up, black(250) + (black(300) - black(250)) * kept(0.6), 1e-10);
    EXPECT_NEAR(found.shortwave_direct, sun * cosine * std::exp(-0.9 / cosine), 1e-10);
    EXPECT_NEAR(found.shortwave_down, found.shortwave_direct, 1e-10);
    EXPECT_NEAR(found.shortwave_up, 0, 1e-10);
  }
}

TEST(Radiation, TheLayerAboveHasAllTheAirOverTheLid) {
  const auto radiation = isothermal(columns(), grey_tables(1), {Longwave::one_angle, true}, 3e4);
  EXPECT_NEAR(fluxes_at(radiation, cells).shortwave_direct, sun * cosine * std::exp(-0.3 / cosine),
              1e-10);
}

TEST(Radiation, GroundPastTheTablesTemperaturesStillEmitsAsItsFourthPower) {
  const auto radiation = isothermal(columns(), grey_tables(0));
  for (const double temperature : {90.0, 420.0}) {
    assign(radiation.boundary.component(0), temperature);
    EXPECT_NEAR(fluxes_at(radiation, cells).longwave_up / black(temperature), 1, 1e-13);
  }
}

// Meador and Weaver's equation 24, with the depth and the asymmetry after delta scaling.
template <class T>
void expect_white_cloud(double depth, double tolerance) {
  constexpr double asymmetry = 0.85;
  const auto radiation =
      isothermal<T>(columns<T>(), grey_tables(0, asymmetry), {Longwave::two_streams});
  assign(radiation.clouds, CloudLayer<double>{1, depth / cells, 0, 1e-5, 1e-5});
  const double scaled = depth * (1 - asymmetry * asymmetry), g = asymmetry / (1 + asymmetry);
  const double gamma_1 = 0.75 * (1 - g), gamma_3 = (2 - 3 * cosine * g) / 4;
  const double reflected =
      (gamma_1 * scaled + (gamma_3 - gamma_1 * cosine) * -std::expm1(-scaled / cosine)) /
      (1 + gamma_1 * scaled);
  const RadiativeFluxes<double> top = fluxes_at(radiation, cells), ground = fluxes_at(radiation, 0);
  EXPECT_NEAR(top.shortwave_up, sun * cosine * reflected, tolerance) << depth;
  EXPECT_NEAR(top.shortwave_up + ground.shortwave_down, sun * cosine, tolerance) << depth;
  EXPECT_NEAR(top.longwave_up, black(300) / (1 + 0.83 * (1 - asymmetry) * depth), tolerance)
      << depth;
}

TEST(Radiation, ACloudThatOnlyScattersKeepsAllEnergyHoweverThick) {
  for (const double depth : {0.1, 10.0, 1000.0}) {
    expect_white_cloud<double>(depth, 1e-8);
    expect_white_cloud<float>(depth, 0.01);
  }
}

TEST(Radiation, ALayerIsSmoothWhereTheBeamFadesAsFastAsDiffuseLight) {
  // k^2 is 2 (1 - albedo) (2 - albedo / 2), which is 1.75.
  const double mu = 1 / std::sqrt(1.75);
  const auto source = [](auto at) {
    return sunlit_layer<decltype(at)>({1, 0.5, 0}, at, std::exp(-1 / at)).source_up;
  };
  const double expected = (source(mu - 1e-4) + source(mu + 1e-4)) / 2;
  EXPECT_NEAR(source(mu), expected, 1e-7);
  EXPECT_NEAR(source(static_cast<float>(mu)), expected, 3e-4);
}

// Black cloud, so the beam that reaches the ground is the share of the sky that is clear.
TEST(Radiation, AdjacentCloudsOverlapFullyAndOthersAtRandom) {
  constexpr Index count = 200;
  const auto radiation = isothermal(columns(count), grey_tables(0));
  const Values cover = {0.3, 0, 0.2, 0.5, 0.4};
  assign(radiation.clouds, CloudLayer<double>{0, 0, 100, 1e-5, 1e-5});
  assign(radiation.clouds.component(0), profile(radiation.pressure.space(), cover));
  const auto clear_sky = [&](std::uint64_t seed) {
    radiation.solve(seed);
    return scalars(materialize(bottom_level(radiation.fluxes.component(4)) / (sun * cosine)));
  };
  const Values first = clear_sky(1);
  // Four standard deviations of the mean of 200 x 171 draws.
  EXPECT_NEAR(std::accumulate(first.begin(), first.end(), 0.0) / count, 0.7 * 0.5, 0.011);
  EXPECT_NE(first[0], first[1]);
  EXPECT_EQ(clear_sky(1), first);
  EXPECT_NE(clear_sky(2), first);
  const ScheduleScope scope(Schedule::gpu);
  EXPECT_LE(relative_error(clear_sky(1), first), 1e-14);
}

TEST(Radiation, NightIsDarkAndMaskedColumnsAreLeftAlone) {
  const Column all = columns(3);
  const auto number = make_field(all.horizontal(), 0);
  const auto mirror = host_mirror(number);
  mirror.set(0, 0, 1, 1);
  mirror.copy_to(number);
  const Column space(all.horizontal().with_mask(column_mask(number < 1)), all.levels());
  const auto radiation = isothermal(space, grey_tables(1));
  const auto& fluxes = radiation.fluxes;
  const HostMirror<RadiativeFluxes<double>, Column> marked(fluxes.space());
  marked.set(0, 0, 0, 1, {7, 7, 7, 7, 7});
  marked.copy_to(fluxes);
  assign(radiation.boundary.component(4), -0.2);
  EXPECT_EQ(fluxes_at(radiation, cells).shortwave_down, 0);
  EXPECT_EQ(host_mirror(fluxes)(0, 0, 0, 1).longwave_up, 7);
  EXPECT_NEAR(host_mirror(fluxes)(0, 0, 0, 2).longwave_up, black(300), 1e-10);
}

TEST(Radiation, BadTablesAndGasesAreRefusedWithTheCure) {
  const Folder folder;
  EXPECT_ERROR(read_radiation_tables(folder / "."), "rrtmgp-gas-lw-g128.nc",
               "cmake/bootstrap radiation");
  folder.write("rrtmgp-gas-lw-g256.nc", "<html>");
  EXPECT_ERROR(read_radiation_tables(folder / ".", TableSize::full), "rrtmgp-gas-lw-g256.nc");
  RadiationTables tables = grey_tables(1);
  const auto radiation = isothermal(columns(), tables);
  EXPECT_ERROR(radiation.set_gas("h20", 0.01), "no gas \"h20\"", "h2o");
  EXPECT_ERROR(radiation.set_gas("h2o", -1.0), "not negative");
  EXPECT_ERROR(radiation.set_gas("h2o", radiation.face_pressure), "centres");
  tables.shortwave[1].sunlight.pop_back();
  EXPECT_ERROR(tables.check(), "short-wave band 1", "149 values of `sunlight`");
  tables.longwave[2].regions[1].gases[0] = 2;
  EXPECT_ERROR(isothermal(columns(), tables), "long-wave band 2", "gas 2");
}

}  // namespace
}  // namespace gnomon::test
