// Reading and changing an HDF5 file with nothing of Gnomon's, as another tool would.
#pragma once

#include <hdf5.h>

#include <string>
#include <vector>

namespace gnomon::test {

class Editor {
 public:
  explicit Editor(const std::string& path);
  Editor(const Editor&) = delete;
  Editor& operator=(const Editor&) = delete;
  ~Editor();

  std::vector<hsize_t> shape(const std::string& dataset);
  std::vector<double> values(const std::string& dataset);
  std::string text(const std::string& object, const std::string& name);
  double number(const std::string& object, const std::string& name);

  void set(const std::string& object, const std::string& name, const std::string& text);
  void set(const std::string& object, const std::string& name, std::int64_t number);
  void erase(const std::string& object, const std::string& name);
  void rename(const std::string& object, const std::string& from, const std::string& to);
  void move(const std::string& from, const std::string& to);
  void add_group(const std::string& path);
  /// Without values, it takes no room.
  void add_dataset(const std::string& path, const std::vector<hsize_t>& shape,
                   const std::vector<double>& values, hid_t type = H5T_NATIVE_DOUBLE);
  void overwrite(const std::string& dataset, const std::vector<double>& values);

 private:
  hid_t keep(hid_t id);
  hid_t open(const std::string& object);
  void set(const std::string& object, const std::string& name, hid_t type, const void* value);

  /// The file's is first.
  std::vector<hid_t> m_ids;
};

}  // namespace gnomon::test
