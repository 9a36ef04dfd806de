// Means over the cells of another grid, and smoothing, of maps.
#include <gnomon/remap/map_filters.hpp>
#include <random>

#include "support/maps.hpp"

namespace gnomon::test {
namespace {

using math::radians;
using math::square;

const double gap = std::nan("");

// From 1 to 2.
MapValues noise_on(const MapGrid& grid) {
  std::minstd_rand random;  // NOLINT(cert-msc51-cpp): the same test in every run
  return map_of("noise", "m", grid, {}, [&](double, double, double) {
    return 1 + static_cast<double>(random() % 1001) / 1000;
  });
}

// Its cells are from half to one and a half times the mean.
MapAxis uneven(double start, double end, int cells) {
  MapAxis axis = MapAxis::even(start, end, cells);
  const double wavenumber = 4 * math::pi / (end - start);
  for (double& x : axis.centres) x += std::sin(wavenumber * (x - start)) / (2 * wavenumber);
  for (std::size_t k = 1; k < axis.centres.size(); ++k)
    axis.edges[k] = (axis.centres[k - 1] + axis.centres[k]) / 2;
  return axis;
}

// With cells round the poles, with rows on the poles, and with uneven cells from an odd meridian.
std::vector<MapGrid> globes(int rows) {
  return {MapGrid::lon_lat(2 * rows, rows),
          MapGrid::lon_lat(MapAxis::even(0, 360, 2 * rows),
                           MapAxis::at(MapAxis::even(-90, 90, rows).edges)),
          MapGrid::lon_lat(uneven(20, 380, 2 * rows), uneven(-90, 90, rows))};
}

TEST(AreaMean, KeepsTheIntegralBetweenAnyTwoGlobes) {
  for (const MapGrid& from : globes(37)) {
    const MapValues map = noise_on(from);
    for (const int rows : {1, 8, 50}) {
      for (const MapGrid& to : globes(rows))
        EXPECT_NEAR(integral_of(area_mean(map, to)) / integral_of(map), 1, 1e-13) << rows;
    }
  }
}

TEST(AreaMean, WeighsEachValueByTheAreaThatItShares) {
  // The caps past 30 degrees are a quarter of the sphere each.
  const MapGrid grid =
      MapGrid::lon_lat(MapAxis::even(-180, 180, 2), {{-60, 0, 60}, {-90, -30, 30, 90}});
  const MapValues map{"h", "m", grid, {}, {0, 0, 4, 8, 20, 40}};
  const auto mean_over = [&](double west, double east, double south, double north) {
    return area_mean(map,
                     MapGrid::lon_lat(MapAxis::even(west, east, 1), MapAxis::even(south, north, 1)))
        .values.at(0);
  };
  EXPECT_NEAR(mean_over(-90, -80, -90, 90), 7, 1e-13);
  EXPECT_NEAR(mean_over(10, 20, 0, 90), 24, 1e-13);
  // A quarter of this cell is west of the date line, in whichever turn it is given.
  for (const double west : {170, -190, 890})
    EXPECT_NEAR(mean_over(west, west + 40, 40, 50), 25, 1e-13) << west;
}

TEST(AreaMean, LeavesOutGapsAndWhatARegionalMapDoesNotCover) {
  const MapAxis band = MapAxis::even(0, 10, 1);
  const MapValues map{"h",
                      "m",
                      MapGrid::lon_lat(MapAxis::even(160, 200, 4), band),
                      {MapLevels::Kind::height, {0, 1}},
                      {1, 3, gap, 7, gap, gap, 2, 4}};
  const MapValues means = area_mean(map, MapGrid::lon_lat(MapAxis::even(-180, 180, 4), band));
  std::vector<double> values = means.values;
  std::replace_if(
      values.begin(), values.end(), [](double x) { return std::isnan(x); }, -1);
  EXPECT_LT(largest_difference(values, {7, -1, -1, 2, 3, -1, -1, -1}), 1e-14);
  EXPECT_EQ(means.levels, map.levels);
}

TEST(AreaMean, AveragesALine) {
  const MapValues map{"h", "m", MapGrid::plane({{0.5, 2.5}, {0, 1, 4}}), {}, {2, 6}};
  EXPECT_EQ(area_mean(map, MapGrid::plane(MapAxis::even(0, 4, 2))).values, (std::vector{4.0, 6.0}));
}

// Harmonics are the Laplacian's eigenfunctions, so diffusion for a time L^2 / 2 damps each by
// exp(-n (n + 1) L^2 / 2). The steps in time miss that by up to 0.009, and the cells by less.
// Stepping each direction apart also flattens a slope over a pole, by a part of the L / 8 that one
// step spreads.
TEST(Smoothed, DampsASphericalHarmonicByItsDegreeAlone) {
  const double length = 8;
  for (const MapGrid& grid : globes(120)) {
    for (const int degree : {1, 4, 10, 24}) {
      // Each axis gives the same harmonic, turned: about the first, it is steepest over the poles.
      for (const int axis : {0, 2}) {
        const auto harmonic = [&](double lon, double lat, double) {
          const double p[] = {std::cos(lat) * std::cos(lon), std::cos(lat) * std::sin(lon),
                              std::sin(lat)};
          const double x = p[(axis + 1) % 3], y = p[(axis + 2) % 3];
          return std::pow(std::hypot(x, y), degree) * std::sin(degree * std::atan2(y, x) + 1);
        };
        const double damping = std::exp(-degree * (degree + 1) * square(radians(length)) / 2);
        const MapValues result = smoothed(map_of("h", "m", grid, {}, harmonic), length);
        const MapValues exact = map_of("h", "m", result.grid, {}, [&](double x, double y, double) {
          return damping * harmonic(x, y, 0);
        });
        for (std::size_t k = 0; k < result.grid.size(); ++k) {
          const bool is_polar = std::abs(result.grid.point(k).y) > 90 - length;
          const double slope = is_polar ? degree * damping : 0;
          ASSERT_NEAR(result.values[k], exact.values[k],
                      0.018 * (1 - damping) + 1e-3 + slope * radians(length) / 8 / 8)
              << degree << " about " << axis << " at " << result.grid.point(k).y;
        }
      }
    }
  }
}

TEST(Smoothed, KeepsTheIntegralAndMakesNoNewExtremes) {
  std::vector<MapGrid> grids = globes(45);
  grids.push_back(MapGrid::lon_lat(uneven(150, 230, 31), uneven(40, 90, 17)));
  grids.push_back(MapGrid::plane(uneven(0, 100, 40), uneven(-50, 0, 9)));
  grids.push_back(MapGrid::plane(uneven(0, 100, 40)));
  for (const MapGrid& grid : grids) {
    const MapValues map = noise_on(grid);
    for (const double length : {1e-3, 3.0, 40.0, 800.0, 1e9}) {
      const MapValues result = smoothed(map, length);
      EXPECT_NEAR(integral_of(result) / integral_of(map), 1, 1e-12) << length;
      const auto [least, most] = std::minmax_element(result.values.begin(), result.values.end());
      EXPECT_TRUE(*least >= 1 && *most <= 2) << length;
      EXPECT_EQ(result.grid.wraps(), grid.wraps());
    }
    EXPECT_EQ(smoothed(map, 0).values, map.values);
  }
}

// Nothing crosses the rim, so a cosine that is level there keeps its shape.
TEST(Smoothed, ARegionalMapDoesNotWrap) {
  const MapAxis x = MapAxis::even(150, 210, 60);
  const auto wave = [](double lon, double, double) { return std::cos(3 * (lon - radians(150.0))); };
  // At 60 degrees north, a degree of longitude is half as long.
  for (const auto& [grid, wavenumber] :
       {std::pair(MapGrid::plane(x), 3), std::pair(MapGrid::lon_lat(x, MapAxis::at({60})), 6)}) {
    MapValues exact = map_of("h", "m", grid, {}, wave);
    const MapValues result = smoothed(exact, 4);
    for (double& value : exact.values) value *= std::exp(-square(wavenumber * radians(4.0)) / 2);
    EXPECT_LT(largest_difference(result.values, exact.values), 3e-4) << wavenumber;
  }
}

// A tenth of a Gaussian's weight lies more than 1.28 standard deviations to one side.
TEST(Smoothed, GapsCarryNoWeightAndFillNearTheirEdges) {
  const MapValues map = map_of(
      "h", "m", MapGrid::plane(MapAxis::even(-40, 40, 80)), {MapLevels::Kind::height, {5, 9}},
      [](double x, double, double z) { return x > 0 && z == 5 ? gap : z; });
  const MapValues result = smoothed(map, 4);
  EXPECT_NEAR(result.interpolate(-0.5, 0, 5), 5, 1e-13);
  EXPECT_NEAR(result.interpolate(4.5, 0, 5), 5, 1e-13);
  EXPECT_ERROR(result.interpolate(5.5, 0, 5), "only missing values");
  EXPECT_NEAR(result.interpolate(30, 0, 9), 9, 1e-13);
}

TEST(MapFilters, SayWhatTheyCannotTake) {
  MapValues map = noise_on(MapGrid::lon_lat(4, 2));
  const MapGrid list = MapGrid::points(std::vector<LonLat<double>>{{0, 0}});
  for (const double length : {-1.0, gap, HUGE_VAL})
    EXPECT_ERROR(smoothed(map, length), "smoothed", "0 or more");
  EXPECT_ERROR(area_mean(map, list), "list of points");
  EXPECT_ERROR(area_mean(map, MapGrid::plane(MapAxis::even(0, 1, 2))), "noise", "MapGrid::lon_lat");
  EXPECT_ERROR(smoothed(noise_on(list), 1), "noise", "cannot be smoothed");
  map.values.clear();
  EXPECT_ERROR(area_mean(map, map.grid), "0 values for 8 places");
}

}  // namespace
}  // namespace gnomon::test
