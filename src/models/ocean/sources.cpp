// For the precision MODEL_REAL.
#include "sources.hpp"

#include "models/driver/start_forcings.hpp"

namespace gnomon::ocean {

/// What comes into a column through the walls: the `given` rate, and what a diffusivity takes
/// through a value or a gradient. It reads only the cells beside them.
struct WallInflow {
  static constexpr int reach = 1;
  static constexpr bool keeps_within_reach = true;
  /// Whether there are walls along x, y and z that count.
  bool walls[3];

  template <class Grid, class C, class Kappa, class Solid, class Given, class T>
  GNOMON_INLINE T operator()(int i, int j, const Grid& grid, const C& c, const Kappa& kappa,
                             const Solid& solid, const Given& given, T given_share) const {
    const bool is_at_side = (walls[dir::x] && (i == 0 || i == grid.nx - 1)) ||
                            (walls[dir::y] && (j == 0 || j == grid.ny - 1));
    T total = 0;
    for (int k = 0; k < grid.nz; k += is_at_side ? 1 : math::max(1, grid.nz - 1)) {
      const GridIndex<int> p{i, j, k};
      const T rate = given_share * given(p) + through<dir::x>(p, i, grid.nx, grid, c, kappa) +
                     through<dir::y>(p, j, grid.ny, grid, c, kappa) +
                     through<dir::z>(p, k, grid.nz, grid, c, kappa);
      total += grid.dz(k) * solid.template only_in_fluid<loc::CCC>(rate, p);
    }
    return total;
  }

  template <int D, class Grid, class C, class Kappa>
  GNOMON_INLINE auto through(GridIndex<int> p, int index, int cells, const Grid& grid, const C& c,
                             const Kappa& kappa) const {
    typename Grid::Real slopes = 0;
    if (walls[D] && index == 0) slopes -= derivative_at<D>(c, p, grid);
    if (walls[D] && index == cells - 1) slopes += derivative_at<D>(c, moved<D>(p, 1), grid);
    return kappa(p) * slopes * grid.inverse_spacing(Along<D>{}, Place::centre, p);
  }
};

/// It adds `time` times that. With `is_explicit`, all walls and the flux conditions count; else
/// only the diffusion through the bottom and the top.
template <class T>
void add_wall_inflow(const Surface<T>& inflow, const Scalars<T>& c, const Diffusivity<T>& kappa,
                     const ImmersedBoundary<T>& solid, double time, bool is_explicit) {
  const auto has_walls = [&](int d) { return c.space().axis(d).is_bounded(); };
  const WallInflow walls{
      {is_explicit && has_walls(dir::x), is_explicit && has_walls(dir::y), has_walls(dir::z)}};
  inflow += time * column_kernel(c.space(), walls, c, kappa, solid, boundary_flux(c),
                                 is_explicit ? 1.0 : 0.0);
}

template <class T>
template <class L>
Sources<T>::Own<L>::Own(const Variable& variable, const RectilinearGrid<T, L>& grid,
                        const ImmersedBoundary<T>& solid, double constant_diffusivity,
                        bool is_implicit, double& damping) {
  if (variable.sponge_rate) {
    sponge.emplace(tie(make_field(grid, at_points(variable.sponge_rate), "sponge_rate"),
                       make_field(grid, at_points(variable.target), "target")));
    if (!(min(get<0>(*sponge)) >= 0))
      fail("A sponge's rate is negative or NaN somewhere. Give one that is 0 or more.");
    damping = std::max(damping, static_cast<double>(max(get<0>(*sponge))));
  }
  if (variable.solid_kind == WallCondition::value) {
    solid_value = variable.solid_amount;
    solid_diffusivity = constant_diffusivity;
  } else {
    solid_flux = variable.solid_amount *
                 (variable.solid_kind == WallCondition::gradient ? constant_diffusivity : 1);
  }
  if (is_implicit) vertical.emplace(grid, solid);
}

template <class T>
template <class L>
void Sources<T>::Own<L>::add(const Scalars<T, L>& rate, const Scalars<T, L>& x,
                             const ImmersedBoundary<T>& solid) const {
  if (sponge) rate += relaxation(x, get<0>(*sponge), get<1>(*sponge));
  if (!solid.exists() || (solid_flux == 0 && solid_diffusivity == 0)) return;
  rate += boundary_flux(x, on_solid(solid, SetFlux(solid_flux)),
                        on_solid(solid, SetValue(solid_value), solid_diffusivity));
}

template <class T>
Sources<T>::Sources(const Setup& setup, const Fields<T>& now, Carried& carried)
    : m_setup(setup),
      m_solid(now.solid),
      m_u(setup.u, now.u.space(), m_solid, setup.viscosity, setup.vertical_viscosity > 0,
          m_damping),
      m_v(setup.v, now.v.space(), m_solid, setup.viscosity, setup.vertical_viscosity > 0,
          m_damping),
      m_w(setup.w, now.w.space(), m_solid, setup.viscosity, setup.vertical_viscosity > 0,
          m_damping) {
  bool is_forced = !setup.forcings.empty();
  for (const Tracer& tracer : setup.tracers) {
    // The first's field for the implicit change serves them all.
    const Own<loc::CCC>& own =
        m_tracers.emplace_back(tracer, m_solid.space(), m_solid, *tracer.diffusivity,
                               setup.vertical_diffusivity > 0 && m_tracers.empty(), m_damping);
    is_forced = is_forced || own.sponge || own.solid_flux != 0 || own.solid_diffusivity != 0;
  }
  m_forcings = driver::start_forcings(setup.forcings, now, carried);
  if (is_forced) m_forced = State<T>{now.u, now.v, now.w, zeros_like(now.tracers, "forced")};
}

template <class T>
void Sources<T>::add_to_velocity(const State<T>& rate, const Fields<T>& now) const {
  const auto velocity = now.velocity();
  if (m_setup.coriolis_parameter != 0 || m_setup.beta != 0) {
    gnomon::tie(rate.u, rate.v) += coriolis_acceleration(
        velocity, beta_plane(m_solid.space(), m_setup.coriolis_parameter, m_setup.beta));
  }
  if (now.buoyancy) rate.w += interp<dir::z>(*now.buoyancy);
  if (m_setup.drag_coefficient > 0) {
    const auto stress = SetFlux(quadratic_drag(velocity, m_setup.drag_coefficient));
    const auto drag = boundary_flux(velocity, bottom(stress), on_solid(m_solid, stress));
    rate.u += get<0>(drag);
    rate.v += get<1>(drag);
    if (m_solid.exists()) rate.w += get<2>(drag);
  }
  m_u.add(rate.u, now.u, m_solid);
  m_v.add(rate.v, now.v, m_solid);
  m_w.add(rate.w, now.w, m_solid);
}

template <class T>
void Sources<T>::add(const State<T>& rate, const std::vector<Surface<T>>& inflows,
                     const Fields<T>& now, const EddyMixing<T>& mixing, double time) {
  add_to_velocity(rate, now);
  if (m_forced) {
    m_forced->u = rate.u;
    m_forced->v = rate.v;
    m_forced->w = rate.w;
    for (const Scalars<T>& gain : m_forced->tracers) assign(gain, 0);
    for (const auto& forcing : m_forcings) forcing(*m_forced, now, time);
  }
  for (std::size_t k = 0; k < m_tracers.size(); ++k) {
    if (m_forced) {
      const Scalars<T>& gain = m_forced->tracers[k];
      m_tracers[k].add(gain, now.tracers[k], m_solid);
      rate.tracers[k] += gain;
      column_integral(inflows[k], gain * m_solid.fluid());
    }
    if (!m_setup.tracers[k].walls.empty())
      add_wall_inflow(inflows[k], now.tracers[k], mixing.diffusivity(k), m_solid, 1, true);
  }
}

template <class T>
void Sources<T>::diffuse(const State<T>& y, const std::vector<Surface<T>>& inflows,
                         double dt) const {
  if (m_setup.vertical_viscosity > 0) {
    // A point beside the solid must find it at rest.
    m_solid.clear(y.w);
    (*m_u.vertical)(y.u, m_setup.vertical_viscosity, dt);
    (*m_v.vertical)(y.v, m_setup.vertical_viscosity, dt);
    (*m_w.vertical)(y.w, m_setup.vertical_viscosity, dt);
  }
  for (std::size_t k = 0; k < m_tracers.size() && m_setup.vertical_diffusivity > 0; ++k) {
    (*m_tracers[0].vertical)(y.tracers[k], m_setup.vertical_diffusivity, dt);
    if (!m_setup.tracers[k].walls.empty())
      add_wall_inflow<T>(inflows[k], y.tracers[k], {m_setup.vertical_diffusivity, {}}, m_solid, dt,
                         false);
  }
}

template class Sources<MODEL_REAL>;

}  // namespace gnomon::ocean
