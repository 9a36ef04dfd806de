#include <hdf5.h>

#include "support/fields.hpp"
#include "support/files.hpp"

namespace gnomon::test {
namespace {

using Names = std::vector<std::string>;

template <class Space>
void check_round_trip(const Space& space) {
  using T = typename Space::Real;
  const Folder folder;
  const auto flow = noise<Flow<T>>(space, 1, "flow");
  write_state(folder / "s.hdf5", tie(flow, flow.template member<1>()),
              {0.1, 7, {{"flow.u", "m s-1"}}, {{"who", "a \"quoted\", ünusual\nnote"}}});
  EXPECT_EQ(folder.list(), Names{"s.hdf5"});

  const StateFile file(folder / "s.hdf5");
  EXPECT_EQ(file.info().time, 0.1);
  EXPECT_EQ(file.info().step, 7);
  EXPECT_EQ(file.info().units.at("flow.u"), "m s-1");
  EXPECT_EQ(file.info().notes.at("who"), "a \"quoted\", ünusual\nnote");
  EXPECT_EQ(file.field_names(), (Names{"flow", "flow.u"}));
  EXPECT_EQ(file.components("flow"), (Names{"h", "u.u", "u.v"}));
  EXPECT_EQ(file.values("flow.u"), scalars(flow.template member<1>()));
  const Space rebuilt(std::get<typename Space::Mesh>(file.mesh()), file.quadrature(),
                      file.area_correction());
  EXPECT_EQ(rebuilt, space);
  const Field<Flow<T>, Space> read(rebuilt, "flow");
  file.read(read);
  EXPECT_EQ(scalars(read), scalars(flow));
}

TEST(StateFile, GivesBackTheFieldsAndTheirSpace) {
  check_round_trip(
      SpectralSpace<float, 4>(CubedSphere(3, 2, ElementMap::equiangular), AreaCorrection::bubble));
  check_round_trip(
      Plane(Rectangle(Interval::periodic(0, 1, 2), Interval(-1, 3, 3)), Quadrature::gauss(2)));
  check_round_trip(Line(Interval(0, 1, 5, "inlet", "outlet"), Quadrature::gauss_lobatto(3)));
}

// Users' files of this version must open in every later release.
TEST(StateFile, ReadsFormatVersion1) {
  const StateFile file(GNOMON_SOURCE_DIR "/tests/io/format_1.hdf5");
  const AnySphere sphere(CubedSphere(6.37122e6, 2), Quadrature::gauss_lobatto(3));
  const Field<UVVector<double>, AnySphere> u(sphere, "u");
  file.read(u);
  // Williamson's case 2 goes round in 12 days.
  EXPECT_LT(error_against(u,
                          [](auto p) {
                            return UVVector<double>{{2 * math::pi * 6.37122e6 / (12 * 86400) *
                                                         std::cos(math::radians(p.lat)),
                                                     0}};
                          }),
            1e-14);
}

void overwrite(const std::string& path, const char* group, const char* name, std::int64_t value) {
  const hid_t file = H5Fopen(path.c_str(), H5F_ACC_RDWR, H5P_DEFAULT);
  const hid_t object = H5Oopen(file, group, H5P_DEFAULT);
  const hid_t attribute = H5Aopen(object, name, H5P_DEFAULT);
  ASSERT_GE(H5Awrite(attribute, H5T_NATIVE_INT64, &value), 0);
  for (const hid_t id : {attribute, object, file}) H5Idec_ref(id);
}

TEST(StateFile, SaysWhatIsWrongWithAFile) {
  const Folder folder;
  const std::string path = folder / "s.hdf5";
  const Sphere sphere(CubedSphere(1, 2));
  write_state(path, make_field(sphere, 1, "h"));
  EXPECT_ERROR(StateFile(folder / "none"), "No such file");
  EXPECT_ERROR(StateFile(folder.write("text", "hello")), "not an HDF5 file");
  EXPECT_ERROR(StateFile(folder.write("cut", read_file(path).substr(0, 5000))),
               "damaged or incomplete");
  H5Fclose(H5Fcreate((folder / "foreign").c_str(), H5F_ACC_EXCL, H5P_DEFAULT, H5P_DEFAULT));
  EXPECT_ERROR(StateFile(folder / "foreign"), "not a state that Gnomon wrote");
  EXPECT_ERROR(StateFile(path).values("q"), "no field \"q\"", "holds: h");
  EXPECT_ERROR(StateFile(path).read(make_field(Sphere(CubedSphere(1, 3)), 0), "h"), "6 x 2 x 2",
               "6 x 3 x 3");
  EXPECT_ERROR(StateFile(path).read(make_field(sphere, UVVector<double>{}), "h"), "(u, v)");
  overwrite(path, "space", "panel_size", 18000);
  EXPECT_ERROR(StateFile(path).values("h"), "damaged", "size of \"h\"");
  overwrite(path, ".", "format_version", 99);
  EXPECT_ERROR(StateFile(path), "version 99", "newer Gnomon");
}

TEST(StateFile, AFailedWriteLeavesTheOldFile) {
  const Folder folder;
  const std::string path = folder.write("s.hdf5", "old");
  const auto h = make_field(Sphere(CubedSphere(1, 1)), 1, "h");
  EXPECT_ERROR(write_state(path, tie(h, h)), "two fields are named \"h\"");
  EXPECT_ERROR(write_state(path, copy(h, "a/b")), "no slash");
  EXPECT_ERROR(write_state(folder / "no/s.hdf5", h), "Cannot write", "No such file");
  EXPECT_ERROR(write_atomically(path,
                                [&](const std::string& temporary) {
                                  folder.write(temporary, "half");
                                  fail("interrupted");
                                }),
               "interrupted");
  EXPECT_EQ(folder.list(), Names{"s.hdf5"});
  EXPECT_EQ(read_file(path), "old");
}

}  // namespace
}  // namespace gnomon::test
