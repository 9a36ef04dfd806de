// The one public header that includes Kokkos Kernels.
#pragma once

#include <gnomon/core/kokkos.hpp>
// Its headers expect Kokkos to come first.
#include <KokkosBatched_Trsv_Decl.hpp>
#include <KokkosBatched_Trsv_Serial_Impl.hpp>
