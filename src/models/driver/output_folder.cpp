#include "output_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <gnomon/core/error.hpp>
#include <iomanip>
#include <map>

#include "report.hpp"

namespace gnomon::driver {
namespace {

namespace fs = std::filesystem;

// The N of `prefix_N.extension`.
std::optional<std::int64_t> number_of_file(const fs::path& file, const std::string& prefix,
                                           const char* extension) {
  const std::string stem = file.stem().string();
  if (file.extension() != extension || stem.rfind(prefix + '_', 0) != 0) return std::nullopt;
  const std::string digits = stem.substr(prefix.size() + 1);
  if (digits.empty() || digits.size() > 18 ||
      digits.find_first_not_of("0123456789") != std::string::npos)
    return std::nullopt;
  return std::stoll(digits);
}

std::string numbered_file(const std::string& prefix, int digits, std::int64_t number,
                          const char* extension) {
  return concatenate(prefix, '_', std::setfill('0'), std::setw(digits), number, extension);
}

// Where in a run one of its files was written: by the number of a state, or else of a step.
struct Moment {
  std::int64_t state = -1, step = -1;
};

// Nothing, unless a run writes files of that name.
std::optional<Moment> moment_of(const fs::path& file) {
  if (file.filename() == "parameters_used.toml") return Moment{0};
  if (const auto state = state_number(file)) return Moment{*state};
  if (const auto state = number_of_file(file, "parameters_used", ".toml"))
    return Moment{*state + 1};
  for (const char* series : {"diagnostics", "means"}) {
    if (const auto step = number_of_file(file, series, ".nc")) return Moment{-1, *step};
  }
  return std::nullopt;
}

// What a killed run leaves: `NAME.PID.partial`.
void remove_partial_files(const fs::path& folder) {
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const fs::path& file = entry.path();
    if (file.extension() == ".partial" && moment_of(file.stem().stem())) fs::remove(file);
  }
}

// The latest states go first, so that what a kill leaves behind is still the start of one run.
void move_aside(const fs::path& folder, const Moment& last_kept) {
  std::multimap<std::int64_t, fs::path, std::greater<>> later;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const std::optional<Moment> moment = moment_of(entry.path());
    if (moment && (moment->state > last_kept.state || moment->step > last_kept.step))
      later.emplace(moment->state, entry.path());
  }
  if (later.empty()) return;
  fs::path aside;
  for (int number = 1; aside.empty() || fs::exists(fs::symlink_status(aside)); ++number) {
    aside = folder / concatenate("previous_", number);
  }
  fs::create_directory(aside);
  for (const auto& [state, file] : later) fs::rename(file, aside / file.filename());
  report("earlier files moved to", aside.string());
}

}  // namespace

std::optional<std::int64_t> state_number(const fs::path& file) {
  return number_of_file(file, "state", ".hdf5");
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
  return moment_of(file) && fs::equivalent(folder, file.parent_path(), unknown);
}

bool could_be_written(const fs::path& folder) {
  std::error_code unknown;
  fs::path nearest = fs::absolute(folder, unknown);
  while (nearest.has_relative_path() && !fs::exists(nearest, unknown))
    nearest = nearest.parent_path();
  return fs::is_directory(nearest, unknown) && access(nearest.c_str(), W_OK) == 0;
}

OutputFolder::OutputFolder(fs::path path, const std::string& continues, Index step,
                           const Communicator& comm)
    : m_path(std::move(path)) {
  comm.on_root([&] {
    try {
      prepare(continues, step);
    } catch (const fs::filesystem_error& error) {
      fail("Cannot use \"", m_path.string(), "\" for output: ", error.code().message(),
           ". Choose another --output-dir.");
    }
  });
  m_next = std::stoll(comm.broadcast(std::to_string(m_next)));
  m_is_continued = comm.any(m_is_continued);
  m_parameters_file =
      m_path / (m_is_continued ? numbered_file("parameters_used", 6, m_next - 1, ".toml")
                               : "parameters_used.toml");
}

OutputFolder::~OutputFolder() {
  if (m_lock >= 0) close(m_lock);
}

void OutputFolder::prepare(const std::string& continues, Index step) {
  fs::create_directories(m_path);
  // Where the file system has no locks, there is no such protection.
  m_lock = open(m_path.c_str(), O_RDONLY | O_CLOEXEC);
  if (flock(m_lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    fail("Another run is writing to \"", m_path.string(), "\". Choose another --output-dir.");
  }
  remove_partial_files(m_path);
  if (!continues.empty()) {
    const std::vector<fs::path> states = states_in(m_path);
    // It may be named through a link.
    const auto own = std::find_if(states.begin(), states.end(), [&](const fs::path& state) {
      std::error_code unknown;
      return fs::equivalent(state, continues, unknown);
    });
    m_is_continued = own != states.end();
    m_next = m_is_continued ? *state_number(*own) + 1 : state_number(continues).value_or(0);
  }
  move_aside(m_path, m_is_continued ? Moment{m_next - 1, step} : Moment{});
}

std::string OutputFolder::next_file() {
  return m_path / numbered_file("state", 6, m_next++, ".hdf5");
}

std::string OutputFolder::diagnostics_file(Index step, bool of_means) const {
  return m_path / numbered_file(of_means ? "means" : "diagnostics", 9, step, ".nc");
}

}  // namespace gnomon::driver
