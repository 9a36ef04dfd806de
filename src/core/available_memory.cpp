// How much memory is left, asked before allocating: Linux grants more than it has, and then kills.
#include <sys/resource.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <gnomon/core/detail/collectives.hpp>
#include <gnomon/core/error.hpp>
#include <gnomon/core/memory.hpp>
#include <iomanip>
#include <limits>
#include <optional>

namespace gnomon {
namespace {

namespace fs = std::filesystem;
constexpr double unlimited = std::numeric_limits<double>::infinity();

// The number that follows `key` at the start of a line; with no key, the file's first number.
std::optional<double> read_number(const fs::path& path, const std::string& key = "") {
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    double number = 0;
    if (line.rfind(key, 0) == 0 && std::istringstream(line.substr(key.size())) >> number) {
      return number;
    }
  }
  return std::nullopt;
}

// Batch systems and containers set limits on the process's control group or on one above it.
double left_in_control_group() {
  double left = unlimited;
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const bool unified = line.rfind("0::", 0) == 0;
    if (!unified && line.find(":memory:") == std::string::npos) continue;
    const fs::path root = unified ? "/sys/fs/cgroup" : "/sys/fs/cgroup/memory";
    for (fs::path group = line.substr(line.find('/') + 1);; group = group.parent_path()) {
      const fs::path folder = root / group;
      if (const auto limit =
              read_number(folder / (unified ? "memory.max" : "memory.limit_in_bytes"))) {
        const auto used = read_number(folder / "memory.stat", unified ? "anon " : "total_rss ");
        left = std::min(left, *limit - used.value_or(0));
      }
      if (!group.has_relative_path()) break;
    }
  }
  return left;
}

template <class Resource>
double left_under_limit(Resource resource, const std::string& usage_key) {
  rlimit limit{};
  if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return unlimited;
  return static_cast<double>(limit.rlim_cur) -
         1024 * read_number("/proc/self/status", usage_key).value_or(0);
}

double left_on_device() {
  std::size_t free = 0;
  [[maybe_unused]] std::size_t total = 0;
#if defined(KOKKOS_ENABLE_CUDA)
  if (cudaMemGetInfo(&free, &total) != cudaSuccess) return unlimited;
#elif defined(KOKKOS_ENABLE_HIP)
  if (hipMemGetInfo(&free, &total) != hipSuccess) return unlimited;
#endif
  return static_cast<double>(free);
}

std::string in_binary_units(double bytes) {
  const char* unit = "";
  for (const char* larger : {"KiB", "MiB", "GiB", "TiB", "PiB"}) {
    unit = larger;
    bytes /= 1024;
    if (bytes < 1024) break;
  }
  return concatenate(std::fixed, std::setprecision(1), bytes, " ", unit);
}

double left_on_node() {
  const double machine = 1024 * read_number("/proc/meminfo", "MemAvailable:").value_or(unlimited);
  return std::max(0.0, std::min(machine, left_in_control_group()));
}

double left_on_host() {
  return std::max(0.0, std::min({left_on_node(), left_under_limit(RLIMIT_AS, "VmSize:"),
                                 left_under_limit(RLIMIT_DATA, "VmData:")}));
}

void require(double bytes, const std::string& purpose, double (*measure)()) {
  // Asking costs more than a small allocation does.
  constexpr double worth_asking = 1 << 22;
  if (bytes < worth_asking) return;
  const double available = measure();
  if (bytes > available) {
    fail(purpose, " needs ", in_binary_units(bytes), " of memory, but only ",
         in_binary_units(available), " is available. Use fewer elements, nodes or cells.");
  }
}

}  // namespace

double available_memory() { return detail::device_is_host ? left_on_host() : left_on_device(); }

void detail::require_host_memory(double bytes, const std::string& purpose) {
  require(bytes, purpose, left_on_host);
}

void require_memory(double bytes, const std::string& purpose) {
  require(bytes, purpose, available_memory);
}

void require_memory(double bytes, const std::string& purpose, const Communicator& comm) {
  const double on_node = detail::sum_on_node(comm, bytes);
  comm.together([&] {
    if (detail::device_is_host) require(on_node, purpose, left_on_node);
    require_memory(bytes, purpose);
  });
}

}  // namespace gnomon
