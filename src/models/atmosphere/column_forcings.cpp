#include "column_forcings.hpp"

#include "forms.hpp"

namespace gnomon::atmosphere {

struct GivenFlux {
  template <class T>
  GNOMON_INLINE Amounts<T> operator()(const Amounts<T>& specific, T density, T energy,
                                      T evaporation, T friction) const {
    const T east = specific[amount::east], north = specific[amount::north];
    const T drag = density * friction * friction / math::max(math::hypot(east, north), T(0.1));
    return {{energy, evaporation, -drag * east, -drag * north}};
  }
};

/// Going up: the liquid's path so far, and the top and the density of the last moist cell.
struct MeasureMoistLayer {
  template <class T>
  GNOMON_INLINE Array<T, 3> operator()(const Array<T, 3>& below, const Array<T, 3>& cell) const {
    return {{below[0] + cell[0], math::max(below[1], cell[1]), cell[1] > 0 ? cell[2] : below[2]}};
  }
};

struct DescribeMoistLayer {
  template <class T>
  GNOMON_INLINE Array<T, 3> operator()(T density, T water, T vapour, T z, T thickness) const {
    return {{density * thickness * math::max(water - vapour, 0),
             water > T(8e-3) ? z + thickness / 2 : T(0), density}};
  }
};

// Stevens and others (2005), Mon. Weather Rev. 133, 1443, their equation 3.
struct StratocumulusFlux {
  template <class T>
  GNOMON_INLINE T operator()(T path_below, const Array<T, 3>& whole, T z,
                             T cp_times_divergence) const {
    const T above = math::max(z - whole[1], 0);
    return 70 * math::exp(-85 * (whole[0] - path_below)) + 22 * math::exp(-85 * path_below) +
           whole[2] * cp_times_divergence * math::cbrt(above) * (above / 4 + whole[1]);
  }
};

namespace {

struct GivenSurfaceFluxes {
  double sensible, evaporation, friction_velocity;

  template <class Space>
  void add_sources(const ColumnSources<Space>& sources, const AirColumns<Space>& air) const {
    const Thermodynamics<>& c = air.constants;
    const auto of_vapour = c.latent_heat + (c.vapour_cv + c.vapour_gas) *
                                               (air.surface_temperature - c.triple_temperature);
    assign(sources.surface_flux,
           pointwise(GivenFlux{}, lowest(air.specific), lowest(air.density),
                     sensible + evaporation * of_vapour, evaporation, friction_velocity));
  }
};

struct GivenSurfaceTemperature {
  std::function<double(double)> temperature;

  template <class Space>
  void add_sources(const ColumnSources<Space>&, const AirColumns<Space>& air) const {
    assign(air.surface_temperature, temperature(air.time + air.dt / 2));
  }
};

template <class Space>
struct StratocumulusRadiation {
  StratocumulusRadiation(const Space& space, double of_wind)
      : divergence(of_wind),
        layer(space.faces(), "moist layer"),
        net(space.faces(), "net radiation") {}

  double divergence;
  Field<Array<typename Space::Real, 3>, Space> layer;
  Field<typename Space::Real, Space> net;

  void add_sources(const ColumnSources<Space>& sources, const AirColumns<Space>& air) const {
    column_scan(layer, MeasureMoistLayer{}, 0,
                pointwise(DescribeMoistLayer{}, air.density, air.water(), air.vapour(),
                          height(air.space()), thickness(air.space())));
    assign(net, pointwise(StratocumulusFlux{}, layer.component(0), top_level(layer),
                          height(net.space()), air.constants.dry_cp() * divergence));
    sources.add_from_outside(amounts(-net_outflow(net)));
  }
};

template <class Space>
LargeScaleForcing<Space> start_forcing(const Space& space,
                                       const std::function<LargeScaleRates<double>(double)>& rates,
                                       double reference_pressure) {
  return {make_field(
              space, [&](const XYZPoint<double>& p) { return rates(p.z); }, "large-scale rates"),
          reference_pressure};
}

}  // namespace

ColumnScheme large_scale_forcing(const std::function<LargeScaleRates<double>(double)>& rates,
                                 double reference_pressure) {
  return {"large_scale_forcing",
          [=](const auto& space) { return start_forcing(space, rates, reference_pressure); }};
}

ColumnScheme given_surface_fluxes(double sensible, double evaporation, double friction_velocity) {
  return {"given_surface_fluxes", GivenSurfaceFluxes{sensible, evaporation, friction_velocity}};
}

ColumnScheme given_surface_temperature(const std::function<double(double)>& temperature) {
  return {"given_surface_temperature", GivenSurfaceTemperature{temperature}};
}

ColumnScheme stratocumulus_radiation(double divergence) {
  return {"stratocumulus_radiation",
          [=](const auto& space) { return StratocumulusRadiation(space, divergence); }};
}

}  // namespace gnomon::atmosphere
