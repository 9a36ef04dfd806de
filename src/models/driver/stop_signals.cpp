#include "stop_signals.hpp"

#include <atomic>
#include <csignal>

namespace gnomon::driver {
namespace {

// The handler may run on any thread.
std::atomic<bool> was_asked = false, was_interrupted = false;

void note_signal(int signal) {
  was_asked = true;
  if (signal != SIGINT) return;
  was_interrupted = true;
  std::signal(SIGINT, SIG_DFL);
}

}  // namespace

void catch_stop_signals() {
  struct sigaction action = {};
  // A shell has its background jobs ignore SIGINT.
  sigaction(SIGINT, nullptr, &action);
  const bool is_interruptible = action.sa_handler == SIG_DFL;
  action = {};
  action.sa_handler = note_signal;
  action.sa_flags = SA_RESTART;
  for (const int signal : {SIGTERM, SIGUSR1}) sigaction(signal, &action, nullptr);
  if (is_interruptible) sigaction(SIGINT, &action, nullptr);
  std::signal(SIGPIPE, SIG_IGN);
}

bool stop_was_asked(const Communicator& comm) { return comm.any(was_asked); }

void end_if_interrupted(const Communicator& comm) {
  if (!comm.any(was_interrupted)) return;
  std::signal(SIGINT, SIG_DFL);
  std::raise(SIGINT);
}

}  // namespace gnomon::driver
