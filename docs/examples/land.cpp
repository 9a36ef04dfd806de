// Richards's equation for the soil of a continent, under rain from a file. The soil's conductivity
// is then calibrated by the gradient of a whole run.
#include <cstdio>
#include <gnomon/gnomon.hpp>
#include <gnomon/netcdf/map_series.hpp>
#include <gnomon/netcdf/netcdf.hpp>
#include <iostream>

using namespace gnomon;

namespace {

constexpr double depth = 0.5, hour = 3600;
constexpr int cells = 10;

// The parameters of van Genuchten's curves. Lengths are in metres.
struct Loam {
  double porosity = 0.43, residual_water = 0.078, specific_storage = 1e-3;
  double alpha = 3.6, n = 1.56, m = 1 - 1 / n;
};

struct PressureHead : Loam {
  template <class T>
  GNOMON_INLINE T operator()(const T& water) const {
    if (water >= porosity) return (water - porosity) / specific_storage;
    const T saturation = (water - residual_water) / (porosity - residual_water);
    return -math::pow(math::pow(saturation, -1 / m) - 1, 1 / n) / alpha;
  }
};

struct RelativeConductivity : Loam {
  template <class T>
  GNOMON_INLINE T operator()(const T& water) const {
    if (water >= porosity) return 1;
    const T saturation = (water - residual_water) / (porosity - residual_water);
    return math::sqrt(saturation) *
           math::square(1 - math::pow(1 - math::pow(saturation, 1 / m), m));
  }
};

// A storm that peaks after 6 hours, and is heaviest at the equator.
MapFrame storm(std::size_t record) {
  MapValues rain{"rain", "mm/h", MapGrid::lon_lat(8, 6), {}, {}};
  for (std::size_t place = 0; place < rain.grid.size(); ++place)
    rain.values.push_back(record == 1 ? 30 * math::cos_degrees(rain.grid.point(place).y) : 0);
  return {6 * hour * static_cast<double>(record), {rain}};
}

}  // namespace

int main() {  // NOLINT(bugprone-exception-escape)
  const Runtime runtime;
  runtime.comm().on_root([] { write_netcdf("rain.nc", 3, storm); });

  const SpectralSpace<double, 1> globe(CubedSphere(6.37122e6, 2), Quadrature::gauss(1),
                                       runtime.comm());
  const auto is_land = make_field(globe, [](auto p) { return p.lon > 0 && p.lat > 0 ? 1.0 : 0.0; });
  const ExtrudedSpace soil(globe, Levels(-depth, 0, cells), column_mask(is_land));
  const auto rain = make_field(soil.horizontal(), 0, "rain");
  FieldSeries rainfall(rain, MapSeries("rain.nc", "rain", Date{2000, 1, 1}, {"m/s"}));

  using Number = Dual<double>;
  const auto water = make_field(soil, Number(0), "water");
  using State = decltype(water);
  Number k_sat = 0;

  const auto richards = [&](const auto& s) {
    const auto head = pointwise(PressureHead{}, s);
    const auto k = k_sat * pointwise(RelativeConductivity{}, s);
    const auto intake = min(rain, k_sat * (1 - head / (depth / cells / 2)));
    return -div_f2c(-interp_c2f(k) * grad_c2f(head + height(soil)), bottom(SetValue(0)),
                    top(SetValue(-intake)));
  };

  const Field<Tridiagonal<Number>, State::space_type> matrix(soil, "matrix");
  Equations<State> equations;
  equations.implicit_tendency = [&](const auto& rate, const auto& y, double time) {
    rainfall.update(time);
    assign(rate, richards(y));
  };
  equations.solve = [&](const auto& x, const auto& rhs, const auto& y, double step) {
    assign(matrix, identity - step * column_jacobian(richards, y));
    solve(x, matrix, rhs);
  };
  equations.newton.tolerance = 1e-9;
  const TimeStepper stepper(Scheme::ars111, equations, water);

  const auto run = [&](double log_k) {
    k_sat = math::exp(Number(log_k, 1));
    assign(water, 0.25);
    stepper.advance(water, 0, 6 * hour, hour / 2);
  };

  // The observations are those of a run with the true conductivity.
  const double truth = 2.9e-6;
  run(std::log(truth));
  const auto observed = copy(water.component(0));
  std::cout << "wettest: " << max(observed) << '\n';

  double log_k = std::log(1e-6), change = 1;
  for (int round = 0; round < 10 && std::abs(change) > 1e-4; ++round) {
    run(log_k);
    const auto misfit = water.component(0) - observed;
    const auto slope = water.component(1);
    change = -sum(misfit * slope) / sum(slope * slope);
    log_k += change;
    std::cout << "conductivity: " << std::exp(log_k) << " m/s\n";
  }

  runtime.comm().on_root([] { std::remove("rain.nc"); });
  return std::abs(std::exp(log_k) / truth - 1) < 1e-6 ? 0 : 1;
}
