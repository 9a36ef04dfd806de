#include "hdf5.hpp"

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <gnomon/core/error.hpp>
#include <utility>

namespace gnomon::detail::hdf5 {
namespace {

bool a_close_failed = false;

// HDF5's own clean-up at exit crashes on a file that it failed to close, as on a full disk.
void start_library() {
  static const bool started = H5dont_atexit() >= 0 && std::atexit([] {
                                                        if (!a_close_failed) H5close();
                                                      }) == 0;
  static_cast<void>(started);
}

// Keeps HDF5 from printing its error stack, without changing that for the caller's own calls.
class Quiet {
 public:
  Quiet() {
    start_library();
    H5Eget_auto2(H5E_DEFAULT, &m_handler, &m_data);
    H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  }
  Quiet(const Quiet&) = delete;
  Quiet& operator=(const Quiet&) = delete;
  ~Quiet() { H5Eset_auto2(H5E_DEFAULT, m_handler, m_data); }

 private:
  H5E_auto2_t m_handler = nullptr;
  void* m_data = nullptr;
};

// The innermost of HDF5's messages, cut down to the system's own where it quotes one.
std::string last_error() {
  std::string cause;
  H5Ewalk2(
      H5E_DEFAULT, H5E_WALK_DOWNWARD,
      [](unsigned, const H5E_error2_t* error, void* text) {
        *static_cast<std::string*>(text) = error->desc;
        return 0;
      },
      &cause);
  const std::string quote = "error message = '";
  const std::size_t start = cause.find(quote);
  if (start == std::string::npos) return cause;
  cause.erase(0, start + quote.size());
  return cause.substr(0, cause.find('\''));
}

void release(const hid_t* id) {
  const Quiet quiet;
  if (*id >= 0 && H5Idec_ref(*id) < 0) a_close_failed = true;
  delete id;
}

}  // namespace

template <class Result>
Result Node::check(Result result, const std::string& subject) const {
  if (result < 0) fail(m_context, " (", subject, ": ", last_error(), ").");
  return result;
}

Node::Id Node::own(hid_t id, const std::string& subject) const {
  return {new hid_t(check(id, subject)), release};
}

Node Node::create_file(const std::string& path, const std::string& shown) {
  const Quiet quiet;
  Node file(nullptr, "Cannot write \"" + shown + '"');
  file.m_id =
      file.own(H5Fcreate(path.c_str(), H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT), "creating");
  return file;
}

Node Node::open_file(const std::string& path) {
  const Quiet quiet;
  if (!std::ifstream(path)) fail("Cannot read \"", path, "\": ", std::strerror(errno), ".");
  if (H5Fis_hdf5(path.c_str()) <= 0) fail("\"", path, "\" is not an HDF5 file.");
  Node file(nullptr, "\"" + path + "\" is damaged or incomplete");
  file.m_id = file.own(H5Fopen(path.c_str(), H5F_ACC_RDONLY, H5P_DEFAULT), "opening");
  return file;
}

void Node::close_file() {
  const Quiet quiet;
  const herr_t result = H5Fclose(std::exchange(*m_id, -1));
  a_close_failed = a_close_failed || result < 0;
  check(result, "closing");
}

Node Node::create_group(const std::string& name) const {
  const Quiet quiet;
  const Id options = own(H5Pcreate(H5P_GROUP_CREATE), name);
  check(H5Pset_obj_track_times(*options, false), name);
  return {own(H5Gcreate2(*m_id, name.c_str(), H5P_DEFAULT, *options, H5P_DEFAULT), name),
          m_context};
}

// Without the times of its objects, the same state makes the same bytes.
template <class T>
Node Node::create_dataset(const std::string& name, const std::vector<hsize_t>& shape,
                          const T* values) const {
  const Quiet quiet;
  const hid_t type = sizeof(T) == 4 ? H5T_NATIVE_FLOAT : H5T_NATIVE_DOUBLE;
  const Id space =
      own(H5Screate_simple(static_cast<int>(shape.size()), shape.data(), nullptr), name);
  const Id options = own(H5Pcreate(H5P_DATASET_CREATE), name);
  check(H5Pset_obj_track_times(*options, false), name);
  const Id dataset =
      own(H5Dcreate2(*m_id, name.c_str(), type, *space, H5P_DEFAULT, *options, H5P_DEFAULT), name);
  check(H5Dwrite(*dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values), name);
  check(H5Dflush(*dataset), name);
  return {dataset, m_context};
}

template Node Node::create_dataset(const std::string&, const std::vector<hsize_t>&,
                                   const float*) const;
template Node Node::create_dataset(const std::string&, const std::vector<hsize_t>&,
                                   const double*) const;

Node Node::open(const std::string& name) const {
  const Quiet quiet;
  return {own(H5Oopen(*m_id, name.c_str(), H5P_DEFAULT), name), m_context};
}

std::vector<std::string> Node::children() const {
  const Quiet quiet;
  std::vector<std::string> names;
  const auto append = [](hid_t, const char* name, const H5L_info_t*, void* list) {
    static_cast<std::vector<std::string>*>(list)->emplace_back(name);
    return 0;
  };
  check(H5Literate(*m_id, H5_INDEX_NAME, H5_ITER_INC, nullptr, append, &names), "listing");
  return names;
}

std::vector<hsize_t> Node::shape() const {
  const Quiet quiet;
  const Id space = own(H5Dget_space(*m_id), "shape");
  std::vector<hsize_t> extents(H5S_MAX_RANK);
  const int rank = check(H5Sget_simple_extent_dims(*space, extents.data(), nullptr), "shape");
  extents.resize(static_cast<std::size_t>(rank));
  return extents;
}

void Node::read(double* values) const {
  const Quiet quiet;
  check(H5Dread(*m_id, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, values), "reading values");
}

void Node::write_attribute(const std::string& name, hid_t type, const void* value) const {
  const Quiet quiet;
  const Id space = own(H5Screate(H5S_SCALAR), name);
  const Id attribute =
      own(H5Acreate2(*m_id, name.c_str(), type, *space, H5P_DEFAULT, H5P_DEFAULT), name);
  check(H5Awrite(*attribute, type, value), name);
}

void Node::set(const std::string& name, double value) const {
  write_attribute(name, H5T_NATIVE_DOUBLE, &value);
}

void Node::set(const std::string& name, Index value) const {
  write_attribute(name, H5T_NATIVE_INT64, &value);
}

void Node::set(const std::string& name, const std::string& text) const {
  const Quiet quiet;
  const Id type = own(H5Tcopy(H5T_C_S1), name);
  check(H5Tset_size(*type, text.size() + 1), name);
  check(H5Tset_cset(*type, H5T_CSET_UTF8), name);
  write_attribute(name, *type, text.c_str());
}

bool Node::has(const std::string& name) const {
  const Quiet quiet;
  return check(H5Aexists(*m_id, name.c_str()), name) > 0;
}

Node::Id Node::open_scalar(const std::string& name) const {
  Id attribute = own(H5Aopen(*m_id, name.c_str(), H5P_DEFAULT), name);
  if (H5Sget_simple_extent_npoints(*own(H5Aget_space(*attribute), name)) != 1) {
    fail(m_context, " (", name, ": not a single value).");
  }
  return attribute;
}

double Node::real(const std::string& name) const {
  const Quiet quiet;
  double value = 0;
  check(H5Aread(*open_scalar(name), H5T_NATIVE_DOUBLE, &value), name);
  return value;
}

Index Node::integer(const std::string& name) const {
  const Quiet quiet;
  Index value = 0;
  check(H5Aread(*open_scalar(name), H5T_NATIVE_INT64, &value), name);
  return value;
}

std::string Node::text(const std::string& name) const {
  const Quiet quiet;
  const Id attribute = open_scalar(name);
  const Id type = own(H5Aget_type(*attribute), name);
  constexpr std::size_t longest = 1 << 16;
  if (H5Tget_class(*type) != H5T_STRING || H5Tget_size(*type) > longest) {
    fail(m_context, " (", name, ": not text).");
  }
  // h5py writes this form when a person edits an attribute.
  if (H5Tis_variable_str(*type) > 0) {
    char* letters = nullptr;
    check(H5Aread(*attribute, *type, &letters), name);
    std::string value = letters != nullptr ? letters : "";
    H5free_memory(letters);
    return value;
  }
  std::vector<char> letters(H5Tget_size(*type) + 1);
  check(H5Aread(*attribute, *type, letters.data()), name);
  return letters.data();
}

std::vector<std::string> Node::attributes() const {
  const Quiet quiet;
  std::vector<std::string> names;
  const auto append = [](hid_t, const char* name, const H5A_info_t*, void* list) {
    static_cast<std::vector<std::string>*>(list)->emplace_back(name);
    return 0;
  };
  check(H5Aiterate2(*m_id, H5_INDEX_NAME, H5_ITER_INC, nullptr, append, &names), "listing");
  return names;
}

}  // namespace gnomon::detail::hdf5
