// The divergence of the fluxes of advection and mixing. Most of a step's arithmetic is here.
#pragma once

#include "eddy_mixing.hpp"

namespace gnomon::ocean {

/// Centred advection with constant coefficients and no solid has kernels of its own. One more for
/// each field serves all else.
template <class T>
class Transport {
 public:
  explicit Transport(const Setup& setup);

  /// Sets the rates of the velocity and the tracers, with their flux conditions.
  void operator()(const State<T>& rate, const Fields<T>& now, const EddyMixing<T>& mixing) const;

 private:
  AnyAdvection m_scheme;
};

}  // namespace gnomon::ocean
