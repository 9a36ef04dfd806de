// For the precision MODEL_REAL.
#include "transport.hpp"

namespace gnomon::ocean {

template <class T>
Transport<T>::Transport(const Setup& setup)
    : m_scheme(setup.options.advection == "centred"  ? Reconstruction::centred
               : setup.options.advection == "upwind" ? Reconstruction::upwind
                                                     : Reconstruction::weno,
               setup.options.advection == "centred" ? 2 : 5) {}

template <class T>
void Transport<T>::operator()(const State<T>& rate, const Fields<T>& now,
                              const EddyMixing<T>& mixing) const {
  const auto velocity = now.velocity();
  if (m_scheme.kind == Reconstruction::centred && !now.solid.exists() && !mixing.viscosity().eddy) {
    const auto closure = [&](const Diffusivity<T>& own) {
      return tuple_of(advective_fluxes(Centred<2>{}, velocity), scalar_diffusivity(own.constant));
    };
    assign(rate.velocity(), momentum_tendency(closure(mixing.viscosity()), velocity));
    for (std::size_t k = 0; k < now.tracers.size(); ++k)
      assign(rate.tracers[k], tracer_tendency(closure(mixing.diffusivity(k)), now.tracers[k]));
    return;
  }
  const auto closure = [&](const Diffusivity<T>& own) {
    return immersed(now.solid,
                    tuple_of(advective_fluxes(m_scheme, velocity), scalar_diffusivity(own)));
  };
  const auto acceleration = momentum_tendency(closure(mixing.viscosity()), velocity);
  assign(rate.u, get<0>(acceleration));
  assign(rate.v, get<1>(acceleration));
  assign(rate.w, get<2>(acceleration));
  for (std::size_t k = 0; k < now.tracers.size(); ++k)
    assign(rate.tracers[k], tracer_tendency(closure(mixing.diffusivity(k)), now.tracers[k]));
}

template class Transport<MODEL_REAL>;

}  // namespace gnomon::ocean
