// How ranks leave a program whose MPI Gnomon started, so that an error on one ends them all.
#pragma once

#include <gnomon/core/communicator.hpp>

namespace gnomon::detail {

/// The message of the last Error on this rank since it communicated, or "".
std::string last_error();
void forget_last_error();

/// Tells that MPI_Finalize would crash, so that this rank is to exit without it.
void avoid_ending_mpi();

#ifdef GNOMON_HAS_MPI

/// How long a rank waits for the others before it suspects that they are not coming.
constexpr double patience_seconds = 2;

/// Collective over the program, just after MPI starts.
void prepare_departure();

/// Ends MPI once every rank has come here or to `report_error`. Until then it tells any rank that
/// asks that it has left, and with which error.
void depart();

/// The same, for a rank that has failed: unless all the others soon follow, it ends them.
void depart_after_failure();

/// For a rank that has waited long for `peer`, or with MPI_ANY_SOURCE for all of `ranks`. It ends
/// the program if that wait is for one that has left.
void end_if_abandoned(MPI_Comm ranks, int peer);

#endif

}  // namespace gnomon::detail
