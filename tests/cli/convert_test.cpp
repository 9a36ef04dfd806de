// `gnomon convert`, between states and to CSV.
#include "support/mountains.hpp"
#include "support/process.hpp"

namespace gnomon::test {
namespace {

Table converted(const Folder& folder, const std::string& state) {
  const Outcome outcome = run_gnomon(folder, "convert " + state + " out.csv");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return read_table(folder / "out.csv");
}

TEST(Convert, WritesEveryNodeWithItsPlaceAndAllItsDigits) {
  const Folder folder;
  const AnySphere sphere(CubedSphere(1, 2), Quadrature::gauss_lobatto(3));
  const auto h = make_field(sphere, smooth_scalar, "h");
  write_state(folder / "s.hdf5", tie(h, make_field(sphere, smooth_vector, "u")));
  Table table = converted(folder, "s.hdf5");
  EXPECT_EQ(read_file(folder / "out.csv").rfind("lon,lat,elem_lon,elem_lat,h,u_east,u_north\n", 0),
            0);
  ASSERT_EQ(table["h"], scalars(h));
  for (std::size_t row = 0; row < table["h"].size(); ++row) {
    const UVVector<double> u = smooth_vector({table["lon"][row], table["lat"][row]});
    EXPECT_EQ(table["u_east"][row], u[0]);
    EXPECT_EQ(table["u_north"][row], u[1]);
    // The fifth of an element's nine nodes is its centre.
    EXPECT_EQ(table["elem_lon"][row], table["lon"][row / 9 * 9 + 4]);
    EXPECT_EQ(table["elem_lat"][row], table["lat"][row / 9 * 9 + 4]);
  }
}

TEST(Convert, ATableHoldsTheFieldsOfOneSpaceWithTheirHeights) {
  const Folder folder;
  write_state(folder / "s.hdf5", mountain_state(mountains<double>()));
  EXPECT_TRUE(
      mentions(run_gnomon(folder, "convert s.hdf5 t.csv").err, {"different spaces", "--field"}));
  Table table = converted(folder, "--field flow s.hdf5");
  EXPECT_EQ(table["z"].size(), 4 * (54 - 1));  // the pole is masked
  EXPECT_EQ(table["flow_h"], table["z"]);
  EXPECT_EQ(table["flow_u_east"], table["lat"]);

  write_state(folder / "s.hdf5",
              make_field(Line(Interval(0, 1, 1), Quadrature::gauss(1)), 7, "=a,\"b\""));
  converted(folder, "s.hdf5");
  EXPECT_EQ(read_file(folder / "out.csv"), "x,elem_x,\"'=a,\"\"b\"\"\"\n0.5,0.5,7\n");
}

TEST(Convert, GoesToClimaCoresLayoutAndBack) {
  const Folder folder;
  write_state(folder / "s.hdf5", mountain_state(mountains<double>()),
              {5, 2, {{"w", "m s-1"}}, {{"a", "b"}}});
  for (const char* step : {"convert s.hdf5 c.hdf5 --to ClimaCore", "convert c.hdf5 back.hdf5",
                           "diff s.hdf5 back.hdf5 --tolerance 1e-15",
                           "convert s.hdf5 small.h5 --compress", "convert small.h5 again.hdf5"}) {
    const Outcome outcome = run_gnomon(folder, step);
    EXPECT_EQ(outcome.status, 0) << step << outcome.out << outcome.err;
  }
  EXPECT_EQ(StateFile(folder / "c.hdf5").format(), FileFormat::climacore);
  const StateFile back(folder / "back.hdf5");
  EXPECT_EQ(back.info().units.at("w"), "m s-1");
  EXPECT_EQ(back.info().notes.at("a"), "b");
  EXPECT_EQ(back.info().step, 2);
  EXPECT_EQ(back.components("flow")[1], "u.u");
  EXPECT_TRUE(read_file(folder / "again.hdf5") == read_file(folder / "s.hdf5"));
}

TEST(Convert, RefusesOtherFilesAndSwappedArguments) {
  const Folder folder;
  write_state(folder / "s.hdf5", make_field(Line(Interval(0, 1, 1), Quadrature::gauss(1)), 1, "h"));
  folder.write("t.csv", "a,b");
  folder.write("old.hdf5", "old");
  const auto refusal = [&](const std::string& arguments) {
    const Outcome outcome = run_gnomon(folder, "convert " + arguments);
    EXPECT_NE(outcome.status, 0);
    return outcome.err;
  };
  EXPECT_TRUE(mentions(refusal("t.csv s.hdf5"), {"not an HDF5 file"}));
  EXPECT_TRUE(mentions(refusal("s.hdf5 old.hdf5"), {"exists", "--force"}));
  EXPECT_TRUE(mentions(refusal("s.hdf5 s.hdf5 --to csv"), {"exists"}));
  EXPECT_TRUE(mentions(refusal("s.hdf5 t.txt"), {"--to"}));
  EXPECT_TRUE(mentions(refusal("s.hdf5 t --to clima"), {"climacore"}));
  EXPECT_TRUE(mentions(refusal("none.hdf5 t.csv"), {"none.hdf5", "No such file"}));
  EXPECT_TRUE(mentions(refusal("s.hdf5"), {"required"}));
  EXPECT_EQ(read_file(folder / "t.csv"), "a,b");
  EXPECT_EQ(read_file(folder / "old.hdf5"), "old");
  EXPECT_EQ(run_gnomon(folder, "convert s.hdf5 old.hdf5 --force").status, 0);
  EXPECT_EQ(StateFile(folder / "old.hdf5").values("h")[0], 1);
}

using ReferenceConvert = ReferenceTest;

TEST_F(ReferenceConvert, TwentyStepsOverTheMountainAreClimaCores) {
  const Folder folder;
  ASSERT_EQ(
      run_gnomon(folder, "shallow-water Mountain --compat --panel-size 5 --time-end 7200").status,
      0);
  Table found = converted(folder, "output/state_000004.hdf5");
  Table expected = in_order_of(found, read_table(reference_file("shallow_water_mountain.csv")));
  EXPECT_LT(relative_error(found["h"], expected["h20"]), 1e-10);
  EXPECT_LT(relative_error(found["u_east"], expected["u20_east"]), 1e-10);
  EXPECT_LT(relative_error(found["u_north"], expected["u20_north"]), 1e-10);
}

}  // namespace
}  // namespace gnomon::test
