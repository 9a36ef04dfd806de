// For the precision MODEL_REAL.
#include "eddy_mixing.hpp"

namespace gnomon::ocean {

template <class T>
EddyMixing<T>::EddyMixing(const Setup& setup, const RectilinearGrid<T>& grid) : m_setup(setup) {
  const auto eddy = [&](const char* name) {
    return setup.closure == Closure::none ? std::nullopt : std::optional(make_field(grid, 0, name));
  };
  m_viscosity = {setup.viscosity, eddy("eddy_viscosity")};
  const bool is_smagorinsky = setup.closure == Closure::smagorinsky_lilly;
  for (const Tracer& tracer : setup.tracers) {
    const bool is_shared = is_smagorinsky && !m_diffusivities.empty();
    m_diffusivities.push_back(
        {*tracer.diffusivity, is_shared ? m_diffusivities[0].eddy : eddy("eddy_diffusivity")});
  }
  if (is_smagorinsky) m_stratification = make_field(grid.at(loc::ccf), 0, "stratification");
}

template <class T>
void EddyMixing<T>::update(const Fields<T>& now) const {
  const Teos10 teos{m_setup.seawater.gravity, m_setup.reference_density};
  if (m_setup.buoyancy == Buoyancy::linear)
    assign(*now.buoyancy, m_setup.seawater.buoyancy(now.tracer("T"), now.tracer("S")));
  if (m_setup.buoyancy == Buoyancy::teos10)
    assign(*now.buoyancy, teos.buoyancy(now.tracer("T"), now.tracer("S")));
  if (m_setup.closure == Closure::smagorinsky_lilly) update_smagorinsky(now);
  if (m_setup.closure != Closure::amd) return;
  assign(*m_viscosity.eddy, amd_viscosity(now.velocity(), m_setup.amd_constant, now.solid));
  for (std::size_t k = 0; k < now.tracers.size(); ++k) {
    assign(*m_diffusivities[k].eddy,
           amd_diffusivity(now.velocity(), now.tracers[k], m_setup.amd_constant, now.solid));
  }
}

// N^2 comes from the tracers themselves, whose conditions hold on the walls.
template <class T>
void EddyMixing<T>::update_smagorinsky(const Fields<T>& now) const {
  const Teos10 teos{m_setup.seawater.gravity, m_setup.reference_density};
  if (m_setup.buoyancy == Buoyancy::tracer) assign(*m_stratification, ddz(*now.buoyancy));
  if (m_setup.buoyancy == Buoyancy::linear)
    assign(*m_stratification, m_setup.seawater.stratification(now.tracer("T"), now.tracer("S")));
  if (m_setup.buoyancy == Buoyancy::teos10)
    assign(*m_stratification, teos.stratification(now.tracer("T"), now.tracer("S")));
  assign(*m_viscosity.eddy, eddy_viscosity(now.velocity(), Stratification(*m_stratification),
                                           m_setup.smagorinsky, now.solid));
  if (!m_diffusivities.empty())
    assign(*m_diffusivities[0].eddy, 1 / m_setup.prandtl_number * *m_viscosity.eddy);
}

template class EddyMixing<MODEL_REAL>;

}  // namespace gnomon::ocean
