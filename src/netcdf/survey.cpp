#include "survey.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <vector>

#include "../io/hdf5.hpp"
#include "file.hpp"

namespace gnomon::detail {
namespace {

constexpr int deepest_group = 32;
constexpr int most_objects = 20'000, longest_classic_list = 65'535;

[[noreturn]] void fail_as_truncated(const std::string& path) {
  fail("\"", path, "\" is truncated or damaged: it does not hold all that its header describes. ",
       "Copy it again.");
}

/// A file in memory, followed by a margin. Only the pages that are used are read.
class MappedFile {
 public:
  MappedFile(const std::string& path, std::size_t size) : m_size(size) {
    m_start = static_cast<char*>(
        mmap(nullptr, size + margin, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    const std::size_t last_page = size - size % static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
    const bool is_mapped =
        m_start != MAP_FAILED && descriptor >= 0 &&
        mmap(m_start, size, PROT_READ, MAP_PRIVATE | MAP_FIXED, descriptor, 0) != MAP_FAILED &&
        mprotect(m_start + last_page, size + margin - last_page, PROT_READ | PROT_WRITE) == 0;
    const int cause = errno;
    if (descriptor >= 0) close(descriptor);
    if (is_mapped) return;
    if (m_start != MAP_FAILED) munmap(m_start, size + margin);
    fail("Cannot read \"", path, "\". ", std::strerror(cause), ".");
  }
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;
  ~MappedFile() { munmap(m_start, m_size + margin); }

  void fill_margin(char byte) const { std::memset(m_start + m_size, byte, margin); }
  int open_in_netcdf(int* id) const {
    return nc_open_mem("mapped", NC_NOWRITE, m_size + margin, m_start, id);
  }

 private:
  // NetCDF reads a header in blocks of 4 KiB, which may end past a small file that is whole.
  static constexpr std::size_t margin = 8192;

  char* m_start;
  std::size_t m_size;
};

// It is not in the file if it cannot be read, or if it changes with the margin.
bool has_last_value(const MappedFile& mapped, int id, int variable) {
  int rank = 0;
  if (nc_inq_varndims(id, variable, &rank) != NC_NOERR || rank > NC_MAX_VAR_DIMS) return false;
  std::vector<int> dimensions(static_cast<std::size_t>(rank));
  nc_inq_vardimid(id, variable, dimensions.data());
  std::vector<std::size_t> last;
  for (const int dimension : dimensions) {
    std::size_t length = 0;
    if (nc_inq_dimlen(id, dimension, &length) != NC_NOERR) return false;
    if (length == 0) return true;
    last.push_back(length - 1);
  }
  std::array<std::uint64_t, 2> bits = {};
  for (std::size_t byte = 0; byte < bits.size(); ++byte) {
    mapped.fill_margin(static_cast<char>(byte));
    if (nc_get_var1(id, variable, last.data(), &bits[byte]) != NC_NOERR) return false;
  }
  return bits[0] == bits[1];
}

// NetCDF allocates for the counts of dimensions and of variables before it reads any, and crashes
// if that fails. Any other damage is left for it to find.
void check_classic_counts(std::istream& in, char version, const std::string& path) {
  const auto number = [&](int bytes) {
    std::uint64_t value = 0;
    for (int k = 0; k < bytes; ++k) value = value << 8U | static_cast<unsigned char>(in.get());
    return in ? value : 0;
  };
  const auto count = [&] { return number(version == 5 ? 8 : 4); };
  const auto list = [&] {
    number(4);  // its tag
    return count();
  };
  const auto skip = [&](std::uint64_t bytes) {
    in.seekg(static_cast<std::streamoff>((bytes + 3) / 4 * 4), std::ios::cur);
  };
  const auto limited = [&](std::uint64_t found, std::uint64_t most, const char* what) {
    if (found <= most) return found;
    fail("\"", path, "\" is damaged, or has more than the limit of ", most, ' ', what,
         ". Copy it again, or copy the variable to a file of its own.");
  };
  count();  // of records
  for (auto left = limited(list(), longest_classic_list, "dimensions"); left > 0 && in; --left) {
    skip(count());
    count();
  }
  for (auto left = limited(list(), longest_classic_list, "global attributes"); left > 0 && in;
       --left) {
    constexpr std::array<std::uint64_t, 12> bytes_of_type = {0, 1, 1, 2, 4, 4, 8, 1, 2, 4, 8, 8};
    skip(count());
    const std::uint64_t type = number(4);
    skip(count() * bytes_of_type[type < bytes_of_type.size() ? type : 0]);
  }
  limited(list(), most_objects, "variables");
}

// NetCDF reads zeros past the end of such a file, but fails past the end of a block of memory.
void survey_classic(const std::string& path, std::size_t size) {
  const MappedFile mapped(path, size);
  // Zeros would pass for the empty lists of a header.
  mapped.fill_margin(1);
  int id = 0, count = 0;
  if (mapped.open_in_netcdf(&id) != NC_NOERR) fail_as_truncated(path);
  bool is_whole = nc_inq_nvars(id, &count) == NC_NOERR;
  for (int variable = 0; is_whole && variable < count; ++variable)
    is_whole = has_last_value(mapped, id, variable);
  nc_close(id);
  if (!is_whole) fail_as_truncated(path);
}

/// NetCDF opens every group by recursion, and follows links round in circles.
struct GroupWalk {
  StoredBytes stored;
  int depth = 0, objects = 0;
  bool has_outside_link = false;

  bool is_past_limits() const {
    return depth > deepest_group || objects > most_objects || has_outside_link;
  }

  void enter(hid_t group) {
    H5Literate(group, H5_INDEX_NAME, H5_ITER_NATIVE, nullptr, visit, this);
  }

  static herr_t visit(hid_t group, const char* name, const H5L_info_t* link, void* erased) {
    GroupWalk& walk = *static_cast<GroupWalk*>(erased);
    ++walk.objects;
    walk.has_outside_link = link->type != H5L_TYPE_HARD && link->type != H5L_TYPE_SOFT;
    if (walk.is_past_limits()) return 1;
    const hid_t object = H5Oopen(group, name, H5P_DEFAULT);
    if (object < 0) return 0;
    if (H5Iget_type(object) == H5I_GROUP) {
      ++walk.depth;
      if (!walk.is_past_limits()) walk.enter(object);
      if (!walk.is_past_limits()) --walk.depth;
    } else if (H5Iget_type(object) == H5I_DATASET && walk.depth == 0) {
      walk.stored[name] = static_cast<double>(H5Dget_storage_size(object));
    }
    H5Oclose(object);
    return walk.is_past_limits() ? 1 : 0;
  }
};

// Whatever else HDF5 cannot open is left for NetCDF to name.
StoredBytes survey_groups(const std::string& path) {
  const hdf5::Quiet quiet;
  const hid_t file = H5Fopen(path.c_str(), H5F_ACC_RDONLY, H5P_DEFAULT);
  if (file < 0) {
    bool is_truncated = false;
    const auto look = [](unsigned, const H5E_error2_t* error, void* found) -> herr_t {
      if (error->min_num == H5E_TRUNCATED) *static_cast<bool*>(found) = true;
      return 0;
    };
    H5Ewalk2(H5E_DEFAULT, H5E_WALK_DOWNWARD, look, &is_truncated);
    if (is_truncated) fail_as_truncated(path);
    return {};
  }
  GroupWalk walk;
  walk.enter(file);
  H5Fclose(file);
  if (walk.depth > deepest_group) {
    fail("\"", path, "\" nests its groups deeper than the limit of ", deepest_group,
         ". Copy the variable to a file of its own.");
  }
  if (walk.objects > most_objects) {
    fail("\"", path, "\" has more than the limit of ", most_objects,
         " variables and groups. Copy the variable to a file of its own.");
  }
  if (walk.has_outside_link)
    fail("\"", path, "\" links to another file. Copy the variable to a file of its own.");
  return walk.stored;
}

}  // namespace

StoredBytes survey_netcdf(const std::string& path) {
  std::error_code error;
  const std::size_t size = std::filesystem::file_size(path, error);
  if (error) {
    fail(
        "Cannot read \"", path, "\". ",
        error == std::errc::not_supported ? "It is not a regular file" : error.message(), ".",
        path.find("://") == std::string::npos ? "" : " Gnomon reads no URL, so download it first.");
  }
  std::array<char, 4> magic = {};
  std::ifstream in(path, std::ios::binary);
  in.read(magic.data(), magic.size());
  if (std::string_view(magic.data(), 3) != "CDF") return survey_groups(path);
  check_classic_counts(in, magic[3], path);
  survey_classic(path, size);
  return {};
}

}  // namespace gnomon::detail
