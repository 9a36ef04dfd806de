#include "run_files.hpp"

#include <algorithm>
#include <gnomon/core/error.hpp>
#include <iomanip>

namespace gnomon::driver {
namespace {

struct FileSeries {
  const char* prefix;
  int digits;  ///< 0 if there is only one such file
  const char* extension;
};

// By RunFile::Kind.
constexpr FileSeries file_series[] = {
    {"state_", 6, ".hdf5"},           {"state_", 6, ".png"},
    {"exact_", 6, ".hdf5"},           {"animation", 0, ".gif"},
    {"diagnostics_", 9, ".nc"},       {"means_", 9, ".nc"},
    {"checkpoint_", 9, ".hdf5"},      {"parameters_used_from_step_", 9, ".toml"},
    {"parameters_used_", 6, ".toml"}, {"parameters_used", 0, ".toml"}};

}  // namespace

std::string RunFile::name() const {
  const auto [prefix, digits, extension] = file_series[kind];
  if (digits == 0) return concatenate(prefix, extension);
  return concatenate(prefix, std::setfill('0'), std::setw(digits), number, extension);
}

std::optional<RunFile> RunFile::named(const std::filesystem::path& file) {
  const std::string stem = file.stem().string();
  for (int kind = state; kind <= first_record; ++kind) {
    const auto [prefix, digits, extension] = file_series[kind];
    if (file.extension() != extension || stem.rfind(prefix, 0) != 0) continue;
    const std::string rest = stem.substr(std::string_view(prefix).size());
    if (rest.empty() == (digits == 0) && rest.size() <= 18 &&
        rest.find_first_not_of("0123456789") == std::string::npos)
      return RunFile{static_cast<Kind>(kind), rest.empty() ? 0 : std::stoll(rest)};
  }
  return std::nullopt;
}

std::vector<std::pair<RunFile, std::filesystem::path>> run_files_in(
    const std::filesystem::path& folder) {
  std::vector<std::pair<RunFile, std::filesystem::path>> files;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (const auto file = RunFile::named(entry.path())) files.emplace_back(*file, entry.path());
  }
  std::sort(files.begin(), files.end(), [](const auto& a, const auto& b) {
    return std::pair(a.first.kind, b.first.number) < std::pair(b.first.kind, a.first.number);
  });
  return files;
}

}  // namespace gnomon::driver
