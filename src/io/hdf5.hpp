// HDF5 objects that close themselves, and calls that throw an Error naming the file.
#pragma once

#include <hdf5.h>

#include <atomic>
#include <gnomon/core/communicator.hpp>
#include <gnomon/core/error.hpp>
#include <gnomon/core/kokkos.hpp>
#include <optional>
#include <variant>
#include <vector>

namespace gnomon::detail::hdf5 {

enum class Number {
  real32,
  real64,
  integer,  ///< of 64 bits
  flag,     ///< a bit field of one byte, as Julia stores a Bool
};

hid_t type_of(Number number);
inline std::size_t bytes_of(Number number) {
  return number == Number::flag ? 1 : (number == Number::real32 ? 4 : 8);
}

using Shape = std::vector<hsize_t>;
using Attribute = std::variant<bool, Index, float, double, std::string, std::vector<float>,
                               std::vector<double>, std::vector<std::string>>;

/// Longer text would lie outside its object's header, where HDF5 has no checksum for it.
constexpr std::size_t longest_text = 60000;

// A file past these limits is neither read nor written.
constexpr std::size_t most_members = 10000;  ///< of one group; and attributes of one object
constexpr std::size_t most_names = 100000;   ///< of objects and attributes, in all
constexpr std::size_t most_attribute_mebibytes = 64;
constexpr std::size_t deepest = 32;
constexpr std::size_t largest_chunk_mebibytes = 64, most_small_chunks = 100000;

/// Whether any call of HDF5 has failed.
inline bool has_failed = false;

/// `count` indices along one axis, from the `first`, and all of every other axis.
struct Slab {
  std::size_t axis;
  Index first, count;
};

/// The names that HDF5 lists, up to one more than any limit allows.
struct Listing {
  std::vector<std::string> names;
  std::size_t bytes = 0;

  template <class Info>
  static herr_t append(hid_t, const char* name, const Info*, void* listing) {
    auto& [names, bytes] = *static_cast<Listing*>(listing);
    bytes += names.emplace_back(name).size();
    return names.size() > most_members || bytes > most_attribute_mebibytes << 20 ? 1 : 0;
  }
};

/// Keeps HDF5 from printing its error stack, without changing that for the caller's own calls.
class Quiet {
 public:
  Quiet();
  Quiet(const Quiet&) = delete;
  Quiet& operator=(const Quiet&) = delete;
  ~Quiet() { H5Eset_auto2(H5E_DEFAULT, m_handler, m_data); }

 private:
  H5E_auto2_t m_handler = nullptr;
  void* m_data = nullptr;
};

/// A file, a group or a dataset.
class Node {
 public:
  /// `shown` is the name that errors give the file.
  static Node create_file(const std::string& path, const std::string& shown);
  /// For writing. Collective, and so is closing it.
  static Node reopen_file(const std::string& path, const std::string& shown,
                          const Communicator& comm = {});
  static Node open_file(const std::string& path);
  /// Finishes a file that is being written. Everything in it must have been released.
  void close_file();
  /// Leaves it open for good, for a rank that cannot count on the others to close it too.
  void abandon_file();

  /// Throws DamagedFile for a file that is being read, and Error for one that is being written.
  [[noreturn]] void fail_because(const std::string& reason) const;

  Node create_group(const std::string& name) const;
  /// It has its place in the file at once, unless it is in compressed chunks of so many rows.
  Node create_dataset(const std::string& name, const Shape& shape, Number number,
                      Index chunk_rows = 0) const;
  /// Never opens another file, for a link or for a dataset's values.
  Node open(const std::string& name) const;
  bool has_child(const std::string& name) const;
  std::vector<std::string> children() const;
  bool is_group() const;

  /// Throws unless the file holds as many values as the shape says.
  Shape shape() const;
  /// The kind that holds its values without loss.
  Number number() const;
  void read(const Slab& slab, Number number, void* values) const;
  void write(const Slab& slab, Number number, const void* values) const;
  /// `bytes` are already shuffled and deflated.
  void write_chunk(Index first_row, const std::vector<char>& bytes) const;

  void set(const std::string& name, const Attribute& value) const;
  bool has(const std::string& name) const;
  std::vector<std::string> attributes() const;
  double real(const std::string& name) const;
  std::vector<double> reals(const std::string& name) const;
  /// Reads a flag too.
  Index integer(const std::string& name) const;
  std::string text(const std::string& name) const;
  std::string text_or(const std::string& name, const std::string& fallback) const {
    return has(name) ? text(name) : fallback;
  }
  std::vector<std::string> texts(const std::string& name) const;

 private:
  using Id = std::shared_ptr<hid_t>;
  /// What all the objects of a file share.
  struct Context {
    Context(std::string name, bool writes) : shown(std::move(name)), is_for_writing(writes) {}
    std::string shown;  ///< the name that errors give the file
    bool is_for_writing;
    std::atomic<std::size_t> names = 0, bytes = 0;  ///< listed, read or written so far
  };
  Node(const std::string& shown, bool is_for_writing)
      : m_context(std::make_shared<Context>(shown, is_for_writing)) {}
  Node(Id id, const Node& parent, std::size_t depth)
      : m_id(std::move(id)), m_context(parent.m_context), m_depth(depth) {}

  [[noreturn]] void fail_in_hdf5(const std::string& subject) const;
  template <class Result>
  Result check(Result result, const std::string& subject) const {
    if (result < 0) fail_in_hdf5(subject);
    return result;
  }
  Id own(hid_t id, const std::string& subject) const;
  std::string name() const;
  Id file_access() const;
  Id creation(hid_t kind) const;
  Id link_access() const;
  /// Checks and counts an object that is about to be made, and returns its depth.
  std::size_t admit(const std::string& path) const;
  Shape extents_of(hid_t space) const;
  std::pair<Id, Id> spaces_of(const Slab& slab) const;

  // In hdf5_limits.cpp.
  [[noreturn]] void refuse(const std::string& excess) const;
  void spend(std::size_t names, std::size_t bytes) const;
  void check_count(std::size_t count, const char* things) const;
  std::size_t depth_of(const std::string& path) const;
  Shape chunk_shape(hid_t options) const;
  void check_storage() const;
  void check_chunks(const Slab& slab) const;

  /// The attribute, and how many values it has.
  std::pair<Id, std::size_t> open_attribute(const std::string& name, std::size_t most) const;
  /// A scalar, unless there is a `count`.
  void write_attribute(const std::string& name, hid_t type, const void* values,
                       std::optional<hsize_t> count = {}) const;

  Id m_id;
  std::shared_ptr<Context> m_context;
  std::size_t m_depth = 0;
  mutable std::size_t m_attributes_written = 0;
};

}  // namespace gnomon::detail::hdf5
