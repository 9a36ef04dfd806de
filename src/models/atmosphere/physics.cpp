// The column physics in the precision MODEL_REAL, with the schemes that know no ice.
#include "physics.hpp"

#include <gnomon/physics/boundary_layer.hpp>
#include <gnomon/physics/cloud_cover.hpp>
#include <gnomon/physics/grey_radiation.hpp>
#include <gnomon/physics/held_suarez.hpp>
#include <gnomon/physics/mass_flux.hpp>
#include <gnomon/physics/precipitation.hpp>
#include <gnomon/physics/sunlight.hpp>
#include <gnomon/physics/surface_layer.hpp>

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
  const auto on_the_ground = [&](Position p) {
    p.z = setup.ground ? setup.ground(p) : 0;
    return setup.surface_temperature(p);
  };
  // Only a state that carries snow writes to it.
  const auto none = zeros<Scalars<T>>(space, "snow");
  const bool has_ice = setup.phases != Phases::warm;
  return {setup.constants().air,
          rho,
          flow.is_moist ? flow.moist_air() : zeros<Field<AirState<T>, Columns<T>>>(space, "air"),
          zeros<Field<Amounts<T>, Columns<T>>>(space, "specific"),
          zeros<Scalars<T>>(space, "rain"),
          scalars_from(space.horizontal(), on_the_ground, "surface temperature"),
          place,
          0,
          0,
          has_ice,
          has_ice ? flow.frozen_cloud() : none,
          none};
}

}  // namespace

template <class T>
ColumnScheme::Running<T> start_scheme(const SchemeChoice& choice, const Columns<T>& space,
                                      Carried& carried) {
  const Constants& c = choice.constants;
  switch (choice.which) {
    case OurScheme::held_suarez:
      return ColumnScheme::ready<T>(HeldSuarezForcing{c.held_suarez, c.reference_pressure});
    case OurScheme::monin_obukhov:
      return ColumnScheme::ready<T>(MoninObukhov(space, c.monin_obukhov));
    case OurScheme::mass_flux:
      return ColumnScheme::ready<T>(
          EddyDiffusivityMassFlux(space, c.mass_flux, c.monin_obukhov.von_karman));
    case OurScheme::implicit_mixing:
      return ColumnScheme::ready<T>(
          BoundaryLayerDiffusion(space, Stepping::implicitly, c.boundary_layer));
    case OurScheme::explicit_mixing:
      return ColumnScheme::ready<T>(
          BoundaryLayerDiffusion(space, Stepping::explicitly, c.boundary_layer));
    case OurScheme::kessler_rain: return ColumnScheme::ready<T>(KesslerRain(space, c.kessler_rain));
    case OurScheme::instant_removal: return ColumnScheme::ready<T>(InstantRemoval{});
    case OurScheme::insolation:
      return ColumnScheme::ready<T>(Insolation{c.start, c.insolation, choice.fixed_zenith});
    case OurScheme::grey_radiation:
      return ColumnScheme::ready<T>(GreyRadiation(space, c.grey_radiation));
    default: return start_cloud_scheme(choice, space, carried);
  }
}

template <class T>
Physics<T>::Physics(const Setup& setup, const State<T>& y, const Flow<T>& flow, Model& model)
    : m_air(air_of(setup, y.rho, flow)),
      m_sources(m_air.space()),
      m_inflow(m_sources.inflow.space()) {
  Carried& carried = model.carried();
  for (const ColumnScheme& scheme : setup.schemes)
    m_schemes.push_back(scheme.start(m_air.space(), carried));
  carried.add("inflow from schemes", m_inflow);
  if (!touches_the_ground(setup)) return;
  m_fluxes.emplace(m_air.space().horizontal(), carried).offer_to(model, setup.is_moist);
  if (setup.slab_depth > 0) add_slab(setup, model);
  if (!has_scheme(setup, "moist_plume") && !has_scheme(setup, "rrtmgp")) return;
  const Scalars<T>& cover =
      m_cloud_cover.emplace(zeros<Scalars<T>>(m_air.space(), "cloud cover in the last step"));
  carried.add(cover);
  add_standard(model, "cloud_fraction", "cloud_area_fraction_in_atmosphere_layer", "1", cover)
      .is_of_last_step = true;
}

template <class T>
void Physics<T>::add_slab(const Setup& setup, Model& model) {
  m_slab.emplace(m_air.surface_temperature, setup.slab_depth, setup.constants().slab_ocean)
      .carry(model.carried());
  model.carried().add("inflow to the sea", m_sea_inflow.emplace(m_air.space().horizontal()));
  add_standard(model, "surface_temperature", "surface_temperature", "K", m_air.surface_temperature);
}

template <class T>
void Physics<T>::add_budgets(Budgets& budgets) const {
  if (m_slab)
    budgets.add(
        "sea heat", [this] { return m_slab->heat(); }, [this] { return m_sea_inflow->value(); });
}

template <class T>
Physics<T>::~Physics() = default;

template <class T>
void Physics<T>::step(const State<T>& y, const Flow<T>& flow, double time, double dt) {
  const ProfilingRegion region("physics");
  const Winds<T> wind = flow.wind(y);
  if (flow.is_moist) {
    assign(tie(m_air.water(), m_air.rain), y.tracers[all_water] / y.rho, y.tracers[rain] / y.rho);
    if (flow.phases == Phases::prognostic) assign(m_air.snow, y.tracers[snow] / y.rho);
  } else {
    assign(tie(m_air.temperature(), m_air.pressure()), flow.dry_temperature(y), flow.pressure());
  }
  assign(m_air.specific, amounts((y.rho_e + flow.pressure()) / y.rho, m_air.water(),
                                 member<0>(wind), member<1>(wind)));
  m_air.time = time;
  m_air.dt = dt;
  m_sources.clear();
  for (const ColumnScheme::Running<T>& scheme : m_schemes) scheme(m_sources, m_air);

  if (m_cloud_cover) assign(*m_cloud_cover, member<0>(whole_cloud(m_sources, m_air)));
  if (flow.phases == Phases::prognostic) {
    // The schemes' rates are from the air that they saw, whose condensate may have been cut to fit.
    const auto& rates = m_sources.condensate_rates();
    assign(tie(y.tracers[snow], y.tracers[cloud_water], y.tracers[cloud_ice]),
           y.tracers[snow] + dt * member<0>(rates),
           y.rho * m_air.cloud_water() + dt * member<1>(rates),
           y.rho * m_air.cloud_ice + dt * member<2>(rates));
  }
  const auto change = [&](int k) { return dt * m_sources.rates.component(k); };
  const auto gained = change(amount::water);
  if (flow.is_moist)
    assign(tie(y.tracers[all_water], y.tracers[rain]), y.tracers[all_water] + gained,
           y.tracers[rain] + dt * m_sources.rain_rate);
  const auto momentum = as_vector<basis::UV>(change(amount::east), change(amount::north));
  assign(tie(y.rho, y.rho_e, y.u), y.rho + gained, y.rho_e + change(amount::energy),
         y.u + (momentum - gained * wind) / (y.rho + gained));
  m_inflow.add(dt, m_sources.inflow);
  if (m_fluxes) m_fluxes->take(m_sources, m_air);
  if (!m_slab) return;
  m_slab->add_sources(m_sources, m_air);
  m_sea_inflow->add(dt, m_sources.ground_heating);
}

template <class T>
Amounts<double> Physics<T>::inflow() const {
  return m_inflow.value();
}

template <class T>
void Physics<T>::forget_fluxes() const {
  if (m_fluxes) m_fluxes->forget();
}

template class Physics<MODEL_REAL>;
template ColumnScheme::Running<MODEL_REAL> start_scheme(const SchemeChoice&,
                                                        const Columns<MODEL_REAL>&, Carried&);

}  // namespace atmosphere
}  // namespace gnomon
