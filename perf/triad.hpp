// The streaming rate of this machine, now: the floor that kernels are compared with.
#pragma once

namespace gnomon::perf {

/// The best of a few runs of a = b + s c on arrays far larger than the caches, in seconds for each
/// byte that the formula reads or writes.
double triad_seconds_per_byte();

/// Frees the arrays, which must happen before Kokkos stops.
void release_triad();

}  // namespace gnomon::perf
