// The integrals that the equations conserve.
#pragma once

namespace gnomon::atmosphere {

/// Integrals over the domain.
struct Totals {
  double dry_mass = 0, water = 0, energy = 0;
  double tracer = 0;  ///< the first passive one
};

}  // namespace gnomon::atmosphere
