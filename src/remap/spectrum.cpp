// A Fourier sum along each latitude, and then Gauss's quadrature with Legendre's functions.
#include <cmath>
#include <complex>
#include <gnomon/core/error.hpp>
#include <gnomon/core/math.hpp>
#include <gnomon/core/unit_text.hpp>
#include <gnomon/remap/spectrum.hpp>

#include "../geometry/gauss_nodes.hpp"
#include "map_support.hpp"

namespace gnomon {
namespace {

// Past about 1900, the recurrence would start from values that underflow.
constexpr int most_latitudes = 1800;

/// The sines of Gauss's latitudes from the south, and weights that sum to 1.
struct GaussLatitudes {
  explicit GaussLatitudes(std::size_t count) : sines(count), weights(count) {
    for (std::size_t j = 0; 2 * j < count; ++j) {
      const detail::RuleNode node =
          detail::gauss_node(static_cast<int>(count), static_cast<int>(j));
      sines[count - 1 - j] = -static_cast<double>(node.position);
      sines[j] = static_cast<double>(node.position);
      weights[j] = weights[count - 1 - j] = static_cast<double>(node.weight / 2);
    }
  }

  std::vector<double> sines, weights;
};

void check_is_gaussian(const MapValues& map) {
  detail::check_has_cells(map, "given a spectrum");
  const std::vector<double>&lon = map.grid.x().centres, &lat = map.grid.y().centres;
  bool fits = map.grid.on_sphere() && lon.size() == 2 * lat.size() && lat.size() <= most_latitudes;
  if (fits) {
    const MapGrid exact = gaussian_grid(static_cast<int>(lat.size()));
    const std::vector<double>& meridians = exact.x().centres;
    // Files often hold coordinates in single precision.
    constexpr double slack = 1e-4;
    for (std::size_t i = 0; i < lon.size(); ++i) {
      fits = fits && std::abs(lat[i / 2] - exact.y().centres[i / 2]) < slack &&
             std::abs(lon[i] - lon[0] - (meridians[i] - meridians[0])) < slack;
    }
  }
  if (!fits) fail("\"", map.name, "\" has no spectrum on its grid. Remap it to a gaussian_grid.");
}

using Wave = std::complex<double>;

/// The coefficients of one zonal wavenumber, indexed (level, latitude).
std::vector<Wave> zonal_waves(const MapValues& map, std::size_t order) {
  const std::size_t length = map.grid.x().centres.size(), rows = length / 2,
                    levels = map.levels.count();
  std::vector<Wave> turns, waves(rows * levels);
  for (std::size_t i = 0; i < length; ++i) {
    const auto count = static_cast<double>(length);
    turns.push_back(
        std::polar(1 / count, -2 * math::pi * static_cast<double>(i * order % length) / count));
  }
  for (std::size_t row = 0; row < rows * levels; ++row) {
    Wave sum = 0;
    for (std::size_t i = 0; i < length; ++i) sum += map.values[row * length + i] * turns[i];
    waves[row % rows * levels + row / rows] = sum;
  }
  return waves;
}

/// Calls `visit(degree, P, dP / d latitude, order P / cos latitude)` for each degree from the order
/// up to `end`. The mean square of each P over the sphere is 1.
template <class Visit>
void for_each_legendre(std::size_t order, std::size_t end, double sine, const Visit& visit) {
  const double m = static_cast<double>(order), cosine = std::sqrt(1 - sine * sine);
  double below = 0, value = 1, link = 0;
  for (std::size_t k = 1; k <= order; ++k)
    value *= cosine * std::sqrt(1 + 0.5 / static_cast<double>(k));
  for (std::size_t degree = order; degree < end; ++degree) {
    const double n = static_cast<double>(degree),
                 next_link = std::sqrt((n + 1 - m) * (n + 1 + m) / ((2 * n + 1) * (2 * n + 3))),
                 above = (sine * value - link * below) / next_link;
    visit(degree, value, ((n + 1) * link * below - n * next_link * above) / cosine,
          m * value / cosine);
    below = std::exchange(value, above);
    link = next_link;
  }
}

/// `project(a, b, P, slope, turning)` is a row's part in a coefficient of each spectrum, from the
/// two maps' waves.
template <std::size_t Parts, class Project>
std::array<Spectrum, Parts> spectra_of(const MapValues& a, const MapValues& b,
                                       const Project& project) {
  const std::size_t count = a.grid.y().centres.size(), levels = a.levels.count();
  const GaussLatitudes gauss(count);
  Spectrum empty{a.name + "_spectrum", product_of_units(a.units, a.units), a.levels,
                 std::vector<double>(count * levels)};
  empty.levels.shares = empty.levels.ground = {};
  std::array<Spectrum, Parts> spectra;
  spectra.fill(empty);
  for (std::size_t order = 0; order < count; ++order) {
    const std::vector<Wave> first = zonal_waves(a, order),
                            second = &a == &b ? first : zonal_waves(b, order);
    std::vector<std::array<Wave, Parts>> coefficients(count * levels);
    for (std::size_t j = 0; j < count; ++j) {
      const auto add = [&](std::size_t degree, double value, double slope, double turning) {
        for (std::size_t k = 0; k < levels; ++k) {
          const std::array<Wave, Parts> terms =
              project(first[j * levels + k], second[j * levels + k], value, slope, turning);
          for (std::size_t part = 0; part < Parts; ++part)
            coefficients[degree * levels + k][part] += gauss.weights[j] * terms[part];
        }
      };
      for_each_legendre(order, count, gauss.sines[j], add);
    }
    // A real map has the same in the negative order.
    for (std::size_t n = 0; n < coefficients.size(); ++n) {
      for (std::size_t part = 0; part < Parts; ++part) {
        spectra[part].values[n % levels * count + n / levels] +=
            (order == 0 ? 1 : 2) * std::norm(coefficients[n][part]);
      }
    }
  }
  return spectra;
}

Wave times_i(Wave z) { return {-z.imag(), z.real()}; }

}  // namespace

MapGrid gaussian_grid(int latitudes) {
  if (latitudes < 1 || latitudes > most_latitudes)
    fail("A Gaussian grid has from 1 to ", most_latitudes, " latitudes, not ", latitudes, ".");
  const GaussLatitudes gauss(static_cast<std::size_t>(latitudes));
  const auto degrees = [](double sine) { return std::asin(std::min(sine, 1.0)) * 180 / math::pi; };
  // The cells' areas are the weights.
  MapAxis rows{{}, {-90}};
  double edge = -1;
  for (std::size_t j = 0; j < gauss.sines.size(); ++j) {
    rows.centres.push_back(degrees(gauss.sines[j]));
    rows.edges.push_back(degrees(edge += 2 * gauss.weights[j]));
  }
  rows.edges.back() = 90;
  return MapGrid::lon_lat(MapAxis::even(-180, 180, 2 * latitudes), rows);
}

Spectrum power_spectrum(const MapValues& map) {
  check_is_gaussian(map);
  return spectra_of<1>(map, map, [](Wave f, Wave, double value, double, double) {
    return std::array{value * f};
  })[0];
}

// By parts, the coefficients of vorticity and divergence are those of the wind against gradients.
WindSpectra kinetic_energy_spectra(const MapValues& east, const MapValues& north) {
  check_is_gaussian(east);
  check_is_gaussian(north);
  if (!(east.grid == north.grid && east.levels == north.levels && east.units == north.units))
    fail("\"", east.name, "\" and \"", north.name,
         "\" differ in their grids, levels or units. Make them alike.");
  std::array<Spectrum, 2> parts =
      spectra_of<2>(east, north, [](Wave u, Wave v, double, double slope, double turning) {
        return std::array{turning * times_i(v) + slope * u, turning * times_i(u) - slope * v};
      });
  parts[0].name = "rotational_kinetic_energy";
  parts[1].name = "divergent_kinetic_energy";
  for (Spectrum& part : parts) {
    for (std::size_t k = 0; k < part.values.size(); ++k) {
      const auto n = static_cast<double>(k % part.degree_count());
      part.values[k] /= std::max(2 * n * (n + 1), 1.0);
    }
  }
  return {std::move(parts[0]), std::move(parts[1])};
}

}  // namespace gnomon
