// The Kokkos Views that fields lie in.
#pragma once

#include <gnomon/core/kokkos.hpp>

namespace gnomon {

/// Indexed (i, j, component, element), first index fastest. Elements need not lie end to end. On a
/// rectilinear grid it is indexed (k, component, i, j), from this rank's first point.
template <class T>
using FieldView = Kokkos::View<T****, Kokkos::LayoutStride, MemorySpace>;

/// Indexed (level, i, j, component, element). Columns need not lie end to end either.
template <class T>
using ExtrudedView = Kokkos::View<T*****, Kokkos::LayoutStride, MemorySpace>;

}  // namespace gnomon
