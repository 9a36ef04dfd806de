// SIGTERM and SIGUSR1, with which batch systems ask a job to end.
#pragma once

#include <gnomon/core/communicator.hpp>

namespace gnomon::driver {

/// From now on they are only noted.
void catch_stop_signals();

/// Collective: whether any rank has had one.
bool stop_was_asked(const Communicator& comm);

}  // namespace gnomon::driver
