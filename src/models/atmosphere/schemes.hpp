// Our own column schemes, which physics.cpp compiles once for each precision.
#pragma once

#include <gnomon/models/atmosphere/setup.hpp>

namespace gnomon::atmosphere {

enum class OurScheme {
  held_suarez,
  monin_obukhov,
  mass_flux,
  implicit_mixing,
  explicit_mixing,
  kessler_rain,
  instant_removal,
  insolation,
  grey_radiation
};

/// By the names that `Setup::add_scheme` takes.
const std::map<std::string, OurScheme>& our_schemes();

template <class T>
ColumnScheme::Running<T> start_scheme(OurScheme which, const Constants& constants,
                                      const Columns<T>& space);

}  // namespace gnomon::atmosphere
