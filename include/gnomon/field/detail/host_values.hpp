// A field's values in host memory, whatever their type: room for them, and filling a field there.
#pragma once

#include <gnomon/field/detail/storage.hpp>

namespace gnomon::detail {

/// Indexed as a field's View is, with no gaps.
template <class T, bool HasLevels>
using HostValues = Kokkos::View<std::conditional_t<HasLevels, T*****, T****>, Kokkos::LayoutLeft,
                                Kokkos::HostSpace>;

/// `HasLevels` is for an extruded space alone.
template <class T, bool HasLevels>
HostValues<T, HasLevels> zeros_on_host(const Site& site, int components);

/// A function of position, without its type. It points to the function.
template <class T>
struct PointFunction {
  /// Writes the components, `stride` apart, of the value at the height `z` over a mesh's point.
  /// `below` holds that point's two coordinates, and then the height of the ground.
  void (*write)(const void* function, const double* below, double z, T* value, Index stride);
  const void* function;
};

/// Calls the function on the host's threads at every node outside the mask. On a line, the second
/// coordinate is 0.
template <class T>
void fill_from_host(const FieldPart<T>& field, const PointFunction<T>& function);

}  // namespace gnomon::detail
