// What the ocean can show.
#pragma once

#include "eddy_mixing.hpp"

namespace gnomon::ocean {

/// Offers those that follow from the state alone. The last two must last as long as the model, and
/// be up to date when a diagnostic is asked for.
template <class T>
void offer_diagnostics(Model& model, const Setup& setup, const Fields<T>& now,
                       const EddyMixing<T>& mixing);

/// The lines that a run ends with, but for its budgets. It overwrites `spare`.
template <class T>
Report flow_results(const Setup& setup, const Fields<T>& now, const EddyMixing<T>& mixing, const Scalars<T>& spare);

}  // namespace gnomon::ocean
