// A case's column physics, which acts once in each step, after the dynamics.
#pragma once

#include <gnomon/physics/atmosphere.hpp>

#include "flow.hpp"

namespace gnomon::atmosphere {

/// A scheme that a case may leave out.
template <class Scheme>
struct Optional {
  std::optional<Scheme> scheme;

  template <class... Arguments>
  explicit Optional(bool is_wanted, const Arguments&... arguments) {
    if (is_wanted) scheme.emplace(Scheme{arguments...});
  }

  template <class Space>
  void add_sources(const ColumnSources<Space>& sources, const AirColumns<Space>& air) const {
    if (scheme) scheme->add_sources(sources, air);
  }
};

template <class Space>
class Physics {
 public:
  using Real = typename Space::Real;

  Physics(const TestCase& test, const State<Space>& y, const Flow<Space>& flow)
      : m_air(air_of(test, std::get<0>(y), flow)),
        m_sources(m_air.space()),
        m_schemes(schemes_of(test, m_air.space())),
        m_inflow(m_sources.inflow.space()) {}

  /// Collective: what has come in from outside, over all steps so far.
  Amounts<double> inflow() const { return m_inflow.value(); }

  void step(const State<Space>& y, const Flow<Space>& flow, double time, double dt) {
    const auto& [rho, rho_e, u, w, tracers] = y;
    flow.update(y);
    const auto& wind = flow.wind(y);
    if (flow.is_moist) {
      assign(tie(m_air.water(), m_air.rain), tracers[all_water] / rho, tracers[rain] / rho);
    } else {
      assign(tie(m_air.temperature(), m_air.pressure()),
             flow.pressure() / (flow.constants.dry_gas * rho), flow.pressure());
    }
    assign(m_air.specific, amounts((rho_e + flow.pressure()) / rho, m_air.water(), member<0>(wind),
                                   member<1>(wind)));
    m_air.time = time;
    m_air.dt = dt;
    m_sources.clear();
    add_sources(m_sources, m_air, m_schemes);

    const auto rate = [&](int k) { return dt * m_sources.rates.component(k); };
    const auto gained = rate(amount::water);
    if (flow.is_moist)
      assign(tie(tracers[all_water], tracers[rain]), tracers[all_water] + gained,
             tracers[rain] + dt * m_sources.rain_rate);
    assign(tie(rho, rho_e, u), rho + gained, rho_e + rate(amount::energy),
           u + (as_vector<basis::UV>(rate(amount::east), rate(amount::north)) - gained * wind) /
                   (rho + gained));
    m_inflow.add(dt, m_sources.inflow);
  }

 private:
  using Schemes =
      std::tuple<Optional<HeldSuarezForcing>, Optional<MoninObukhov<Space>>,
                 Optional<EddyDiffusivityMassFlux<Space>>, Optional<BoundaryLayerDiffusion<Space>>,
                 Optional<KesslerRain<Space>>, Optional<InstantRemoval>, Optional<Insolation>,
                 Optional<GreyRadiation<Space>>>;
  template <std::size_t K>
  using Part = std::tuple_element_t<K, Schemes>;

  static Schemes schemes_of(const TestCase& test, const Space& space) {
    const bool moist = test.is_moist();
    const MoistSchemes& wanted = test.schemes;
    constexpr Date equinox = {2000, 3, 20};
    return {
        Part<0>(test.forcing == Forcing::held_suarez),
        Part<1>(moist, space),
        Part<2>(moist && wanted.mass_flux, space),
        Part<3>(moist, space, wanted.implicit_mixing ? Stepping::implicitly : Stepping::explicitly),
        Part<4>(moist && wanted.kessler, space),
        Part<5>(moist && !wanted.kessler),
        Part<6>(moist, equinox),
        Part<7>(moist, space)};
  }

  static AirColumns<Space> air_of(const TestCase& test, const Scalars<Space>& rho,
                                  const Flow<Space>& flow) {
    const Space& space = rho.space();
    const auto place = make_field(
        space.horizontal(),
        [&](const auto& p) {
          const Place here = place_of(with_height(p, 0.0));
          return is_column<Space> ? LonLat<double>{0, test.latitude}
                                  : LonLat<double>{here.x, here.y};
        },
        "place");
    return {test.constants,
            rho,
            flow.is_moist ? flow.moist_air() : zeros<Field<AirState<Real>, Space>>(space, "air"),
            zeros<Field<Amounts<Real>, Space>>(space, "specific"),
            zeros<Scalars<Space>>(space, "rain"),
            scalars_from(space.horizontal(), test.surface_temperature, "surface temperature"),
            place};
  }

  AirColumns<Space> m_air;
  ColumnSources<Space> m_sources;
  Schemes m_schemes;
  RunningSum<Amounts<Real>, typename Space::Horizontal> m_inflow;
};

}  // namespace gnomon::atmosphere
