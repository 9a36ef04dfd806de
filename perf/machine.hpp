// What this machine can do, now: the limits that kernels are compared with. Under MPI every rank
// must call these, and each gets its own share.
#pragma once

namespace gnomon::perf {

/// The best of a few runs of a = b + s c on arrays far larger than the caches, in seconds for each
/// byte that the formula reads or writes.
double triad_seconds_per_byte();

/// Frees the arrays, which must happen before Kokkos stops.
void release_triad();

/// The same for multiply-adds in registers, each of which is two operations.
template <class T>
double peak_seconds_per_operation();

}  // namespace gnomon::perf
