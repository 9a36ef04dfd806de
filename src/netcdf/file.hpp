// An open NetCDF file, whose errors name it. This is the one header that includes NetCDF.
#pragma once

#include <netcdf.h>
#include <netcdf_mem.h>

#include <filesystem>
#include <gnomon/core/error.hpp>
#include <utility>

namespace gnomon::detail {

/// The long name of levels that follow terrain, which are not to be read as heights.
constexpr const char* following_levels = "height of the level where there is no terrain";

class NetcdfFile {
 public:
  // NetCDF would take a path that looks like a URL for one, so each is made absolute.

  explicit NetcdfFile(const std::string& path) : m_name(path), m_action("read") {
    check(nc_open(local(path).c_str(), NC_NOWRITE, &m_id));
  }
  /// Creates `temporary`, on its way to being `path`.
  NetcdfFile(const std::string& path, const std::string& temporary)
      : m_name(path), m_action("write") {
    check(nc_create(local(temporary).c_str(), NC_CLOBBER | NC_64BIT_OFFSET, &m_id));
  }
  NetcdfFile(const NetcdfFile&) = delete;
  NetcdfFile& operator=(const NetcdfFile&) = delete;
  ~NetcdfFile() {
    if (m_id >= 0) nc_close(m_id);
  }

  int id() const { return m_id; }
  const std::string& name() const { return m_name; }

  void check(int status) const {
    if (status != NC_NOERR)
      fail("Cannot ", m_action, " \"", m_name, "\". ", nc_strerror(status), ".");
  }
  /// The last of the data is written here, so it too can fail.
  void close() { check(nc_close(std::exchange(m_id, -1))); }

 private:
  static std::filesystem::path local(const std::string& path) {
    std::error_code unknown;
    return std::filesystem::weakly_canonical(std::filesystem::current_path() / path, unknown);
  }

  std::string m_name;
  const char* m_action;
  int m_id = -1;
};

}  // namespace gnomon::detail
