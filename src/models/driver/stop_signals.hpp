// SIGTERM and SIGUSR1, with which batch systems ask a job to end, and a user's SIGINT.
#pragma once

#include <gnomon/core/communicator.hpp>

namespace gnomon::driver {

/// From now on they are only noted, except for a second SIGINT. A closed pipe no longer ends the
/// process either, so that it costs the run only its log.
void catch_stop_signals();

/// Collective: whether any rank has had one.
bool stop_was_asked(const Communicator& comm);

/// Collective: ends the process by SIGINT if it has had one, for only then does a shell end the
/// script that started it.
void end_if_interrupted(const Communicator& comm);

}  // namespace gnomon::driver
