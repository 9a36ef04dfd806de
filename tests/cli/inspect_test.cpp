// `gnomon inspect` and `gnomon diff`.
#include "support/mountains.hpp"
#include "support/process.hpp"

namespace gnomon::test {
namespace {

TEST(Inspect, PrintsSpacesAndFieldsWithMeansOverVolume) {
  const Folder folder;
  const Line line(Interval(0, 3, 2), Quadrature::gauss_lobatto(3));
  const ExtrudedSpace slice(line, Levels::from_faces({0, 1, 4}));
  write_state(folder / "s.hdf5",
              tie(make_field(
                      line, [](auto p) { return p.x * p.x; }, "square"),
                  make_field(
                      slice,
                      [](auto p) {
                        return UWVector<double>{{p.z, p.x < 3 ? 1 : NAN}};
                      },
                      "wind")),
              {60, 2, {{"wind", "m s-1"}}, {{"note", "\033[2Jcleared"}}});
  const Outcome outcome = run_gnomon(folder, "inspect s.hdf5");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_TRUE(mentions(
      outcome.out, {"format 3", "time: 60 s, step 2", "space: interval [0, 3]", "levels: 2 cells",
                    "centres", "square (Float64): min 0, mean 3, max 9\n", "wind (Float64, m s-1)",
                    "u: min 0.5, mean 2, max 2.5\n", "w: min 1, mean 1, max 1, and 2 not finite"}));
  EXPECT_EQ(outcome.out.find('\033'), std::string::npos);
}

TEST(Inspect, MeansAgreeWithTheLibrarysOverTerrainAndAMask) {
  const Folder folder;
  const auto w = get<1>(mountain_state(mountains<double>()));
  write_state(folder / "s.hdf5", w);
  const std::string out = run_gnomon(folder, "inspect s.hdf5").out;
  EXPECT_NEAR(std::stod(out.substr(out.find("mean ") + 5)) / mean(w)[0], 1, 1e-9);
}

TEST(Diff, ListsTheLargestFirstAndExitsAsDiffDoes) {
  const Folder folder;
  const Line line(Interval(0, 4, 4), Quadrature::gauss(1));
  const auto write = [&](const char* name, double bump_a, double bump_b, double time = 0) {
    write_state(folder / name,
                tie(make_field(
                        line, [&](auto p) { return p.x == 1.5 ? 8 - bump_a : 8; }, "a"),
                    make_field(
                        line, [&](auto p) { return p.x == 2.5 ? 8 - bump_b : 8; }, "b")),
                {time});
  };
  write("base.hdf5", 0, 0);
  write("near.hdf5", 1, 2);
  write("bit.hdf5", 0x1p-50, 0);
  write("nan.hdf5", NAN, 0);
  write("late.hdf5", 0, 0, 1);
  write_state(folder / "other.hdf5", make_field(point_space<double>(4), 8, "a"));
  const auto diff = [&](const std::string& arguments, int status) {
    const Outcome outcome = run_gnomon(folder, "diff " + arguments);
    EXPECT_EQ(outcome.status, status) << arguments;
    return outcome.out + outcome.err;
  };
  EXPECT_EQ(diff("nan.hdf5 nan.hdf5", 0), "no differences\n");
  EXPECT_EQ(
      diff("base.hdf5 near.hdf5", 1)
          .find("b: 1 of 4 values differ, by up to 2 (relative 0.25): 8 against 6 at element 2"),
      0);
  diff("base.hdf5 near.hdf5 --tolerance 0.25", 0);
  diff("base.hdf5 near.hdf5 --tolerance 0.2", 1);
  diff("base.hdf5 bit.hdf5", 1);
  diff("base.hdf5 nan.hdf5 --tolerance 10", 1);
  EXPECT_TRUE(mentions(diff("base.hdf5 late.hdf5", 1), {"time: 0 against 1"}));
  EXPECT_TRUE(mentions(diff("other.hdf5 base.hdf5", 1),
                       {"a: the spaces differ", "b: only in \"base.hdf5\""}));
  EXPECT_TRUE(mentions(diff("base.hdf5 none.hdf5", 2), {"No such file"}));
}

}  // namespace
}  // namespace gnomon::test
