#include "output_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <gnomon/core/error.hpp>
#include <iomanip>

#include "report.hpp"

namespace gnomon::driver {
namespace {

namespace fs = std::filesystem;

// What a killed run leaves: `state_N.hdf5.PID.partial`.
void remove_partial_states(const fs::path& folder) {
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const fs::path& file = entry.path();
    if (file.extension() == ".partial" && state_number(file.stem().stem())) fs::remove(file);
  }
}

// The latest go first, so that what a kill leaves behind is still the start of one run.
void move_aside(const fs::path& folder, const std::vector<fs::path>& states) {
  if (states.empty()) return;
  fs::path aside;
  for (int number = 1; aside.empty() || fs::exists(fs::symlink_status(aside)); ++number) {
    aside = folder / concatenate("previous_", number);
  }
  fs::create_directory(aside);
  for (auto state = states.rbegin(); state != states.rend(); ++state)
    fs::rename(*state, aside / state->filename());
  report("earlier states moved to", aside.string());
}

}  // namespace

std::optional<std::int64_t> state_number(const fs::path& file) {
  const std::string stem = file.stem().string(), prefix = "state_";
  if (file.extension() != ".hdf5" || stem.rfind(prefix, 0) != 0) return std::nullopt;
  const std::string digits = stem.substr(prefix.size());
  if (digits.empty() || digits.size() > 18 ||
      digits.find_first_not_of("0123456789") != std::string::npos)
    return std::nullopt;
  return std::stoll(digits);
}

std::vector<fs::path> states_in(const fs::path& folder) {
  std::vector<fs::path> states;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (state_number(entry.path())) states.push_back(entry.path());
  }
  std::sort(states.begin(), states.end(),
            [](const fs::path& a, const fs::path& b) { return state_number(a) < state_number(b); });
  return states;
}

std::string output_folder_of(const RunOptions& typed) {
  std::error_code unknown;
  const bool stays =
      typed.given.count("--output-dir") == 0 && fs::is_directory(typed.restart, unknown);
  return stays ? typed.restart : typed.output_dir;
}

bool could_be_written(const fs::path& folder) {
  std::error_code unknown;
  fs::path nearest = fs::absolute(folder, unknown);
  while (nearest.has_relative_path() && !fs::exists(nearest, unknown))
    nearest = nearest.parent_path();
  return fs::is_directory(nearest, unknown) && access(nearest.c_str(), W_OK) == 0;
}

OutputFolder::OutputFolder(fs::path path, const std::string& continues, const Communicator& comm)
    : m_path(std::move(path)) {
  comm.on_root([&] {
    try {
      prepare(continues);
    } catch (const fs::filesystem_error& error) {
      fail("Cannot use \"", m_path.string(), "\" for output: ", error.code().message(),
           ". Choose another --output-dir.");
    }
  });
  m_next = std::stoll(comm.broadcast(std::to_string(m_next)));
  m_is_continued = comm.any(m_is_continued);
}

OutputFolder::~OutputFolder() {
  if (m_lock >= 0) close(m_lock);
}

void OutputFolder::prepare(const std::string& continues) {
  fs::create_directories(m_path);
  // Where the file system has no locks, there is no such protection.
  m_lock = open(m_path.c_str(), O_RDONLY | O_CLOEXEC);
  if (flock(m_lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    fail("Another run is writing to \"", m_path.string(), "\". Choose another --output-dir.");
  }
  remove_partial_states(m_path);
  std::vector<fs::path> states = states_in(m_path);
  if (!continues.empty()) {
    // It may be named through a link.
    const auto own = std::find_if(states.begin(), states.end(), [&](const fs::path& state) {
      std::error_code unknown;
      return fs::equivalent(state, continues, unknown);
    });
    m_is_continued = own != states.end();
    m_next = m_is_continued ? *state_number(*own) + 1 : state_number(continues).value_or(0);
    if (m_is_continued) states.erase(states.begin(), own + 1);
  }
  move_aside(m_path, states);
}

std::string OutputFolder::next_file() {
  return m_path / concatenate("state_", std::setfill('0'), std::setw(6), m_next++, ".hdf5");
}

}  // namespace gnomon::driver
