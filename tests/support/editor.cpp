#include "editor.hpp"

#include <stdexcept>

namespace gnomon::test {
namespace {

void check(hid_t result) {
  if (result < 0) throw std::runtime_error("an HDF5 call failed");
}

}  // namespace

Editor::Editor(const std::string& path) { keep(H5Fopen(path.c_str(), H5F_ACC_RDWR, H5P_DEFAULT)); }

Editor::~Editor() {
  for (auto id = m_ids.rbegin(); id != m_ids.rend(); ++id) H5Idec_ref(*id);
}

hid_t Editor::keep(hid_t id) {
  check(id);
  return m_ids.emplace_back(id);
}

hid_t Editor::open(const std::string& object) {
  return keep(H5Oopen(m_ids[0], object.c_str(), H5P_DEFAULT));
}

std::vector<hsize_t> Editor::shape(const std::string& dataset) {
  std::vector<hsize_t> extents(H5S_MAX_RANK);
  extents.resize(
      H5Sget_simple_extent_dims(keep(H5Dget_space(open(dataset))), extents.data(), nullptr));
  return extents;
}

std::vector<double> Editor::values(const std::string& dataset) {
  std::vector<double> all(H5Sget_simple_extent_npoints(keep(H5Dget_space(open(dataset)))));
  check(H5Dread(open(dataset), H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, all.data()));
  return all;
}

std::string Editor::text(const std::string& object, const std::string& name) {
  const hid_t attribute = H5Aopen(open(object), name.c_str(), H5P_DEFAULT);
  const hid_t type = keep(H5Aget_type(attribute));
  std::string letters(H5Tget_size(type), '\0');
  check(H5Aread(attribute, type, letters.data()));
  H5Aclose(attribute);
  return letters;
}

double Editor::number(const std::string& object, const std::string& name) {
  double value = 0;
  check(H5Aread(keep(H5Aopen(open(object), name.c_str(), H5P_DEFAULT)), H5T_NATIVE_DOUBLE, &value));
  return value;
}

void Editor::set(const std::string& object, const std::string& name, hid_t type,
                 const void* value) {
  if (H5Aexists(open(object), name.c_str()) > 0) erase(object, name);
  const hid_t attribute = H5Acreate2(open(object), name.c_str(), type, keep(H5Screate(H5S_SCALAR)),
                                     H5P_DEFAULT, H5P_DEFAULT);
  check(H5Awrite(attribute, type, value));
  H5Aclose(attribute);
}

// In h5py's form.
void Editor::set(const std::string& object, const std::string& name, const std::string& text) {
  const hid_t type = keep(H5Tcopy(H5T_C_S1));
  H5Tset_size(type, H5T_VARIABLE);
  const char* const letters = text.c_str();
  set(object, name, type, &letters);
}

void Editor::set(const std::string& object, const std::string& name, std::int64_t number) {
  set(object, name, H5T_NATIVE_INT64, &number);
}

void Editor::erase(const std::string& object, const std::string& name) {
  check(H5Adelete(open(object), name.c_str()));
}

void Editor::rename(const std::string& object, const std::string& from, const std::string& to) {
  set(object, to, text(object, from));
  erase(object, from);
}

void Editor::move(const std::string& from, const std::string& to) {
  check(H5Lmove(m_ids[0], from.c_str(), m_ids[0], to.c_str(), H5P_DEFAULT, H5P_DEFAULT));
}

void Editor::add_group(const std::string& path) {
  keep(H5Gcreate2(m_ids[0], path.c_str(), H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
}

void Editor::add_dataset(const std::string& path, const std::vector<hsize_t>& shape,
                         const std::vector<double>& values, hid_t type) {
  const hid_t space = keep(H5Screate_simple(static_cast<int>(shape.size()), shape.data(), nullptr));
  keep(H5Dcreate2(m_ids[0], path.c_str(), type, space, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
  if (!values.empty()) overwrite(path, values);
}

void Editor::overwrite(const std::string& dataset, const std::vector<double>& values) {
  check(H5Dwrite(open(dataset), H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, values.data()));
}

}  // namespace gnomon::test
