#include "files.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>

namespace gnomon::test {

namespace fs = std::filesystem;

Folder::Folder() {
  std::string pattern = fs::temp_directory_path() / "gnomon-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot create " + pattern);
  m_path = pattern;
}

Folder::~Folder() {
  std::error_code ignored;
  fs::remove_all(m_path, ignored);
}

std::string Folder::write(const std::string& name, const std::string& text) const {
  std::ofstream(m_path / name, std::ios::binary) << text;
  return m_path / name;
}

std::vector<std::string> Folder::list(const std::string& subfolder) const {
  std::vector<std::string> names;
  for (const auto& entry : fs::directory_iterator(m_path / subfolder)) {
    names.push_back(entry.path().filename());
  }
  std::sort(names.begin(), names.end());
  return names;
}

std::string read_file(const std::string& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path);
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

Table read_table(const std::string& path) {
  std::istringstream lines(read_file(path));
  std::vector<std::vector<double>*> columns;
  Table table;
  for (std::string line, cell; std::getline(lines, line);) {
    const bool is_header = columns.empty();
    std::istringstream cells(line);
    for (std::size_t k = 0; std::getline(cells, cell, ','); ++k) {
      if (is_header) {
        columns.push_back(&table[cell]);
      } else {
        columns.at(k)->push_back(std::strtod(cell.c_str(), nullptr));
      }
    }
  }
  return table;
}

Table in_order_of(const Table& like, const Table& table) {
  using Key = Array<XYZVector<double>, 2>;
  const auto keys_of = [](const Table& rows) {
    std::vector<Key> keys;
    for (std::size_t k = 0; k < rows.at("lon").size(); ++k) {
      const auto direction = [&](const std::string& prefix) {
        return local_axes(
            LonLat<double>{rows.at(prefix + "lon")[k], rows.at(prefix + "lat")[k]})[2];
      };
      keys.push_back({{direction(""), direction("elem_")}});
    }
    return keys;
  };
  const std::vector<Key> wanted = keys_of(like), keys = keys_of(table);
  if (wanted.size() != keys.size()) throw std::runtime_error("the tables differ in length");
  Table ordered;
  for (const Key& key : wanted) {
    const auto match = std::find_if(
        keys.begin(), keys.end(), [&](const Key& other) { return norm_sqr(other - key) < 1e-26; });
    if (match == keys.end()) throw std::runtime_error("a node is in only one of the tables");
    for (const auto& [name, column] : table) ordered[name].push_back(column[match - keys.begin()]);
  }
  return ordered;
}

}  // namespace gnomon::test
