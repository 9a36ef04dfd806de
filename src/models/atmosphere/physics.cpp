// The column physics in the precision MODEL_REAL, with all of our own schemes.
#include "physics.hpp"

#include <gnomon/physics/atmosphere.hpp>

#include "schemes.hpp"

namespace gnomon {

template struct ColumnSources<atmosphere::Columns<MODEL_REAL>>;

namespace atmosphere {
namespace {

template <class T>
AirColumns<Columns<T>> air_of(const Setup& setup, const Scalars<T>& rho, const Flow<T>& flow) {
  const Columns<T>& space = rho.space();
  const auto place = make_field(
      space.horizontal(),
      [&](const XYPoint<double>& p) {
        return setup.domain == Domain::sphere ? LonLat<double>{p.x, p.y}
                                              : LonLat<double>{0, setup.latitude};
      },
      "place");
  return {setup.constants().air,
          rho,
          flow.is_moist ? flow.moist_air() : zeros<Field<AirState<T>, Columns<T>>>(space, "air"),
          zeros<Field<Amounts<T>, Columns<T>>>(space, "specific"),
          zeros<Scalars<T>>(space, "rain"),
          scalars_from(space.horizontal(), setup.surface_temperature, "surface temperature"),
          place};
}

template <class T, class Scheme>
ColumnScheme::Running<T> running(const Scheme& scheme) {
  return [scheme](const auto& sources, const auto& air) { scheme.add_sources(sources, air); };
}

}  // namespace

template <class T>
ColumnScheme::Running<T> start_scheme(OurScheme which, const Constants& c,
                                      const Columns<T>& space) {
  switch (which) {
    case OurScheme::held_suarez:
      return running<T>(HeldSuarezForcing{c.held_suarez, c.reference_pressure});
    case OurScheme::monin_obukhov: return running<T>(MoninObukhov(space, c.monin_obukhov));
    case OurScheme::mass_flux:
      return running<T>(EddyDiffusivityMassFlux(space, c.mass_flux, c.monin_obukhov.von_karman));
    case OurScheme::implicit_mixing:
      return running<T>(BoundaryLayerDiffusion(space, Stepping::implicitly, c.boundary_layer));
    case OurScheme::explicit_mixing:
      return running<T>(BoundaryLayerDiffusion(space, Stepping::explicitly, c.boundary_layer));
    case OurScheme::kessler_rain: return running<T>(KesslerRain(space, c.kessler_rain));
    case OurScheme::instant_removal: return running<T>(InstantRemoval{});
    case OurScheme::insolation: return running<T>(Insolation{c.start, c.insolation});
    default: return running<T>(GreyRadiation(space, c.grey_radiation));
  }
}

template <class T>
Physics<T>::Physics(const Setup& setup, const State<T>& y, const Flow<T>& flow, Carried& carried)
    : m_air(air_of(setup, y.rho, flow)),
      m_sources(m_air.space()),
      m_inflow(m_sources.inflow.space()) {
  for (const ColumnScheme& scheme : setup.schemes)
    m_schemes.push_back(scheme.start(m_air.space(), carried));
  carried.add("inflow from schemes", m_inflow);
}

template <class T>
Physics<T>::~Physics() = default;

template <class T>
void Physics<T>::step(const State<T>& y, const Flow<T>& flow, double time, double dt) {
  const Winds<T> wind = flow.wind(y);
  if (flow.is_moist) {
    assign(tie(m_air.water(), m_air.rain), y.tracers[all_water] / y.rho, y.tracers[rain] / y.rho);
  } else {
    assign(tie(m_air.temperature(), m_air.pressure()),
           flow.pressure() / (flow.constants.dry_gas * y.rho), flow.pressure());
  }
  assign(m_air.specific, amounts((y.rho_e + flow.pressure()) / y.rho, m_air.water(),
                                 member<0>(wind), member<1>(wind)));
  m_air.time = time;
  m_air.dt = dt;
  m_sources.clear();
  for (const ColumnScheme::Running<T>& scheme : m_schemes) scheme(m_sources, m_air);

  const auto change = [&](int k) { return dt * m_sources.rates.component(k); };
  const auto gained = change(amount::water);
  if (flow.is_moist)
    assign(tie(y.tracers[all_water], y.tracers[rain]), y.tracers[all_water] + gained,
           y.tracers[rain] + dt * m_sources.rain_rate);
  const auto momentum = as_vector<basis::UV>(change(amount::east), change(amount::north));
  assign(tie(y.rho, y.rho_e, y.u), y.rho + gained, y.rho_e + change(amount::energy),
         y.u + (momentum - gained * wind) / (y.rho + gained));
  m_inflow.add(dt, m_sources.inflow);
}

template <class T>
Amounts<double> Physics<T>::inflow() const {
  return m_inflow.value();
}

template class Physics<MODEL_REAL>;
template ColumnScheme::Running<MODEL_REAL> start_scheme(OurScheme, const Constants&,
                                                        const Columns<MODEL_REAL>&);

}  // namespace atmosphere
}  // namespace gnomon
