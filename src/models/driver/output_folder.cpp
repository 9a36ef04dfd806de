#include "output_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <gnomon/core/error.hpp>

#include "report.hpp"

namespace gnomon::driver {
namespace {

namespace fs = std::filesystem;

// A folder's first record, until the state beside it has been written.
constexpr const char* waiting_record = "parameters_used.toml.waiting.partial";

// What a killed run leaves: `NAME.DIGITS.partial`.
void remove_partial_files(const fs::path& folder) {
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const fs::path &file = entry.path(), whole = file.stem().stem();
    if (file.extension() == ".partial" && (RunFile::named(whole) || whole == waiting_record))
      fs::remove(file);
  }
}

void move_aside(const fs::path& folder, const std::vector<fs::path>& files) {
  if (files.empty()) return;
  fs::path aside;
  for (int number = 1; aside.empty() || fs::exists(fs::symlink_status(aside)); ++number) {
    aside = folder / concatenate("previous_", number);
  }
  fs::create_directory(aside);
  for (const fs::path& file : files) fs::rename(file, aside / file.filename());
  report("earlier files moved to", aside.string());
}

[[noreturn]] void refuse_to_share(const fs::path& folder) {
  fail("Another run is writing to \"", folder.string(), "\". Choose another --output-dir.");
}

}  // namespace

std::optional<std::int64_t> state_number(const fs::path& file) {
  const std::optional<RunFile> known = RunFile::named(file);
  return known && known->kind == RunFile::state ? std::optional(known->number) : std::nullopt;
}

std::vector<fs::path> states_in(const fs::path& folder) {
  std::vector<fs::path> states;
  for (const auto& [file, path] : run_files_in(folder)) {
    if (file.kind == RunFile::state) states.push_back(path);
  }
  std::reverse(states.begin(), states.end());
  return states;
}

std::vector<std::string> states_at(const std::string& path) {
  std::error_code unknown;
  if (!fs::is_directory(path, unknown)) return {path};
  const std::vector<fs::path> states = states_in(path);
  if (states.empty())
    fail("\"", path,
         "\" holds no file named state_N.hdf5. Name a state, or a run's output folder.");
  return {states.begin(), states.end()};
}

std::string output_folder_of(const RunOptions& typed) {
  std::error_code unknown;
  const bool stays =
      typed.given.count("--output-dir") == 0 && fs::is_directory(typed.restart, unknown);
  return stays ? typed.restart : typed.output_dir;
}

bool is_output_in(const fs::path& folder, const fs::path& file) {
  std::error_code unknown;
  return RunFile::named(file) && fs::equivalent(folder, file.parent_path() / ".", unknown);
}

bool could_be_written(const fs::path& folder) {
  std::error_code unknown;
  fs::path nearest = fs::absolute(folder, unknown);
  while (nearest.has_relative_path() && !fs::exists(nearest, unknown))
    nearest = nearest.parent_path();
  return fs::is_directory(nearest, unknown) && access(nearest.c_str(), W_OK) == 0;
}

OutputFolder::OutputFolder(fs::path path, const Beginning& beginning, Communicator comm)
    : m_path(std::move(path)), m_comm(std::move(comm)) {
  try {
    on_root([&] {
      lock();
      find_place(beginning);
      if (m_is_continued && fs::exists(m_path / waiting_record))
        fs::rename(m_path / waiting_record, path_of({RunFile::first_record}));
      remove_partial_files(m_path);
      move_later_files_aside(beginning);
    });
  } catch (...) {
    if (m_lock >= 0) close(m_lock);
    throw;
  }
  m_next = std::stoll(m_comm.broadcast(std::to_string(m_next)));
  m_is_continued = m_comm.any(m_is_continued);
  m_holds_checkpoint = m_comm.any(m_holds_checkpoint);
}

OutputFolder::~OutputFolder() {
  if (m_lock >= 0) close(m_lock);
}

void OutputFolder::on_root(const std::function<void()>& work) const {
  m_comm.on_root([&] {
    try {
      work();
    } catch (const fs::filesystem_error& error) {
      fail("Cannot use \"", m_path.string(), "\" for output: ", error.code().message(),
           ". Choose another --output-dir.");
    }
  });
}

// A restart may write nothing for hours, so it learns here whether it could.
void OutputFolder::lock() {
  fs::create_directories(m_path);
  if (access(m_path.c_str(), W_OK) != 0)
    throw fs::filesystem_error("", std::error_code(errno, std::generic_category()));
  // Where the file system has no locks, `add_state` finds the other run.
  m_lock = open(m_path.c_str(), O_RDONLY | O_CLOEXEC);
  if (flock(m_lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) refuse_to_share(m_path);
}

void OutputFolder::find_place(const Beginning& beginning) {
  if (beginning.state.empty()) return;
  m_next = beginning.checkpoint_number.value_or(state_number(beginning.state).value_or(0));
  for (const auto& [file, path] : run_files_in(m_path)) {
    const bool is_numbered = file.kind == RunFile::state || file.kind == RunFile::exact_twin;
    const bool is_kept = file.kind == RunFile::kept_checkpoint && beginning.checkpoint_number;
    // It may be named through a link.
    std::error_code unknown;
    if (!(is_numbered || is_kept) || !fs::equivalent(path, beginning.state, unknown)) continue;
    m_is_continued = true;
    m_holds_checkpoint = is_numbered && beginning.checkpoint_number;
    if (is_numbered) m_next = m_holds_checkpoint ? file.number : file.number + 1;
    return;
  }
}

bool OutputFolder::is_later(const RunFile& file, const Beginning& beginning) const {
  if (!m_is_continued) return true;
  switch (file.kind) {
    case RunFile::state: return file.number >= m_next + (m_holds_checkpoint ? 1 : 0);
    case RunFile::picture:
    case RunFile::exact_twin: return file.number >= m_next;
    case RunFile::animation: return fs::exists(path_of({RunFile::state, m_next}));
    case RunFile::instants:
    case RunFile::kept_checkpoint: return file.number > beginning.step;
    case RunFile::means: return file.number > beginning.step - (beginning.is_within_a_mean ? 1 : 0);
    case RunFile::step_record: return file.number >= beginning.step;
    case RunFile::state_record:
      return file.number >= m_next - (beginning.checkpoint_number ? 0 : 1);
    default: return false;
  }
}

// The latest states go first and the records last, so that what a kill leaves behind is still the
// start of one run, and still says which run that is.
void OutputFolder::move_later_files_aside(const Beginning& beginning) const {
  std::vector<fs::path> later;
  // What a killed run wrote after its last state is about to be written again.
  bool all_come_again = m_is_continued && (beginning.repeats || beginning.repeats_a_restart);
  const bool keeps_record = m_is_continued && beginning.repeats_a_restart;
  const std::string own_record =
      record_of_restart(beginning.checkpoint_number.has_value(), beginning.step, m_next - 1).name();
  for (const auto& [file, path] : run_files_in(m_path)) {
    if (!is_later(file, beginning) || (keeps_record && path.filename() == own_record)) continue;
    later.push_back(path);
    all_come_again =
        all_come_again && (file.kind == RunFile::instants || file.kind == RunFile::means ||
                           file.kind == RunFile::exact_twin);
  }
  if (!all_come_again) move_aside(m_path, later);
}

bool OutputFolder::has(const RunFile& file) const {
  bool exists = false;
  on_root([&] { exists = fs::exists(path_of(file)); });
  return m_comm.any(exists);
}

bool OutputFolder::has_any(RunFile::Kind kind) const {
  bool exists = false;
  on_root([&] {
    for (const auto& [file, path] : run_files_in(m_path)) exists = exists || file.kind == kind;
  });
  return m_comm.any(exists);
}

void OutputFolder::begin(const std::function<void(const std::string&)>& write_record,
                         const std::function<void()>& write_state) const {
  const fs::path waiting = m_path / waiting_record;
  write_record(waiting);
  try {
    write_state();
  } catch (...) {
    std::error_code unknown;
    if (m_comm.is_root()) fs::remove(waiting, unknown);
    throw;
  }
  on_root([&] { fs::rename(waiting, path_of({RunFile::first_record})); });
}

std::string OutputFolder::add_state(bool is_checkpoint,
                                    const std::function<void(const std::string&)>& write) {
  const RunFile file{RunFile::state, m_next};
  if (!m_holds_checkpoint && has(file)) refuse_to_share(m_path);
  write(path_of(file));
  m_holds_checkpoint = is_checkpoint;
  if (!is_checkpoint) ++m_next;
  return path_of(file);
}

void OutputFolder::remove_checkpoint() {
  if (std::exchange(m_holds_checkpoint, false))
    on_root([&] { fs::remove(path_of({RunFile::state, m_next})); });
}

void OutputFolder::remove_twins_before(std::int64_t number) const {
  on_root([&] {
    // A kill may have left the one before the last.
    for (const std::int64_t earlier : {number - 2, number - 1}) {
      if (!fs::exists(path_of({RunFile::state_record, earlier})))
        fs::remove(path_of({RunFile::exact_twin, earlier}));
    }
  });
}

}  // namespace gnomon::driver
