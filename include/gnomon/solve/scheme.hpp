// The schemes that a TimeStepper knows.
#pragma once

namespace gnomon {

enum class Scheme {
  ssp33,        ///< Shu and Osher (1988): third order, strong-stability preserving
  rk4,          ///< the classical one
  low_storage,  ///< Carpenter and Kennedy (1994): fourth order in five stages
  ars222,       ///< Ascher, Ruuth and Spiteri (1997): IMEX, second order
  ars343,       ///< the same: third order
  ssp333,       ///< Conde, Gottlieb, Grant and Shadid (2017): IMEX on ssp33, third order
  wray3,        ///< Wray (1990): third order, with each stage in the state itself
  ab2,          ///< Adams and Bashforth's two steps, of any lengths
};

}  // namespace gnomon
