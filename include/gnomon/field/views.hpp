// The Kokkos Views that fields lie in.
#pragma once

#include <gnomon/core/kokkos.hpp>

namespace gnomon {

/// The Kokkos View of a field on a horizontal space, indexed (i, j, component, element), first
/// index fastest. Elements need not lie end to end. On a rectilinear grid it is indexed (k,
/// component, i, j), from this rank's first point.
template <class T>
using FieldView = Kokkos::View<T****, Kokkos::LayoutStride, MemorySpace>;

/// The Kokkos View of a field on an extruded space, indexed (level, i, j, component, element).
/// Neither columns nor elements need lie end to end.
template <class T>
using ExtrudedView = Kokkos::View<T*****, Kokkos::LayoutStride, MemorySpace>;

}  // namespace gnomon
