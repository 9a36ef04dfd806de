#include "scratch_file.hpp"

#include <unistd.h>

#include <atomic>
#include <climits>
#include <csignal>
#include <mutex>

namespace gnomon::detail {

// Entries are reused and never freed, because the handler may run on any thread at any time.
struct ScratchFile::Entry {
  Entry* next;
  std::atomic<bool> is_in_use = false;
  pid_t owner = 0;  ///< a forked child has a copy of the list
  char path[PATH_MAX] = {};
};

namespace {

std::atomic<ScratchFile::Entry*> scratch_entries = nullptr;
std::mutex scratch_mutex;
int scratch_count = 0;

void remove_scratch_and_end(int signal) {
  for (const ScratchFile::Entry* entry = scratch_entries; entry != nullptr; entry = entry->next) {
    if (entry->is_in_use && entry->owner == getpid()) unlink(entry->path);
  }
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

// For the signals by which a user, a terminal, a pipe, a limit or a scheduler ends a program.
void replace_handlers(void (*from)(int), void (*to)(int)) {
  for (const int signal :
       {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGALRM, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ}) {
    struct sigaction action = {};
    if (sigaction(signal, nullptr, &action) != 0 || action.sa_handler != from) continue;
    action = {};
    action.sa_handler = to;
    sigfillset(&action.sa_mask);
    sigaction(signal, &action, nullptr);
  }
}

}  // namespace

ScratchFile::ScratchFile(const std::string& path) {
  const std::lock_guard<std::mutex> lock(scratch_mutex);
  m_entry = scratch_entries;
  while (m_entry != nullptr && m_entry->is_in_use) m_entry = m_entry->next;
  if (m_entry == nullptr) scratch_entries = m_entry = new Entry{scratch_entries};
  // No file has a longer path, and a part of one could name another file.
  m_entry->path[path.size() < PATH_MAX ? path.copy(m_entry->path, path.size()) : 0] = '\0';
  m_entry->owner = getpid();
  m_entry->is_in_use = true;
  if (scratch_count++ == 0) replace_handlers(SIG_DFL, remove_scratch_and_end);
}

ScratchFile::~ScratchFile() {
  unlink(m_entry->path);
  const std::lock_guard<std::mutex> lock(scratch_mutex);
  m_entry->is_in_use = false;
  if (--scratch_count == 0) replace_handlers(remove_scratch_and_end, SIG_DFL);
}

}  // namespace gnomon::detail
