// Spherical spectra and zonal means of maps.
#include <gnomon/remap/map_filters.hpp>
#include <gnomon/remap/spectrum.hpp>
#include <numeric>

#include "support/maps.hpp"

namespace gnomon::test {
namespace {

using std::cos, std::sin, std::pow;

void expect_only(const Spectrum& spectrum, const std::map<std::size_t, double>& peaks) {
  for (std::size_t n = 0; n < spectrum.values.size(); ++n) {
    const double exact = peaks.count(n) > 0 ? peaks.at(n) : 0;
    EXPECT_NEAR(spectrum.values[n], exact, 1e-13 * exact + 1e-26) << spectrum.name << ' ' << n;
  }
}

// Over the sphere, cos^8 sin^2 has the mean 128 / 3465.
constexpr double mean_square = 64.0 / 3465;

// The harmonic cos^4(lat) sin(lat) cos(4 lon), of degree 5, and its gradient.
double harmonic(double lon, double lat, double) {
  return pow(cos(lat), 4) * sin(lat) * cos(4 * lon);
}
double eastward(double lon, double lat) { return -4 * pow(cos(lat), 3) * sin(lat) * sin(4 * lon); }
double northward(double lon, double lat) {
  return pow(cos(lat), 3) * (1 - 5 * pow(sin(lat), 2)) * cos(4 * lon);
}

TEST(Spectrum, ThatOfAHarmonicIsAtItsDegree) {
  for (const int latitudes : {6, 7, 64}) {
    const MapValues map =
        map_of("f", "K", gaussian_grid(latitudes), {MapLevels::Kind::height, {1, 2}},
               [](double lon, double lat, double z) { return 3 + z * harmonic(lon + 1, lat, 0); });
    const Spectrum spectrum = power_spectrum(map);
    const auto next = static_cast<std::size_t>(latitudes);
    expect_only(spectrum, {{0, 9}, {5, mean_square}, {next, 9}, {next + 5, 4 * mean_square}});
    EXPECT_EQ(spectrum.units, "K2");
  }
}

TEST(Spectrum, AWindDividesIntoItsRotationalAndDivergentParts) {
  const MapGrid grid = gaussian_grid(8);
  // The harmonic is the stream function, and twice the potential. A rotation about a tilted axis is
  // added.
  const MapValues east = map_of("u", "m s-1", grid, {}, [](double lon, double lat, double) {
    return -northward(lon, lat) + eastward(lon, lat) / 2 + sin(lat) * cos(lon);
  });
  const MapValues north = map_of("v", "m s-1", grid, {}, [](double lon, double lat, double) {
    return eastward(lon, lat) + northward(lon, lat) / 2 - sin(lon);
  });
  const auto [rotational, divergent] = kinetic_energy_spectra(east, north);
  expect_only(rotational, {{1, 1.0 / 3}, {5, 15 * mean_square}});
  expect_only(divergent, {{5, 15 * mean_square / 4}});
}

TEST(Spectrum, ItSumsToTheKineticEnergy) {
  const MapGrid grid = gaussian_grid(48);
  // The horizontal part of a smooth vector in space.
  const auto component = [&](bool is_north) {
    return map_of("u", "", grid, {}, [=](double lon, double lat, double) {
      const double x = cos(lat) * cos(lon), y = cos(lat) * sin(lon), z = sin(lat);
      const double a = sin(5 * y + z), b = std::exp(x * z), c = cos(7 * x - 1);
      return is_north ? c * cos(lat) - (a * cos(lon) + b * sin(lon)) * z
                      : b * cos(lon) - a * sin(lon);
    });
  };
  const MapValues east = component(false), north = component(true);
  double energy = 0;
  for (std::size_t k = 0; k < grid.size(); ++k)
    energy += grid.area(k) / (8 * math::pi) * (pow(east.values[k], 2) + pow(north.values[k], 2));
  const auto [rotational, divergent] = kinetic_energy_spectra(east, north);
  const auto total = [](const Spectrum& part) {
    return std::accumulate(part.values.begin(), part.values.end(), 0.0);
  };
  EXPECT_NEAR(total(rotational) + total(divergent), energy, 1e-13);
}

TEST(Spectrum, ItNeedsAGaussianGridAndEveryValueOfALevel) {
  EXPECT_ERROR(power_spectrum(map_of("f", "", MapGrid::lon_lat(16, 8), {}, harmonic)),
               "gaussian_grid");
  EXPECT_ERROR(gaussian_grid(0), "from 1 to");
  MapValues map = map_of("f", "", gaussian_grid(6), {MapLevels::Kind::height, {1, 2}}, harmonic);
  map.values[3] = std::nan("");
  const Spectrum spectrum = power_spectrum(map);
  EXPECT_TRUE(std::isnan(spectrum.values[5]));
  EXPECT_NEAR(spectrum.values[11], mean_square, 1e-15);
}

TEST(ZonalMean, WeighsCellsByTheirWidthsAndLeavesOutGaps) {
  const MapGrid grid = MapGrid::plane({{0.5, 2.5}, {0, 1, 4}}, MapAxis::even(0, 3, 3));
  const double gap = std::nan("");
  const MapValues mean = zonal_mean({"f", "K", grid, {}, {4, 8, gap, 5, gap, gap}});
  EXPECT_TRUE(mean.grid.x().is_reduced);
  ASSERT_EQ(mean.values.size(), 3U);
  EXPECT_EQ(mean.values[0], 7);
  EXPECT_EQ(mean.values[1], 5);
  EXPECT_TRUE(std::isnan(mean.values[2]));
}

}  // namespace
}  // namespace gnomon::test
