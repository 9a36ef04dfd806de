// What the ocean can show.
#pragma once

#include "eddy_mixing.hpp"

namespace gnomon::ocean {

template <class T>
using Filler = std::function<void(const Scalars<T>&)>;

/// Offers the tracers and all that follows from the state, as missing in a solid. What it is given
/// must last as long as the model, and be up to date when a diagnostic is asked for.
template <class T>
void offer_diagnostics(Model& model, const Setup& setup, const Fields<T>& now,
                       const EddyMixing<T>& mixing, const Filler<T>& find_pressure);

/// The lines that a run ends with, but for its budgets. It overwrites `spare`.
template <class T>
Report flow_results(const Setup& setup, const Fields<T>& now, const EddyMixing<T>& mixing,
                    const Scalars<T>& spare);

}  // namespace gnomon::ocean
