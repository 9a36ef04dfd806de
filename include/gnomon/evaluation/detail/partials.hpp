// The second half of a reduction: combining the elements' partial results, on the device.
#pragma once

#include <gnomon/core/math.hpp>
#include <gnomon/space/detail/elements.hpp>

namespace gnomon::detail {

/// Collective: the exact sums, over `count` elements and all ranks, of each of the `width` numbers
/// that an element has in `partials`.
void sum_partials(const Elements& grid, const Communicator& comm, const double* partials,
                  Index count, int width, double* totals);

/// Whether the challenger is greater, or with a `sign` of -1 less. A NaN beats any number.
template <class T>
GNOMON_INLINE bool beats(int sign, T challenger, T best) {
  return !(sign > 0 ? challenger <= best : challenger >= best) && !math::isnan(best);
}

/// The best value of a search so far, and its place.
struct Winner {
  double value;
  /// On this rank, or -1 if all of its columns are masked.
  Index element;
  int node, level;
};

/// The first that none beats, of `partials` that hold (value, node, level) for each element. The
/// node is -1 in an element that has no value.
template <class T>
Winner best_partial(const Elements& grid, const T* partials, int sign);

/// Collective: stores the value of the best of all ranks in device memory.
template <class T>
void store_best_value(const Elements& grid, const Communicator& comm, const T* partials, int sign,
                      T* target);

}  // namespace gnomon::detail
