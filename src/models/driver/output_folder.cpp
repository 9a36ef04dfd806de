#include "output_folder.hpp"

#include <gnomon/core/error.hpp>
#include <iomanip>
#include <vector>

#include "report.hpp"

namespace gnomon::driver {
namespace {

namespace fs = std::filesystem;

bool is_state(const fs::path& file) {
  const std::string stem = file.stem().string(), prefix = "state_";
  return file.extension() == ".hdf5" && stem.size() > prefix.size() && stem.rfind(prefix, 0) == 0 &&
         stem.find_first_not_of("0123456789", prefix.size()) == std::string::npos;
}

void move_states_aside(const fs::path& folder) {
  std::vector<fs::path> states;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (is_state(entry.path())) states.push_back(entry.path());
  }
  if (states.empty()) return;
  fs::path aside;
  for (int number = 1; aside.empty() || fs::exists(aside); ++number) {
    aside = folder / concatenate("previous_", number);
  }
  fs::create_directory(aside);
  for (const fs::path& state : states) fs::rename(state, aside / state.filename());
  report("earlier states moved to", aside.string());
}

}  // namespace

OutputFolder::OutputFolder(fs::path path) : m_path(std::move(path)) {
  try {
    fs::create_directories(m_path);
    move_states_aside(m_path);
  } catch (const fs::filesystem_error& error) {
    fail("Cannot use \"", m_path.string(), "\" for output: ", error.code().message(),
         ". Choose another --output-dir.");
  }
}

std::string OutputFolder::next_file() {
  return m_path / concatenate("state_", std::setfill('0'), std::setw(6), m_written++, ".hdf5");
}

}  // namespace gnomon::driver
