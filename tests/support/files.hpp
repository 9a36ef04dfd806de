// Scratch folders, tables of numbers, and the optional folder of reference data.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <gnomon/geometry/point.hpp>
#include <map>

#include "reference_folder.hpp"

namespace gnomon::test {

/// A new, empty folder, removed with all that it holds.
class Folder {
 public:
  Folder();
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder();

  std::string operator/(const std::string& name) const { return m_path / name; }
  /// Returns the file's path.
  std::string write(const std::string& name, const std::string& text) const;
  /// Sorted.
  std::vector<std::string> list(const std::string& subfolder = ".") const;

 private:
  std::filesystem::path m_path;
};

std::string read_file(const std::string& path);

/// A CSV file of numbers, by column.
using Table = std::map<std::string, std::vector<double>>;
Table read_table(const std::string& path);

/// `table` with its rows in the order of `like`'s. Rows match by `lon`, `lat`, `elem_lon` and
/// `elem_lat`, as points on the sphere.
Table in_order_of(const Table& like, const Table& table);

}  // namespace gnomon::test
