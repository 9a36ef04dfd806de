// The dynamical core in the precision MODEL_REAL.
#include "dynamics.hpp"

namespace gnomon::atmosphere {
namespace {

template <class T, class Mesh>
std::unique_ptr<HorizontalTerms<T>> horizontal_terms_on(const Setup& setup, const Grid<T>& grid) {
  const auto make = setup.options.poly_nodes == 4 ? make_horizontal_terms<T, 4, Mesh>
                                                  : make_horizontal_terms<T, dynamic, Mesh>;
  return make(setup, grid, background_enthalpy(setup, grid));
}

}  // namespace

template <class T>
Dynamics<T>::Dynamics(const Setup& setup, const Grid<T>& grid, const Y& y)
    : m_flow(setup, grid),
      m_implicit(setup, grid.space),
      m_viscosity(setup.viscosity),
      m_newton_iterations(setup.newton_iterations),
      m_coriolis(grid.coriolis) {
  if (setup.domain == Domain::column) {
    m_geostrophic_wind = make_field(
        grid.space,
        [&](const XYZPoint<double>& p) {
          const Air air = setup.background(position_of(p));
          return UVVector<double>{{air.u, air.v}};
        },
        "geostrophic wind");
  } else {
    m_horizontal = setup.domain == Domain::slice ? horizontal_terms_on<T, Interval>(setup, grid)
                                                 : horizontal_terms_on<T, AnySurface>(setup, grid);
  }
  const std::size_t passive = first_passive_tracer(setup);
  for (std::size_t k = 0; k < y.tracers.size(); ++k) {
    if (k >= passive && !setup.tracers[k - passive].is_never_negative) continue;
    if (m_never_negative.empty() ||
        m_never_negative.back().first + m_never_negative.back().second < k)
      m_never_negative.emplace_back(k, 0);
    ++m_never_negative.back().second;
  }
  if (!y.tracers.empty() || setup.wind_factor) m_transport.emplace(y, passive);
  if (setup.is_moist) m_latent_rate.emplace(grid.space, "latent rate");
  make_continuous(y);
  if (setup.wind_factor) {
    m_stepper.emplace(Scheme::ssp33, transport_equations(y, setup.wind_factor), y);
  } else {
    m_stepper.emplace(Scheme::ars343, equations(), y);
  }
}

template <class T>
Dynamics<T>::~Dynamics() = default;

template <class T>
void Dynamics<T>::step(const Y& y, double time, double dt) {
  if (m_transport) m_transport->note_ranges(y);
  m_stepper->step(y, time, dt);
  if (m_transport) m_transport->restore_ranges(y);
}

template <class T>
void Dynamics<T>::make_continuous(const Y& y) const {
  if (m_horizontal) m_horizontal->dss(y);
  m_flow.follow_ground(y);
}

template <class T>
void Dynamics<T>::fill_holes(const Y& y) const {
  for (const auto& [first, count] : m_never_negative) borrow_mass(y.tracers.slice(first, count), 1);
}

template <class T>
const Flow<T>& Dynamics<T>::flow_of(const Y& y) const {
  m_flow.update(y);
  return m_flow;
}

template <class T>
Equations<State<T>> Dynamics<T>::equations() {
  Equations<Y> all;
  all.tendency = [this](const Y& rate, const Y& y, double) {
    explicit_tendency(rate, y);
    carry_along(rate.tracers, y.tracers, y);
  };
  all.newton_step = [this](const Y& x, const Y& y, const Y* rate, double step) {
    newton_step(x, y, rate, step);
  };
  all.dss = [this](const Y& y, double) { make_continuous(y); };
  if (m_transport && m_horizontal)
    all.limit = [this](const Y& y, const Y& before, double) { m_transport->limit(y, before); };
  all.newton_iterations = m_newton_iterations;
  // The model watches its own state, and a step must not make the host wait.
  all.newton.on_failure = failure::Ignore{};
  return all;
}

template <class T>
Equations<State<T>> Dynamics<T>::transport_equations(const Y& start,
                                                     const std::function<double(double)>& factor) {
  Equations<Y> all = equations();
  all.tendency = [this](const Y& rate, const Y& y, double) {
    carry_along(Tracers<T>(rate.rho), Tracers<T>(y.rho), y);
    carry_along(rate.tracers, y.tracers, y);
  };
  all.newton_step = {};
  all.implicit_tendency = [this](const Y& rate, const Y& y, double) {
    set_mass_flux(y, 0, y.w);
    m_transport->across_levels(Tracers<T>(rate.rho), Tracers<T>(y.rho), y.rho);
    m_transport->across_levels(rate.tracers, y.tracers, y.rho);
  };
  // A wind that ignored the density would compound its errors, until that turned negative.
  all.dss = [this, factor, northward = materialize(start.rho * start.u.component(1)),
             upward = materialize(on_faces(start.rho) * start.w.component(0))](const Y& y,
                                                                               double time) {
    make_continuous(y);
    assign(tie(y.u.component(1), y.w.component(0)), factor(time) * northward / y.rho,
           factor(time) * upward / on_faces(y.rho));
  };
  return all;
}

template <class T>
void Dynamics<T>::explicit_tendency(const Y& rate, const Y& y) const {
  m_flow.update(y);
  if (m_horizontal) {
    m_flow.update_pressure_root();
    m_horizontal->tendency(rate, y, m_flow);
  } else {
    assign(rate.rho_e, 0);
    assign(rate.w.component(0), 0);
    assign(rate.u, cross(y.u - *m_geostrophic_wind, as_vector<basis::W>(m_coriolis)));
  }
  if (m_viscosity == 0) return;
  const auto mixed = [&](const auto& x, const auto& weight) {
    return net_outflow(m_viscosity * weight * ddz_on_faces(x));
  };
  assign(tie(rate.rho_e, rate.u, rate.w),
         rate.rho_e + mixed((y.rho_e + m_flow.pressure()) / y.rho, on_faces(y.rho)),
         rate.u + mixed(y.u, 1),
         rate.w + as_vector<basis::W>(m_viscosity * ddz_on_faces(div_f2c(y.w))));
}

// With all of the diffusion.
template <class T>
void Dynamics<T>::carry_along(const Tracers<T>& rate, const Tracers<T>& tracers, const Y& y) const {
  if (tracers.empty()) return;
  if (m_horizontal) m_horizontal->transport(rate, tracers, y.rho, m_flow.wind(y));
  if (m_viscosity == 0) return;
  rate -= convergence(
      as_vector<basis::W>(m_viscosity * on_faces(y.rho) * ddz_on_faces(tracers / y.rho)));
}

template <class T>
void Dynamics<T>::set_mass_flux(const Y& y, double step, const VerticalWinds<T>& of_w) const {
  assign(m_transport->mass_flux,
         on_faces(y.rho) * (m_flow.contravariant_w(y) + step * m_flow.contravariant_by_w() * of_w));
}

// Tracers follow the flux of mass that the solve arrives at, so an even one stays even.
template <class T>
void Dynamics<T>::newton_step(const Y& x, const Y& y, const Y* rate, double step) const {
  m_flow.update(y);
  Taken<T> taken = Taken<T>::nothing(y);
  if (rate != nullptr) taken = {1, 1, rate->rho, rate->rho_e, rate->w};
  if (m_latent_rate) {
    const double latent = m_flow.constants.vapour_energy();
    const Tracers<T> water = y.tracers.slice(all_water, 1);
    set_mass_flux(y, 0, y.w);
    m_transport->across_levels(Tracers<T>(*m_latent_rate), 0, water, latent, water, y.rho);
    if (rate != nullptr) *m_latent_rate += rate->rho_e - latent * rate->tracers[all_water];
    taken.energy_weight = 1;
    taken.energy = *m_latent_rate;
  }
  m_implicit.solve_for_w(x, y, m_flow, taken, step);
  if (m_transport) {
    set_mass_flux(y, step, x.w);
    m_transport->across_levels(x.tracers, -taken.weight,
                               rate != nullptr ? rate->tracers : y.tracers, 1, y.tracers, y.rho);
  }
  m_implicit.solve_for_cells(x, y, m_flow, taken, step);
}

template class Dynamics<MODEL_REAL>;

}  // namespace gnomon::atmosphere
