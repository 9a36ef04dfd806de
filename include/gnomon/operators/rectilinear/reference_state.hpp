// The state of least potential energy that a fluid could reach without mixing (Winters, Lombard,
// Riley and D'Asaro, 1995).
#pragma once

#include <gnomon/operators/rectilinear/immersed_boundary.hpp>

namespace gnomon {

/// A ReferenceState says where each parcel would lie in the state of least potential energy, and
/// what energy it has above that. Both its fields are 0 in a solid.
template <class T>
struct ReferenceState {
  /// The reference height z* is that at which each parcel would rest if all were sorted by
  /// buoyancy.
  Field<T, RectilinearGrid<T>> height;
  /// A parcel's available potential energy (Holliday and McIntyre, 1981) is the integral of b* - b
  /// from z* up to its own height, where b* is the sorted buoyancy. It is never negative.
  Field<T, RectilinearGrid<T>> available_energy;
};

namespace detail {

/// The energy's field comes in with 1 in the fluid and 0 elsewhere, and the height's with the
/// parcels' buoyancy.
template <class T>
void sort_by_buoyancy(const FieldPart<T>& height, const FieldPart<T>& energy,
                      const FieldPart<T>& buoyancy);

}  // namespace detail

/// Collective: sorts `buoyancy`, at centres, on the root's host, and gives the reference state of
/// parcels of the buoyancy `parcels`, such as a filtered one.
template <class T, class Buoyancy, class Parcels>
ReferenceState<T> reference_state(const Buoyancy& buoyancy, const ImmersedBoundary<T>& solid,
                                  const Parcels& parcels) {
  using Scalars = Field<T, RectilinearGrid<T>>;
  const Scalars stored(solid.space(), "buoyancy");
  ReferenceState<T> state{Scalars(solid.space(), "reference_height"),
                          Scalars(solid.space(), "available_potential_energy")};
  assign(tie(stored, state.height, state.available_energy), buoyancy, parcels, solid.fluid());
  detail::sort_by_buoyancy(detail::FieldInternals::part(state.height),
                           detail::FieldInternals::part(state.available_energy),
                           detail::FieldInternals::part(stored));
  return state;
}

/// Collective: sorts `buoyancy`, at centres, on the root's host, and gives the reference state of
/// the fluid round a solid.
template <class T, class Buoyancy>
ReferenceState<T> reference_state(const Buoyancy& buoyancy, const ImmersedBoundary<T>& solid) {
  return reference_state(buoyancy, solid, buoyancy);
}

/// Collective: sorts `buoyancy`, at centres, on the root's host, and gives the reference state of a
/// grid with no solid.
template <class Buoyancy>
auto reference_state(const Buoyancy& buoyancy) {
  return reference_state(buoyancy, ImmersedBoundary(buoyancy.space()));
}

}  // namespace gnomon
