// States written and read by many ranks.
#include "support/files.hpp"

#include "spread.hpp"
#include "support/editor.hpp"
#include "support/mountains.hpp"

namespace gnomon::test {
namespace {

class RankFiles : public testing::Test {
 protected:
  void TearDown() override { world().any(true); }

  /// Each rank has a folder, and all use the root's for what they share.
  const Folder m_own;
  const std::string m_shared = world().broadcast(m_own / "shared.hdf5");
};

TEST_F(RankFiles, HaveTheBytesThatOneProcessWrites) {
  // At the last size, a compressed field has several chunks.
  for (const Index size : {1, 3, 17}) {
    const auto whole = mountain_state(mountains<double>({}, size));
    const auto air = mountains<double>(world(), size);
    for (const WriteOptions& options : std::vector<WriteOptions>{{},
                                                                 {FileFormat::gnomon, true},
                                                                 {FileFormat::climacore, false},
                                                                 {FileFormat::climacore, true}}) {
      write_state(m_own / "alone.hdf5", whole, {}, options);
      write_state(m_shared, mountain_state(air), {}, options);
      EXPECT_TRUE(read_file(m_shared) == read_file(m_own / "alone.hdf5"))
          << size << options.compress;

      const StateFile file(m_shared, world());
      file.verify(world());
      const Field<Flow<double>, Mountains<double>> found(
          file.space<Mountains<double>>("flow", world()), "flow");
      const auto expected = similar(get<0>(whole));
      EXPECT_EQ(found.space(), air);
      file.read(found);
      file.read(expected, "flow");
      EXPECT_TRUE(same_bits(found, expected));
    }
  }
}

// The cloud has fewer points than there may be ranks.
TEST_F(RankFiles, OfACloudAndOfAConformalSphereHaveTheBytesOfOneProcess) {
  const auto write = [](const std::string& path, const Communicator& comm) {
    const auto u =
        make_field(Sphere(CubedSphere(1, 3, PanelMap::conformal), comm), smooth_vector, "u");
    dss(u);
    const PointCloud cloud(1, {{10, 50}, {-97, 36}});
    const auto s = make_field(
        column_space<double>(Levels(0, 4, 2), cloud, comm),
        [](LonLatZ<double> p) { return p.lat + p.z; }, "s");
    write_state(path, tie(u, s));
    return s;
  };
  write(m_own / "alone.hdf5", {});
  const auto found = similar(write(m_shared, world()));
  EXPECT_TRUE(read_file(m_shared) == read_file(m_own / "alone.hdf5"));
  StateFile(m_shared, world()).read(found, "s");
  EXPECT_EQ(sum(found), 4 * (52 + 38));
}

TEST_F(RankFiles, ALoneColumnLiesOnOneRank) {
  const auto z = make_field(
      column_space<double>(Levels(0, 4, 2), 1, world()), [](auto p) { return p.z; }, "z");
  write_state(m_shared, z, {}, {FileFormat::climacore});
  assign(z, 0);
  StateFile(m_shared).read(z);
  EXPECT_EQ(sum(z), 8);
}

// MPI-IO gives a colon a meaning, and Open MPI 4 has little room for a path.
TEST_F(RankFiles, MayHaveColonsAndLongPaths) {
  const auto x = make_field(point_space<double>(9, world()), 1, "x");
  for (const std::string& name : {std::string("T12:00.hdf5"), std::string("nfs:a/x.hdf5"),
                                  std::string(200, 'a') + "/" + std::string(200, 'b')}) {
    const std::filesystem::path path = world().broadcast(m_own / name);
    world().on_root([&] { std::filesystem::create_directories(path.parent_path()); });
    write_state(path, x);
    const auto found = similar(x);
    StateFile(path, world()).read(found, "x");
    EXPECT_EQ(sum(found), 9) << name;
  }
}

TEST_F(RankFiles, AllRanksHearOfAFailure) {
  const auto x = make_field(point_space<double>(9, world()), 1, "x");
  EXPECT_ERROR(write_state(m_shared + "/no/folder", x), "Cannot write");
  if (world().size() == 1) return;
  EXPECT_ERROR(write_state(m_own / "mine.hdf5", x), "different names");
  EXPECT_ERROR(write_state(m_shared, copy(x, concatenate(world().rank()))), "different fields");
  EXPECT_ERROR(write_state(m_shared, tie(x, make_field(point_space<double>(), 1))),
               "different communicators");
  const auto fails_on_one = [](const std::string&) {
    world().together([] {
      if (world().rank() == 1) fail("the disk fell off");
    });
  };
  EXPECT_ERROR(write_atomically(m_shared, fails_on_one, world()), "the disk fell off (on rank 1)");
  EXPECT_TRUE(m_own.list().empty());
}

TEST_F(RankFiles, AllRanksThrowTheSameType) {
  const auto x = make_field(point_space<double>(9, world()), 1, "x");
  const bool is_last = world().rank() == world().size() - 1;
  write_state(m_shared, x);
  const std::string cut = m_own.write("cut.hdf5", read_file(m_shared).substr(0, 999));
  EXPECT_THROW(StateFile(is_last ? cut : m_shared, world()), DamagedFile);
  EXPECT_THROW(
      StateFile(m_shared, world()).read(make_field(point_space<double>(8, world()), 1, "x")),
      SpaceMismatch);

  world().on_root([&] { Editor(m_shared).overwrite("fields/x", std::vector<double>(9, 2)); });
  EXPECT_THROW(StateFile(m_shared, world()).verify(world()), DamagedFile);
  world().any(true);
  world().on_root([&] { Editor(m_shared).set("/", "format_version", 99); });
  EXPECT_THROW(world().on_root([&] { static_cast<void>(StateFile(m_shared)); }), UnsupportedFile);

  // The first rank that fails decides, whatever later ones throw.
  const int first = world().size() / 2;
  std::string cause;
  try {
    world().together([&] {
      if (world().rank() == first) throw SpaceMismatch("Too wide.");
      if (world().rank() > first) throw DamagedFile("Too short.");
    });
  } catch (const SpaceMismatch& mismatch) {
    cause = mismatch.cause();
  }
  EXPECT_EQ(cause, first == 0 ? "Too wide." : concatenate("Too wide. (on rank ", first, ")"));
}

TEST_F(RankFiles, ClimaCoresOwnOrderIsDealtOut) {
  if (reference_file("").empty()) GTEST_SKIP() << "GNOMON_REFERENCE_DIR is not set";
  const StateFile file(reference_file("checkpoint_shallow_water_sfc.hdf5"));
  const Field<UVVector<double>, Sphere> found(file.space<Sphere>("u", world()), "u"),
      expected(file.space<Sphere>(), "u");
  file.read(tie(found, expected));
  EXPECT_TRUE(same_bits(found, expected));
}

}  // namespace
}  // namespace gnomon::test
