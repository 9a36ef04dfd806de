// States in Gnomon's own format: what comes back, and what is refused.
#include "support/editor.hpp"
#include "support/files.hpp"
#include "support/mountains.hpp"

namespace gnomon::test {
namespace {

template <class Space>
void check_round_trip(const Space& space) {
  using T = typename Space::Real;
  const auto flow = noise<Flow<T>>(space, 1, "flow");
  for (const bool compress : {false, true}) {
    const Folder folder;
    write_state(
        folder / "s.hdf5", tie(flow, flow.template member<1>()),
        {0.1, 7, {{"flow.u", "m s-1"}}, {{"who", "a \"quoted\", ünusual\nnote"}, {"empty", ""}}},
        {FileFormat::gnomon, compress});
    EXPECT_EQ(folder.list(), Names{"s.hdf5"});

    const StateFile file(folder / "s.hdf5");
    file.verify();
    EXPECT_EQ(file.info().time, 0.1);
    EXPECT_EQ(file.info().step, 7);
    EXPECT_EQ(file.info().units.at("flow.u"), "m s-1");
    EXPECT_EQ(file.info().notes.at("who"), "a \"quoted\", ünusual\nnote");
    EXPECT_EQ(file.info().notes.at("empty"), "");
    EXPECT_EQ(file.field_names(), (Names{"flow", "flow.u"}));
    EXPECT_EQ(file.components("flow"), (Names{"h", "u.u", "u.v"}));
    EXPECT_EQ(file.values("flow.u"), scalars(flow.template member<1>()));
    EXPECT_EQ(file.values("flow.h"), scalars(flow.template member<0>()));
    const auto rebuilt = file.space<Space>();
    EXPECT_EQ(rebuilt, space);
    const Field<Flow<T>, Space> read(rebuilt, "flow");
    file.read(read);
    EXPECT_EQ(scalars(read), scalars(flow));
  }
}

TEST(StateFile, GivesBackTheFieldsAndTheirSpace) {
  const Plane plane(Rectangle(Interval::periodic(0, 1, 2), Interval(-1, 3, 3)),
                    Quadrature::gauss(2));
  const Line line(Interval(0, 1, 5, "inlet", "outlet"), Quadrature::gauss_lobatto(3));
  check_round_trip(
      SpectralSpace<float, 4>(CubedSphere(3, 2, ElementMap::equiangular), AreaCorrection::bubble));
  check_round_trip(AnySphere(CubedSphere(3, 3, PanelMap::conformal), Quadrature::uniform(2)));
  check_round_trip(
      AnySphere(CubedSphere(3, 3, ElementMap::equidistant), Quadrature::closed_uniform(3)));
  check_round_trip(plane);
  check_round_trip(line);
  check_round_trip(point_space<double>(3));
  check_round_trip(column_space<double>(Levels(-5, 0, 6, Stretching::tanh(0.5).from_top()), 2));
  check_round_trip(ExtrudedSpace(line, Levels(0, 1, 3).periodic()).faces());
  // More than one compressed chunk, the last of them part full.
  check_round_trip(ExtrudedSpace(Sphere(CubedSphere(1, 5)), Levels(0, 1, 30)));
}

TEST(StateFile, GivesBackAVectorOfDualNumbers) {
  const Folder folder;
  const auto u = noise<UVVector<Dual<double>>>(Sphere(CubedSphere(1, 1)), 1, "u"),
             found = similar(u);
  write_state(folder / "s.hdf5", tie(u));
  StateFile(folder / "s.hdf5").read(found);
  EXPECT_EQ(scalars(found), scalars(u));
}

TEST(StateFile, TellsTheKindsOfSphereApart) {
  const Folder folder;
  const std::string path = folder / "s.hdf5";
  const auto on = [](PanelMap map) { return make_field(Sphere(CubedSphere(1, 3, map)), 1, "h"); };
  write_state(path, on(PanelMap::equiangular));
  EXPECT_EQ(Editor(path).text("space", "mesh"), "cubed_sphere");
  write_state(path, on(PanelMap::conformal));
  EXPECT_EQ(Editor(path).text("space", "mesh"), "conformal_cubed_sphere");
  EXPECT_ERROR(StateFile(path).read(on(PanelMap::equiangular)), "is on the conformal cubed sphere");
}

TEST(StateFile, KeepsDepthTerrainMaskAndStretching) {
  check_round_trip(mountains<float>());
  check_round_trip(mountains<double>().faces());
  check_round_trip(LevelSpace(mountains<double>().faces(), 2));
  check_round_trip(mountains<double>().horizontal());
}

TEST(StateFile, ValuesFillAMaskedFieldButMaskedOnesFillNoOther) {
  const Folder folder;
  const AnySphere wet = mountains<double>().horizontal();
  const AnySphere& whole = wet.without_mask();
  write_state(folder / "s.hdf5", tie(make_field(wet, 5, "wet"), make_field(whole, 7, "whole")));
  const StateFile file(folder / "s.hdf5");
  EXPECT_TRUE(mentions(concatenate(file), {"1 of 54 columns masked", "min 5, mean 5, max 5"}));
  const auto field = make_field(whole, 1);
  EXPECT_THROW(file.read(field, "wet"), SpaceMismatch);
  file.read(Field<double, AnySphere>(wet, field.view()), "whole");
  EXPECT_EQ(max(field), 7);
  EXPECT_EQ(min(field), 1);
}

TEST(StateFile, KeepsFieldsForARestartApartFromTheRest) {
  const Folder folder;
  const AnySphere sphere = mountains<double>().horizontal();
  const auto h = noise<double>(sphere, 1, "h"), total = noise<double>(sphere, 2, "a total");
  write_state(folder / "s.hdf5", h, {}, {FileFormat::gnomon, false, {total}});
  convert_state(StateFile(folder / "s.hdf5"), folder / "t.hdf5", {FileFormat::gnomon, true});
  const StateFile file(folder / "t.hdf5");
  EXPECT_EQ(file.field_names(), Names{"h"});
  EXPECT_EQ(file.restart_names(), Names{"a total"});
  EXPECT_EQ(file.values(""), scalars(h));
  EXPECT_EQ(file.values("a total"), scalars(total));
  EXPECT_ERROR(write_state(folder / "s.hdf5", h, {}, {FileFormat::gnomon, false, {h}}),
               "two fields are named");
  EXPECT_ERROR(write_state(folder / "s.hdf5", h, {}, {FileFormat::climacore, false, {total}}),
               "no place for the fields of a restart");
}

TEST(StateFile, HoldsFieldsOnSeveralSpacesAndSlicesOfThem) {
  const Folder folder;
  const auto air = mountains<double>();
  const auto [flow, w, latitude] = mountain_state(air);
  const auto other = noise<float>(mountains<float>({}, 2), 1, "other");
  const auto top = level(w, 4);
  const auto pillar = column(flow, 1, 1, 0);
  write_state(folder / "s.hdf5", tie(flow, w, latitude, other, top, pillar));
  const StateFile file(folder / "s.hdf5");
  EXPECT_EQ(file.space<Mountains<double>>("w"), air.faces());
  EXPECT_EQ(file.space<Mountains<float>>("other"), other.space());
  EXPECT_EQ(file.space<ColumnSpace<double>>(pillar.name()), pillar.space());
  EXPECT_EQ(file.values("other"), scalars(other));
  EXPECT_EQ(file.values(top.name()), scalars(top));
  EXPECT_EQ(file.values(pillar.name()), scalars(pillar));

  const auto single = mountain_state(mountains<float>());
  assign(get<1>(single), WVector<float>{});
  file.read(single);
  EXPECT_LT(relative_error(get<1>(single), w), epsilon<float>);
  EXPECT_ERROR(file.space<AnySphere>("w"), "Ask for an ExtrudedSpace", "Sloped");
  EXPECT_ERROR(file.space<Plane>("latitude"), "cubed sphere");
  EXPECT_ERROR(file.read(make_field(air, WVector<double>{}, "w")), "the faces", "the centres");
  const ExtrudedSpace flat(air.horizontal(), air.levels(), Depth::deep);
  EXPECT_ERROR(file.read(make_field(flat.faces(), WVector<double>{}, "w")), "SLEVE terrain");
}

TEST(StateFile, OtherToolsFindCoordinatesUnitsAndAStandardChecksum) {
  const Folder folder;
  const auto air = mountains<double>();
  write_state(folder / "s.hdf5", mountain_state(air), {0, 0, {{"w", "m s-1"}}},
              {FileFormat::gnomon, true});
  Editor file(folder / "s.hdf5");
  EXPECT_EQ(file.shape("fields/w"), (std::vector<hsize_t>{6, 1, 3, 3, 5}));
  EXPECT_EQ(file.text("fields/w", "dimensions"), "element, component, j, i, level");
  EXPECT_EQ(file.text("fields/w", "units"), "m s-1");
  EXPECT_EQ(file.text("space/coordinates", "units"), "degrees");
  const std::vector<double> w = file.values("fields/w"), points = file.values("space/coordinates");
  const std::vector<double> z = file.values("levels/z_faces"),
                            share = file.values("levels/share_faces");
  const std::vector<double> terrain = file.values("levels/terrain");
  for (std::size_t k = 0; k < w.size(); ++k) {
    const std::size_t column = k / 5;
    const double lat = points[column / 9 * 18 + 9 + column % 9];
    const double height = z[k % 5] + share[k % 5] * (terrain[column] - z[0]);
    EXPECT_NEAR(w[k], lat < 60 ? height * lat : 0, 1e-12);
  }
  // CRC-32, a bit at a time.
  std::uint32_t crc = ~0U;
  for (std::size_t k = 0; k < w.size() * sizeof(double); ++k) {
    crc ^= reinterpret_cast<const unsigned char*>(w.data())[k];
    for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (crc % 2 * 0xEDB88320U);
  }
  EXPECT_EQ(file.number("fields/w", "crc32"), ~crc);
}

TEST(StateFile, ReadsVectorsAndTensorsIntoAnotherFrame) {
  const Folder folder;
  const ExtrudedSpace air(Sphere(CubedSphere(10, 2)), Levels(0, 3, 3, Stretching::exponential(2)),
                          Depth::deep);
  const auto u = noise<UVWVector<double>>(air, 1, "u");
  write_state(folder / "s.hdf5", tie(u, materialize(outer(u, u), "stress")));
  const auto expect_read = [&](const auto& expected, const char* name) {
    const auto found = similar(expected);
    StateFile(folder / "s.hdf5").read(found, name);
    EXPECT_LT(relative_error(found, materialize(expected)), 1e-14);
  };
  expect_read(to_covariant(u), "u");
  expect_read(outer(to_contravariant(u), to_covariant(u)), "stress");
}

TEST(StateFile, CompressionShrinksASmoothState) {
  const Folder folder;
  const auto h = make_field(Sphere(CubedSphere(1, 16)), smooth_scalar, "h");
  write_state(folder / "plain.hdf5", h);
  write_state(folder / "small.hdf5", h, {}, {FileFormat::gnomon, true});
  EXPECT_LT(read_file(folder / "small.hdf5").size(),
            read_file(folder / "plain.hdf5").size() * 9 / 10);
}

// Users' files of this version must open in every later release.
TEST(StateFile, ReadsFormatVersion2) {
  const StateFile file(GNOMON_SOURCE_DIR "/tests/io/format_2.hdf5");
  file.verify();
  EXPECT_EQ(file.field_names(), (Names{"flow", "latitude", "w"}));
  EXPECT_EQ(file.info().time, 60);
  EXPECT_EQ(file.info().units.at("w"), "m s-1");
  const auto expected = mountain_state(mountains<double>());
  const Field<Flow<double>, Mountains<double>> flow(file.space<Mountains<double>>("flow"), "flow");
  const Field<WVector<double>, Mountains<double>> w(flow.space().faces(), "w");
  file.read(tie(flow, w));
  EXPECT_LT(relative_error(flow, get<0>(expected)), 1e-14);
  EXPECT_LT(relative_error(w, get<1>(expected)), 1e-14);
  EXPECT_NEAR(sum(flow.member<0>()) / sum(get<0>(expected).member<0>()), 1, 1e-14);
}

TEST(StateFile, SaysWhatDoesNotFit) {
  const Folder folder;
  const std::string path = folder / "s.hdf5";
  const Sphere sphere(CubedSphere(1, 2));
  write_state(path, make_field(sphere, 1, "h"));
  EXPECT_ERROR(StateFile(path).values("q"), "no field \"q\"", "holds: h");
  EXPECT_ERROR(StateFile(path).read(make_field(Sphere(CubedSphere(1, 3)), 0), "h"), "6 x 2 x 2",
               "6 x 3 x 3");
  EXPECT_ERROR(StateFile(path).read(make_field(Sphere(CubedSphere(1.001, 2)), 0), "h"),
               "radius 1.001");
  EXPECT_THROW(StateFile(path).read(make_field(Sphere(CubedSphere(1, 3)), 0), "h"), SpaceMismatch);
  EXPECT_ERROR(StateFile(path).read(make_field(sphere, UVVector<double>{}), "h"), "(u, v)");
}

TEST(StateFile, AFailedWriteLeavesTheOldFile) {
  const Folder folder;
  const std::string path = folder.write("s.hdf5", "old");
  const auto h = make_field(Sphere(CubedSphere(1, 1)), 1, "h");
  EXPECT_ERROR(write_state(path, tie(h, h)), "two fields are named \"h\"");
  EXPECT_ERROR(write_state(path, copy(h, "a/b")), "no slash");
  EXPECT_ERROR(write_state(path, h, {0, 0, {}, {{"essay", std::string(70000, 'a')}}}), "essay",
               "at most");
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
