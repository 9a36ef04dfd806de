// HDF5 objects that close themselves, and calls that throw an Error naming the file.
#pragma once

#include <hdf5.h>

#include <gnomon/core/kokkos.hpp>
#include <memory>
#include <string>
#include <vector>

namespace gnomon::detail::hdf5 {

/// A file, a group or a dataset.
class Node {
 public:
  /// `shown` is the name that errors give the file.
  static Node create_file(const std::string& path, const std::string& shown);
  static Node open_file(const std::string& path);
  /// Finishes a file that is being written. Everything in it must have been released.
  void close_file();

  Node create_group(const std::string& name) const;
  template <class T>
  Node create_dataset(const std::string& name, const std::vector<hsize_t>& shape,
                      const T* values) const;
  Node open(const std::string& name) const;
  std::vector<std::string> children() const;

  std::vector<hsize_t> shape() const;
  void read(double* values) const;

  void set(const std::string& name, double value) const;
  void set(const std::string& name, Index value) const;
  void set(const std::string& name, const std::string& text) const;
  bool has(const std::string& name) const;
  double real(const std::string& name) const;
  Index integer(const std::string& name) const;
  std::string text(const std::string& name) const;
  std::vector<std::string> attributes() const;

 private:
  using Id = std::shared_ptr<hid_t>;
  Node(Id id, std::string context) : m_id(std::move(id)), m_context(std::move(context)) {}

  template <class Result>
  Result check(Result result, const std::string& subject) const;
  Id own(hid_t id, const std::string& subject) const;
  Id open_scalar(const std::string& name) const;
  void write_attribute(const std::string& name, hid_t type, const void* value) const;

  Id m_id;
  std::string m_context;  ///< how an error begins
};

}  // namespace gnomon::detail::hdf5
