// What `convert` and a run's diagnostics put into NetCDF and VTK, as ncdump and the file show it.
#include <gnomon/io/vtk.hpp>

#include "support/mountains.hpp"
#include "support/netcdf_output.hpp"

namespace gnomon::test {
namespace {

class Results : public WithNetcdfOutput {
 protected:
  void SetUp() override {
    if (!is_installed("ncdump")) GTEST_SKIP() << "ncdump is missing";
  }

  void convert(const std::string& arguments) const {
    const Outcome outcome = run_gnomon(m_folder, "convert " + arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
  }

  std::string header(const std::string& file) const {
    return run_in(m_folder, {"ncdump", "-h", file}).out;
  }

  // In the file's order, and NaN where they are missing.
  std::vector<double> values(const std::string& file, const std::string& name) const {
    std::string text = run_in(m_folder, {"ncdump", "-p", "17,17", "-v", name, file}).out;
    text.erase(0, text.find('=', text.find("data:")) + 1);
    std::istringstream in(text.substr(0, text.find(';')));
    std::vector<double> all;
    for (std::string word; std::getline(in, word, ',');)
      all.push_back(word.find('_') == std::string::npos ? std::stod(word) : std::nan(""));
    return all;
  }
};

TEST_F(Results, TheOceansSolidIsMissing) {
  ASSERT_EQ(run_gnomon(m_folder, "ocean Headland --cells 12,7,5 --time-end 0").status, 0);
  convert("output/state_000000.hdf5 b.nc --field b");
  const std::vector<double> b = values("b.nc", "b");
  EXPECT_GT(std::count_if(b.begin(), b.end(), [](double x) { return std::isnan(x); }), 0);
  // The lowest cells have 5e-5, and the solid holds 0.
  double least = HUGE_VAL;
  for (const double x : b) least = std::fmin(least, x);
  EXPECT_NEAR(least, 5e-5, 1e-12);
}

TEST_F(Results, AVelocityKeepsItsFacesAndItsDivergence) {
  const RectilinearGrid<double> grid(GridAxis::periodic(0, 4, 4), GridAxis::flat(),
                                     GridAxis::bounded({0, 1, 3, 4}));
  // The differences of a stream function, on cells whose heights are 1, 2 and 1.
  const auto stream = [](double x, double z) {
    return std::sin(math::pi / 2 * x + 1) * z * (4 - z);
  };
  const auto u = make_field(
      grid.at(loc::fcc),
      [&](auto p) {
        const double half = p.z == 2 ? 1 : 0.5;
        return (stream(p.x, p.z + half) - stream(p.x, p.z - half)) / (2 * half);
      },
      "u");
  const auto w = make_field(
      grid.at(loc::ccf), [&](auto p) { return stream(p.x - 0.5, p.z) - stream(p.x + 0.5, p.z); },
      "w");
  write_state(m_folder / "s.hdf5", tie(u, w));
  for (const char* flags : {"", "--field w --field u", "--method conservative"}) {
    convert(concatenate("s.hdf5 s.nc --force ", flags));
    EXPECT_TRUE(mentions(header("s.nc"), {"u(time, z, y, x_face)", "w(time, z_face, y, x)"}));
    const std::vector<double> across = values("s.nc", "u"), up = values("s.nc", "w"),
                              z = values("s.nc", "z_face");
    EXPECT_EQ(values("s.nc", "x_face"), (std::vector<double>{0, 1, 2, 3}));
    for (std::size_t n = 0; n < 12; ++n) {
      EXPECT_NEAR(across[n / 4 * 4 + (n + 1) % 4] - across[n] +
                      (up[n + 4] - up[n]) / (z[n / 4 + 1] - z[n / 4]),
                  0, 1e-14);
    }
  }
  convert("s.hdf5 w.nc --field w");
  EXPECT_TRUE(mentions(header("w.nc"), {"w(time, z_face, y, x)"}));
}

TEST_F(Results, EachSetOfLevelsKeepsItsNameWhicheverFieldsAreChosen) {
  const auto on = [](const Levels& levels, const char* name) {
    return make_field(column_space<double>(levels), 1, name);
  };
  write_state(m_folder / "s.hdf5", tie(on(Levels(-1, 0, 2), "soil"), on(Levels(0, 9, 3), "air")));
  for (const char* flags : {"", "--field soil", "--field soil --field air"}) {
    convert(concatenate("s.hdf5 s.nc --force ", flags));
    EXPECT_TRUE(mentions(header("s.nc"), {"soil(time, z_2, y, x)"}));
  }
}

TEST_F(Results, LevelsOverTerrainAreHybridHeightsAndMaskedColumnsAreMissing) {
  m_model = "atmosphere";
  m_folder.write("p.toml", "mountain_height = 3000");
  succeed("BalancedFlow --panel-size 2 --levels 5 --toml p.toml --time-end 0 --diagnostics height");
  const std::string file = "output/diagnostics_000000000.nc";
  EXPECT_TRUE(mentions(header(file), {"\"atmosphere_hybrid_height_coordinate\"",
                                      "\"a: level_a b: level_b orog: orog\""}));
  const std::vector<double> a = values(file, "level_a"), b = values(file, "level_b"),
                            ground = values(file, "orog"), height = values(file, "height");
  ASSERT_EQ(height.size(), 5 * ground.size());
  for (std::size_t k = 0; k < height.size(); ++k) {
    const std::size_t level = k / ground.size();
    EXPECT_NEAR(a[level] + b[level] * ground[k % ground.size()], height[k], 1e-9);
  }

  write_state(m_folder / "s.hdf5", make_field(mountains<double>({}, 2), 5, "five"));
  convert("s.hdf5 s.nc --method conservative --columns 1 --rows 6 --heights 10");
  const std::vector<double> means = values("s.nc", "five");
  for (std::size_t row = 0; row < 5; ++row) EXPECT_NEAR(means[row], 5, 1e-14);
  convert("s.hdf5 pole.nc --method conservative --columns 1 --rows 18 --heights 10");
  EXPECT_TRUE(std::isnan(values("pole.nc", "five").back()));
}

// The jets are in balance at every height, so the mountain takes their pressure at its own, and
// leaves their vorticity as it is.
TEST_F(Results, SurfacePressureAndVorticityAreThoseOfTheAirOverAMountain) {
  m_model = "atmosphere";
  m_folder.write("p.toml", "mountain_height = 3000");
  const std::string flags =
      "BaroclinicWave --panel-size 6 --levels 15 --time-end 0 --output-nsteps 0 --diagnostics "
      "pressure,vorticity --diagnostics-heights 3000,4000 ";
  EXPECT_NEAR(succeed(flags + "--output-dir flat").number("least surface pressure"), 1e5, 50);
  const double least = succeed(flags + "--toml p.toml").number("least surface pressure");
  // The node nearest to the peak is at 30 N exactly.
  EXPECT_NEAR(least / read("pressure", 0, "flat/diagnostics").interpolate(90, 30, 3000), 1, 0.01);
  // On the northern slope, the shear times the slope is 4e-6 / s.
  const auto slope = [&](const char* series) {
    return read("vorticity", 0, series).interpolate(90, 40, 4000);
  };
  EXPECT_NEAR(slope("output/diagnostics"), slope("flat/diagnostics"), 4e-7);
}

TEST_F(Results, AStateOverTerrainShowsTheHorizontalWindThatTheModelHas) {
  m_model = "atmosphere";
  m_folder.write("p.toml", "mountain_height = 3000");
  const auto check = [&](const std::string& flags, const std::vector<std::string>& components) {
    succeed(flags + " --output-dir o --diagnostics u --diagnostics-heights 1000,3000");
    std::string last;
    for (const auto& entry : std::filesystem::directory_iterator(m_folder / "o")) {
      if (entry.path().extension() == ".nc") last = std::max(last, entry.path().string());
    }
    convert("o s.nc --force --field u --heights 1000,3000");
    for (const std::string& name : components) {
      const std::vector<double> own = values(last, name), shown = values("s.nc", name);
      ASSERT_EQ(shown.size(), 2 * own.size());
      for (std::size_t k = 0; k < own.size(); ++k) {
        if (std::isnan(own[k])) continue;
        ASSERT_NEAR(shown[own.size() + k], own[k], 1e-11) << name;
      }
    }
    std::filesystem::remove_all(m_folder / "o");
  };
  check("MountainWave --panel-size 30 --levels 12 --time-end 10", {"u_u"});
  check("BalancedFlow --panel-size 2 --levels 8 --toml p.toml --time-end 1200",
        {"u_east", "u_north"});
}

TEST_F(Results, EveryFormatTakesTheSlopesPartOutOfAWindAlongLevels) {
  const Line line(Interval(0, 4, 2), Quadrature::gauss_lobatto(3));
  const auto ground = make_field(line, [](auto p) { return p.x / 2; });
  const ExtrudedSpace air(line, Levels(0, 10, 1), linear_terrain(ground));
  // The centres slope by 1/4, so 7 + 4 / 4 is along them.
  const auto u = make_field(air, UVector<double>{{8}}, "u");
  const auto w = make_field(air.faces(), WVector<double>{{4}}, "w");
  write_state(m_folder / "s.hdf5", tie(u, w), {0, 0, {}, {{"wind along levels", "u"}}});
  convert("s.hdf5 s.nc");
  for (const double value : values("s.nc", "u_u")) EXPECT_NEAR(value, 7, 1e-14);
  convert("s.hdf5 s.csv --field u");
  std::istringstream table(read_file(m_folder / "s.csv"));
  Values last_column;
  std::string row;
  for (std::getline(table, row); std::getline(table, row);)
    last_column.push_back(std::stod(row.substr(row.rfind(',') + 1)));
  EXPECT_LE(largest_difference(last_column, 7), 1e-14);
  convert("s.hdf5 u.hdf5 --field u");
  EXPECT_TRUE(mentions(run_gnomon(m_folder, "convert u.hdf5 u.pvd").err, {"also needs \"w\""}));
}

TEST_F(Results, AMaskedSurfaceIsMissingOverTheSeaInEveryFormat) {
  const Line line(Interval(0, 4, 4), Quadrature::gauss(2));
  const auto is_land = make_field(line, [](auto p) { return p.x < 2.5 ? 1.0 : 0.0; });
  write_state(m_folder / "s.hdf5", make_field(line.with_mask(column_mask(is_land)), 5, "five"));
  for (const auto& [method, known] : {std::pair("spectral", 2U), std::pair("conservative", 3U)}) {
    convert(concatenate("s.hdf5 s.nc --force --columns 4 --method ", method));
    const std::vector<double> found = values("s.nc", "five");
    for (std::size_t k = 0; k < 4; ++k)
      EXPECT_TRUE(k < known ? std::abs(found.at(k) - 5) < 1e-14 : std::isnan(found.at(k))) << k;
  }
  convert("s.hdf5 s.csv");
  const std::string table = read_file(m_folder / "s.csv");
  EXPECT_EQ(std::count(table.begin(), table.end(), '\n'), 1 + 5);
}

TEST_F(Results, StretchedElementsKeepTheirCellsAndMayBeBilinear) {
  const Line line(Interval::from_edges({0, 4, 12}), Quadrature::gauss_lobatto(3));
  write_state(m_folder / "s.hdf5", make_field(
                                       line, [](auto p) { return p.x * p.x; }, "f"));
  convert("s.hdf5 s.nc --method bilinear");
  EXPECT_LT(largest_difference(values("s.nc", "x"), {1, 3, 6, 10}), 1e-14);
  // The means of the squares of 0, 2, 4, 8 and 12.
  EXPECT_LT(largest_difference(values("s.nc", "f"), {2, 10, 40, 104}), 1e-12);
}

TEST_F(Results, TheTimeAxisHasTheRunsDate) {
  const auto h = make_field(Line(Interval(0, 1, 1), Quadrature::gauss(1)), 1, "h");
  write_state(m_folder / "new.hdf5", h,
              {60, 1, {}, {{"calendar", "noleap"}}, "seconds since 1979-07-04 06:00:00"});
  write_state(m_folder / "old.hdf5", h,
              {60, 1, {}, {{"parameter start_date", "2000-03-20T00:00:00"}}});
  convert("new.hdf5 new.nc");
  convert("old.hdf5 old.nc");
  EXPECT_TRUE(mentions(header("new.nc"), {"\"seconds since 1979-07-04 06:00:00\"", "\"noleap\""}));
  EXPECT_TRUE(mentions(header("old.nc"), {"\"seconds since 2000-03-20 00:00:00\""}));
}

TEST_F(Results, NamesStayTextInVtkAndTimesMustRise) {
  const Line line(Interval(0, 1, 1), Quadrature::gauss_lobatto(2));
  const std::string state = m_folder / "s.hdf5";
  write_state(state, tie(make_field(line, 1, "<θ&\">"), make_field(line, 2, "a\xE9")));
  write_vtk({state}, m_folder / "b\xE9.pvd");
  EXPECT_TRUE(mentions(read_file(m_folder / "b\xE9.pvd"), {"\"b__grids/space_0_time_0.vtu\""}));
  EXPECT_TRUE(mentions(read_file(m_folder / "b__grids/space_0_time_0.vtu"),
                       {"\"&#60;θ&#38;&#34;&#62;\"", "\"a_\""}));
  EXPECT_ERROR(write_vtk({state, state}, m_folder / "twice.pvd"), "must rise");
}

TEST_F(Results, AnOldTableIsKeptUnlessItIsForced) {
  write_state(m_folder / "s.hdf5",
              make_field(Line(Interval(0, 1, 1), Quadrature::gauss(1)), 1, "h"));
  m_folder.write("t.csv", "mine");
  EXPECT_NE(run_gnomon(m_folder, "convert s.hdf5 t.csv --field g").status, 0);
  convert("s.hdf5 t.csv");
  convert("s.hdf5 t.csv --force");
  EXPECT_EQ(m_folder.list(), (Names{"s.hdf5", "t.csv", "t.csv.~1~"}));
  EXPECT_EQ(read_file(m_folder / "t.csv.~1~"), "mine");
}

}  // namespace
}  // namespace gnomon::test
