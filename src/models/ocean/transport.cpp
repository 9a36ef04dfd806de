// For the precision MODEL_REAL.
#include "transport.hpp"

namespace gnomon::ocean {

template <class T>
Transport<T>::Transport(const Setup& setup)
    : m_scheme(setup.options.advection == "centred"  ? Reconstruction::centred
               : setup.options.advection == "upwind" ? Reconstruction::upwind
                                                     : Reconstruction::weno,
               setup.options.advection == "centred" ? 2 : 5) {}

/// `closure(diffusivity)` gives all of a variable's fluxes.
template <class T, class F>
void set_rates(const State<T>& rate, const Fields<T>& now, const EddyMixing<T>& mixing,
               const F& closure) {
  // One kernel for all three would have more addresses than a CPU has registers.
  const auto acceleration = momentum_tendency(closure(mixing.viscosity()), now.velocity());
  assign(rate.u, get<0>(acceleration));
  assign(rate.v, get<1>(acceleration));
  assign(rate.w, get<2>(acceleration));
  for (std::size_t k = 0; k < now.tracers.size(); ++k)
    assign(rate.tracers[k], tracer_tendency(closure(mixing.diffusivity(k)), now.tracers[k]));
}

// The cheapest kind of run has kernels of its own, with nothing to choose at each point.
template <class T>
void Transport<T>::operator()(const State<T>& rate, const Fields<T>& now,
                              const EddyMixing<T>& mixing) const {
  const auto velocity = now.velocity();
  if (m_scheme.kind == Reconstruction::centred && !now.solid.exists() && !mixing.viscosity().eddy) {
    // With no divergence, the stress of a constant viscosity gives the Laplacian.
    set_rates(rate, now, mixing, [&](const Diffusivity<T>& own) {
      return tuple_of(advective_fluxes(Centred<2>{}, velocity),
                      scalar_diffusivity<Mixing::horizontal>(own.constant),
                      scalar_diffusivity<Mixing::vertical>(own.constant));
    });
  } else {
    set_rates(rate, now, mixing, [&](const Diffusivity<T>& own) {
      return immersed(now.solid,
                      tuple_of(advective_fluxes(m_scheme, velocity), scalar_diffusivity(own)));
    });
  }
}

template class Transport<MODEL_REAL>;

}  // namespace gnomon::ocean
