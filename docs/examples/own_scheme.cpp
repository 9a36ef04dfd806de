// A column scheme of one's own, in a tuple with one of the library's.
#include <gnomon/gnomon.hpp>
#include <gnomon/physics/atmosphere.hpp>
#include <iostream>

using namespace gnomon;

struct CanopyRates {
  template <class T>
  GNOMON_INLINE Amounts<T> operator()(T density, const UVVector<T>& wind, T z, T top,
                                      T drag) const {
    const T braking = z < top ? -density * drag * norm(wind) : T(0);
    return {{T(0), T(0), braking * wind[0], braking * wind[1]}};
  }
};

struct CanopyDrag {
  double top;

  template <class Space>
  void add_sources(const ColumnSources<Space>& sources, const AirColumns<Space>& air) const {
    const auto z = height(air.space()) - air.ground();
    sources.add_from_outside(pointwise(CanopyRates{}, air.density, air.wind(), z, top, 0.01));
  }
};

int main() {  // NOLINT(bugprone-exception-escape)
  const Runtime runtime;
  const auto column = column_space<float>(Levels(0, 100, 10));
  const auto& ground = column.horizontal();
  AirColumns<ColumnSpace<float>> air{
      Thermodynamics<>{},
      make_field(column, 1.2),                             // density
      make_field(column, AirState<float>{290, 1e5, 0}),    // temperature, pressure, vapour
      make_field(column, Amounts<float>{{1e5, 0, 5, 0}}),  // enthalpy, water, wind
      make_field(column, 0),                               // rain
      make_field(ground, 290),                             // surface temperature
      make_field(ground, LonLat<float>{10, 50})};
  air.dt = 60;

  const std::tuple schemes(CanopyDrag{20}, Insolation{{2025, 6, 21, 12}});
  const ColumnSources sources(column);
  add_sources(sources, air, schemes);

  const double stress = -mean(sources.inflow.component(amount::east));
  std::cout << "stress: " << stress << " Pa, sunlight: " << mean(sources.sunlight) << " W/m^2\n";
  return std::abs(stress / (1.2 * 0.01 * 25 * 20) - 1) < 1e-6 ? 0 : 1;
}
