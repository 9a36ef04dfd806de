// The schemes that a TimeStepper knows.
#pragma once

namespace gnomon {

/// A Scheme is a method of integration in time, explicit or implicit-explicit (IMEX).
enum class Scheme {
  ssp33,  ///< Shu and Osher's (1988) scheme is of third order, and strong-stability preserving.
  rk4,    ///< The classical Runge-Kutta scheme is of fourth order.
  low_storage,  ///< Carpenter and Kennedy's (1994) scheme is of fourth order, in five stages.
  ars222,       ///< Ascher, Ruuth and Spiteri's (1997) IMEX scheme of second order is L-stable.
  ars343,       ///< Ascher, Ruuth and Spiteri's (1997) IMEX scheme of third order is L-stable.
  ssp333,  ///< Conde, Gottlieb, Grant and Shadid's (2017) IMEX scheme on ssp33 is of third order.
  wray3,   ///< Wray's (1990) scheme is of third order, with each stage in the state itself.
  ab2,     ///< The Adams-Bashforth scheme uses two steps, of any lengths.
  ars111,  ///< The IMEX scheme of forward and backward Euler steps is of first order.
};

}  // namespace gnomon
