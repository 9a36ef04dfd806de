// Files that are not what they should be.
#include "support/editor.hpp"
#include "support/files.hpp"
#include "support/mountains.hpp"

namespace gnomon::test {
namespace {

class Damage : public testing::Test {
 protected:
  void SetUp() override { write_state(m_path, make_field(Sphere(CubedSphere(1, 2)), 1, "h")); }

  const Folder m_folder;
  const std::string m_path = m_folder / "s.hdf5";
};

TEST_F(Damage, EachKindOfBadFileIsNamed) {
  const std::string whole = read_file(m_path);
  EXPECT_ERROR(StateFile(m_folder / "none"), "No such file");
  EXPECT_ERROR(StateFile(m_folder / "."), "not a regular file");
  EXPECT_ERROR(StateFile(m_folder.write("text", "hello")), "not an HDF5 file");
  for (const std::size_t size :
       {std::size_t{0}, std::size_t{5}, std::size_t{40}, std::size_t{100}, whole.size() - 1}) {
    EXPECT_ERROR(StateFile(m_folder.write("cut", whole.substr(0, size))), "is truncated");
  }
  EXPECT_ERROR(
      StateFile(m_folder.write("header", std::string(whole).replace(whole.find("radius"), 1, "R"))),
      "is corrupt");
  H5Fclose(H5Fcreate((m_folder / "other").c_str(), H5F_ACC_EXCL, H5P_DEFAULT, H5P_DEFAULT));
  EXPECT_ERROR(StateFile(m_folder / "other"), "foreign");
  Editor(m_path).set("/", "format_version", 99);
  EXPECT_ERROR(StateFile(m_path), "version 99", "newer Gnomon");
}

TEST_F(Damage, FormatVersion1IsRefused) {
  Editor(m_path).set("/", "format_version", 1);
  Editor(m_path).erase("fields/h", "kinds");
  EXPECT_ERROR(StateFile(m_path), "has format version 1", "No release wrote");
  EXPECT_THROW(StateFile{m_path}, UnsupportedFile);
}

TEST_F(Damage, TheTypeOfTheErrorSaysWhetherAFileIsDamaged) {
  const std::string whole = read_file(m_path);
  for (const std::string& bytes : {std::string("hello"), whole.substr(0, 5), whole.substr(0, 999)})
    EXPECT_THROW(StateFile(m_folder.write("bad", bytes)), DamagedFile);
  Editor(m_path).overwrite("fields/h", std::vector<double>(24 * 16, 2));
  EXPECT_THROW(StateFile(m_path).verify(), DamagedFile);
  Editor(m_path).set("fields/h", "kinds", "spinor");
  EXPECT_THROW(StateFile{m_path}, DamagedFile);
  Editor(m_folder.write("s.hdf5", whole)).set("space", "nq", 1000);
  EXPECT_THROW(StateFile{m_path}, DamagedFile);

  Editor(m_path).set("/", "format_version", 99);
  EXPECT_THROW(StateFile{m_path}, UnsupportedFile);
  Editor(m_path).erase("/", "format_version");
  EXPECT_THROW(StateFile{m_path}, UnsupportedFile);

  const auto is_plain = [](const std::function<void()>& action) {
    try {
      action();
    } catch (const Error& error) {
      return typeid(error) == typeid(Error);
    }
    return false;
  };
  EXPECT_TRUE(is_plain([&] { static_cast<void>(StateFile(m_folder / "none")); }));
  EXPECT_TRUE(is_plain([&] {
    write_state(m_path, make_field(Sphere(CubedSphere(1, 2)), 1, "h"),
                {0, 0, {}, {{"long", std::string(70000, 'a')}}});
  }));
}

TEST_F(Damage, ChangedValuesAreRefusedUntilTheirChecksumIsDeleted) {
  const std::vector<double> twos(24 * 16, 2);
  Editor(m_path).overwrite("fields/h", twos);
  const auto h = make_field(Sphere(CubedSphere(1, 2)), 7, "h");
  EXPECT_ERROR(StateFile(m_path).read(h), "is corrupt", "checksum of \"h\"", "crc32");
  EXPECT_EQ(min(h), 7);
  Editor(m_path).erase("fields/h", "crc32");
  EXPECT_EQ(StateFile(m_path).values("h"), twos);
}

TEST_F(Damage, SizesAreCheckedWhenAFileIsOpened) {
  Editor(m_path).set("space", "nq", 1000);
  EXPECT_ERROR(StateFile(m_path), "is corrupt", "1000");
  Editor(m_path).set("space", "nq", 4);
  Editor(m_path).set("space", "panel_size", 18000);
  EXPECT_ERROR(StateFile(m_path), "is corrupt", "does not fit");
  // Half a terabyte that fits the mesh, in a file of a few kilobytes.
  Editor(m_path).move("space/coordinates", "old");
  Editor(m_path).add_dataset("space/coordinates", {hsize_t{6} * 18000 * 18000, 2, 4, 4}, {});
  EXPECT_ERROR(StateFile(m_path), "is corrupt", "more than the file holds");
}

// All that a reader can learn, to the last bit.
std::string contents(const std::string& path) {
  const StateFile file(path);
  std::ostringstream text;
  text << file << std::hexfloat << file.info().time;
  for (const std::string& name : file.field_names()) {
    for (const double value : file.values(name)) text << value;
  }
  const auto faces = file.space<Mountains<double>>("w");
  for (const double z : scalars(make_field(faces, [](auto p) { return p.z; }))) text << z;
  return text.str() + join_names(std::get<Interval>(file.mesh("field")).sides());
}

std::string corrupted(std::string bytes, std::mt19937& random) {
  const auto below = [&](std::size_t limit) { return random() % limit; };
  const std::size_t at = below(bytes.size()), length = std::min(bytes.size() - at, 1 + below(256));
  switch (below(8)) {
    case 0: return bytes.substr(0, at);
    case 1: return bytes.erase(at, length);
    case 2: return bytes.replace(at, length, length, below(2) == 0 ? '\0' : '\xff');
    case 3:
      return bytes.replace(at, length, bytes.substr(below(bytes.size() - length + 1), length));
    case 4:
      std::generate_n(&bytes[at], length, [&] { return static_cast<char>(random()); });
      return bytes;
    default: bytes[at] = static_cast<char>(bytes[at] ^ 1 << below(8)); return bytes;
  }
}

class Corruption : public testing::TestWithParam<WriteOptions> {};

TEST_P(Corruption, AThousandGiveAnErrorOrTheRightState) {
  const Folder folder;
  const std::string path = folder / "s.hdf5";
  StateInfo info{1.5, 3, {{"w", "m s-1"}}, {{"long", std::string(5000, 'a')}}};
  for (int k = 0; k < 12; ++k) info.notes[concatenate("topic ", k)] = "text";
  const auto [flow, w, latitude] = mountain_state(mountains<double>());
  const Line channel(Interval(0, 1, 2, "inlet", "outlet"), Quadrature::gauss(1));
  write_state(path, tie(flow, w, latitude, make_field(channel, 1)), info, GetParam());
  const std::string whole = read_file(path), expected = contents(path);
  std::mt19937 random(5);
  int refused = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    folder.write("s.hdf5", corrupted(whole, random));
    try {
      EXPECT_TRUE(contents(path) == expected) << "trial " << trial;
    } catch (const DamagedFile& error) {
      EXPECT_TRUE(mentions(error.what(), {"s.hdf5\" is "})) << "trial " << trial;
      ++refused;
    }
    std::filesystem::remove(path);
  }
  // The rest fell on padding, or on what only people read.
  EXPECT_GT(refused, 500);
}

INSTANTIATE_TEST_SUITE_P(Formats, Corruption,
                         testing::Values(WriteOptions{}, WriteOptions{FileFormat::gnomon, true},
                                         WriteOptions{FileFormat::climacore}));

}  // namespace
}  // namespace gnomon::test
