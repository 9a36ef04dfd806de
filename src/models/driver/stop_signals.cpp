#include "stop_signals.hpp"

#include <atomic>
#include <csignal>

namespace gnomon::driver {
namespace {

// The handler may run on any thread.
std::atomic<bool> was_asked = false;

}  // namespace

void catch_stop_signals() {
  struct sigaction action = {};
  action.sa_handler = [](int) { was_asked = true; };
  action.sa_flags = SA_RESTART;
  for (const int signal : {SIGTERM, SIGUSR1}) sigaction(signal, &action, nullptr);
}

bool stop_was_asked(const Communicator& comm) { return comm.any(was_asked); }

}  // namespace gnomon::driver
