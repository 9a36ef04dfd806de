// Files that would take without end, or lead to other files.
#include <sys/stat.h>
#include <zlib.h>

#include "io/hdf5.hpp"
#include "io/julia_type.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace gnomon::test {
namespace {

using detail::hdf5::Node;
using detail::hdf5::Shape;
using Options = std::function<void(hid_t)>;

// Each test makes a file with HDF5's own calls. Closing it closes all that is in it.
class Limits : public testing::Test {
 protected:
  void SetUp() override {
    const hid_t access = H5Pcreate(H5P_FILE_ACCESS);
    H5Pset_fclose_degree(access, H5F_CLOSE_STRONG);
    H5Pset_libver_bounds(access, H5F_LIBVER_V110, H5F_LIBVER_V110);
    m_file = H5Fcreate((m_folder / "f").c_str(), H5F_ACC_EXCL, H5P_DEFAULT, access);
    H5Pclose(access);
  }

  Node reopened() const {
    H5Fclose(m_file);
    return Node::open_file(m_folder / "f");
  }

  hid_t add_group(const char* name) const {
    return H5Gcreate2(m_file, name, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT);
  }

  static hid_t space_of(const Shape& shape) {
    Shape most = shape;
    most[0] = H5S_UNLIMITED;
    return H5Screate_simple(static_cast<int>(shape.size()), shape.data(), most.data());
  }

  hid_t add_dataset(const char* name, hid_t space, const Options& choose) const {
    const hid_t options = H5Pcreate(H5P_DATASET_CREATE);
    choose(options);
    const hid_t dataset =
        H5Dcreate2(m_file, name, H5T_NATIVE_DOUBLE, space, H5P_DEFAULT, options, H5P_DEFAULT);
    H5Pclose(options);
    H5Sclose(space);
    return dataset;
  }

  hid_t add_deflated(const char* name, hsize_t size, hsize_t chunk) const {
    return add_dataset(name, space_of({size}), [&](hid_t options) {
      H5Pset_chunk(options, 1, &chunk);
      H5Pset_deflate(options, 1);
    });
  }

  static void put_zeros(hid_t dataset, hsize_t first, uLong bytes) {
    const std::vector<Bytef> zeros(bytes);
    uLongf size = compressBound(bytes);
    std::vector<Bytef> chunk(size);
    compress2(chunk.data(), &size, zeros.data(), bytes, 1);
    H5Dwrite_chunk(dataset, H5P_DEFAULT, 0, &first, size, chunk.data());
  }

  static void add_text(hid_t object, const std::string& name, std::size_t length) {
    const hid_t type = H5Tcopy(H5T_C_S1), space = H5Screate(H5S_SCALAR);
    H5Tset_size(type, length);
    const hid_t text = H5Acreate2(object, name.c_str(), type, space, H5P_DEFAULT, H5P_DEFAULT);
    H5Awrite(text, type, std::string(length, 'a').data());
    H5Aclose(text);
    H5Sclose(space);
    H5Tclose(type);
  }

  static std::vector<double> read(const Node& dataset, Index first, Index count, Index width = 1) {
    std::vector<double> values(static_cast<std::size_t>(count * width));
    dataset.read({0, first, count}, detail::hdf5::Number::real64, values.data());
    return values;
  }

  const Folder m_folder;
  hid_t m_file = -1;
};

TEST_F(Limits, NoOtherFileIsOpened) {
  // Opening this would wait for ever.
  const std::string pipe = m_folder / "pipe";
  mkfifo(pipe.c_str(), 0600);
  H5Lcreate_external(pipe.c_str(), "/", m_file, "link", H5P_DEFAULT, H5P_DEFAULT);
  H5Lcreate_soft("link", m_file, "alias", H5P_DEFAULT, H5P_DEFAULT);
  const hsize_t start = 0, one = 1, unlimited = H5S_UNLIMITED;
  add_dataset("external", H5Screate_simple(1, &one, nullptr),
              [&](hid_t options) { H5Pset_external(options, pipe.c_str(), 0, 8); });
  add_dataset("virtual", space_of({1}), [&](hid_t options) {
    const hid_t all = space_of({1});
    H5Sselect_hyperslab(all, H5S_SELECT_SET, &start, nullptr, &one, &unlimited);
    H5Pset_virtual(options, all, pipe.c_str(), "x", all);
    H5Sclose(all);
  });
  const Node file = reopened();
  for (const char* name : {"link", "alias", "link/x", "external", "virtual"})
    EXPECT_ERROR(file.open(name).shape(), "another file");
  EXPECT_ERROR(file.has_child("link/x"), "another file");
}

TEST_F(Limits, CyclesEnd) {
  H5Lcreate_hard(add_group("a"), ".", m_file, "a/a", H5P_DEFAULT, H5P_DEFAULT);
  H5Lcreate_soft("loop", m_file, "loop", H5P_DEFAULT, H5P_DEFAULT);
  Node node = reopened();
  EXPECT_THROW(node.open("loop"), DamagedFile);
  for (int depth = 0; depth < 32; ++depth) node = node.open("a");
  EXPECT_ERROR(node.open("a"), "nested more than 32 deep");
}

TEST_F(Limits, NamesAndTextAreCounted) {
  const hid_t full = add_group("full"), over = add_group("over");
  for (int k = 0; k <= 10000; ++k) {
    const std::string name = std::to_string(k);
    if (k > 0) H5Lcreate_soft("/", full, name.c_str(), H5P_DEFAULT, H5P_DEFAULT);
    H5Lcreate_soft("/", over, name.c_str(), H5P_DEFAULT, H5P_DEFAULT);
    add_text(over, name, 1);
  }
  add_text(full, "most", 1 << 20);
  add_text(full, "more", (1 << 20) + 1);
  const Node file = reopened(), group = file.open("full");
  EXPECT_ERROR(file.open("over").children(), "more than 10000 members in /over");
  EXPECT_ERROR(file.open("over").attributes(), "more than 10000 attributes in /over");
  EXPECT_ERROR(group.text("more"), "more than 1 MiB of text");
  // Links can lead a reader to the same object any number of times.
  for (int k = 0; k < 63; ++k) EXPECT_EQ(group.text("most").size(), 1U << 20);
  for (int k = 0; k < 10; ++k) EXPECT_EQ(group.children().size(), 10000U);
  EXPECT_ERROR(group.text("most"), "more than 64 MiB");
  EXPECT_ERROR(group.children(), "more than 100000 objects and attributes");
}

TEST_F(Limits, WhatCouldNotBeReadIsNotWritten) {
  H5Fclose(m_file);
  const Node file = Node::create_file(m_folder / "g", "g"), crowd = file.create_group("crowd");
  for (int k = 0; k < 10000; ++k) crowd.create_group(std::to_string(k));
  EXPECT_ERROR(file.create_group("/crowd/last"), "Cannot write \"g\"", "10000 members");
  const auto add_notes = [&] {
    for (int k = 0; k < 1200; ++k)
      crowd.open(std::to_string(k)).set("note", std::string(59000, 'a'));
  };
  EXPECT_ERROR(add_notes(), "Cannot write \"g\"", "64 MiB");
}

TEST_F(Limits, EachChunkMustUnpackToItsSize) {
  const hid_t dataset = add_deflated("x", 5000, 1000);
  put_zeros(dataset, 0, 8000);
  put_zeros(dataset, 1000, 7992);
  put_zeros(dataset, 2000, 1 << 20);
  put_zeros(dataset, 3000, 1 << 24);
  put_zeros(add_deflated("wide", 1, 1 << 28), 0, 8);
  const hid_t crumbs = add_deflated("crumbs", 100001, 1);
  for (hsize_t k = 0; k < 100; ++k) put_zeros(crumbs, k, 8);
  add_dataset("filtered", space_of({1}), [](hid_t options) {
    H5Pset_chunk(options, 1, Shape{1}.data());
    H5Pset_filter(options, 32000, H5Z_FLAG_OPTIONAL, 0, nullptr);
  });
  const Node file = reopened(), x = file.open("x");
  EXPECT_EQ(read(x, 0, 1000), std::vector<double>(1000));
  for (const Index first : {999, 2000, 3000, 4000})
    EXPECT_ERROR(read(x, first, 2), "is corrupt", "a chunk of /x");
  EXPECT_ERROR(file.open("wide").shape(), "a chunk larger than both 64 MiB and /wide");
  EXPECT_ERROR(file.open("crumbs").shape(), "more than 100000 chunks");
  EXPECT_ERROR(file.open("filtered"), "other filters", "h5repack");
}

TEST_F(Limits, TheChunksOfOtherToolsAreRead) {
  const Options kinds[] = {
      [](hid_t) {}, [](hid_t options) { H5Pset_fletcher32(options); },
      [](hid_t options) { H5Pset_fletcher32(options), H5Pset_deflate(options, 9); },
      [](hid_t options) {
        H5Pset_shuffle(options), H5Pset_deflate(options, 0), H5Pset_fletcher32(options);
      },
      [](hid_t options) {
        H5Pset_deflate(options, 4),
            H5Pset_chunk_opts(options, H5D_CHUNK_DONT_FILTER_PARTIAL_CHUNKS);
      }};
  std::vector<double> values(35);
  for (std::size_t k = 0; k < values.size(); ++k) values[k] = static_cast<double>(k);
  for (std::size_t k = 0; k < std::size(kinds); ++k) {
    const hid_t dataset =
        add_dataset(std::to_string(k).c_str(), space_of({5, 7}), [&](hid_t options) {
          H5Pset_chunk(options, 2, Shape{2, 3}.data());
          kinds[k](options);
        });
    H5Dwrite(dataset, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, values.data());
  }
  const Node file = reopened();
  values.erase(values.begin(), values.begin() + 7);
  for (const std::string& name : file.children()) EXPECT_EQ(read(file.open(name), 1, 4, 7), values);
}

TEST(JuliaType, HasLimits) {
  using detail::parse_julia_type;
  const auto nested = [](int depth) {
    std::string type = "UVVector{Float64}";
    for (int k = 1; k < depth; ++k) type = concatenate("NTuple{1, ", type, "}");
    return type;
  };
  EXPECT_EQ(parse_julia_type(nested(32), 2).leaves.size(), 1U);
  EXPECT_ERROR(parse_julia_type(nested(33), 2), "nested more than 32 deep");
  EXPECT_EQ(parse_julia_type("NTuple{5000, UVVector{Float64}}", 10000).leaves.size(), 5000U);
  EXPECT_ERROR(parse_julia_type("NTuple{999999, NTuple{999999, Tuple{}}}", 1), "100000 terms");
  EXPECT_ERROR(parse_julia_type("@NamedTuple{" + std::string(1001, 'a') + "::Float64}", 1), "name");
  EXPECT_ERROR(parse_julia_type(std::string(131073, 'a'), 1), "131072 bytes");
}

}  // namespace
}  // namespace gnomon::test
