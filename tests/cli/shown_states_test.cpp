// What `convert` and `plot` make of states alone, and of Gnomon's NetCDF files.
#include <gnomon/gnomon.hpp>

#include "support/netcdf_output.hpp"

namespace gnomon::test {
namespace {

class ShownStates : public WithNetcdfOutput {
 protected:
  ShownStates() { m_model = "atmosphere"; }

  void expect_tool_to_refuse(const std::string& arguments, const Names& phrases) const {
    const Outcome outcome = run_gnomon(m_folder, arguments);
    EXPECT_NE(outcome.status, 0) << arguments;
    EXPECT_TRUE(mentions(outcome.err, phrases));
  }
};

TEST_F(ShownStates, ConvertGivesTheDiagnosticsThatTheRunWouldHave) {
  m_folder.write("p.toml", "mountain_height = 2000");
  succeed(
      "MoistAquaplanet --panel-size 2 --levels 19 --toml p.toml --time-step 600 --time-end 2400 "
      "--output-nsteps 2 "
      "--diagnostics temperature,u,evaporation,u_spectrum --diagnostics-pressures 50000,25000");
  tool(
      "convert output all.nc --field temperature --field u --field evaporation --field u_spectrum "
      "--pressures 50000,25000");
  tool("convert output zonal.nc --field temperature --pressures 50000,25000 --zonal");
  for (const int step : {0, 2, 4}) {
    for (const char* name : {"temperature", "u_north", "evaporation", "u_spectrum"}) {
      EXPECT_EQ(array("all.nc", name, step / 2).values,
                array(file_at(step, "output/diagnostics"), name).values)
          << name << step;
    }
  }
  EXPECT_EQ(axes_of(array("zonal.nc", "temperature")), (Names{"plev", "lat"}));
  tool("convert output stored.nc --pressures 50000");
  EXPECT_EQ(axes_of(array("stored.nc", "rho_e")), (Names{"plev", "lat", "lon"}));
  tool("convert output fine.nc --field u_spectrum,omega --rows 20");
  EXPECT_EQ(array("fine.nc", "u_spectrum").axes.back().centres.size(), 20U);
  expect_tool_to_refuse("convert output bad.nc --field temperatur", {"temperature"});
  expect_tool_to_refuse("convert output bad.nc --field surface_pressure --pressures 50000",
                        {"Leave out --pressures"});
  EXPECT_FALSE(exists("bad.nc"));
}

TEST_F(ShownStates, EachStateIsShownWithItsOwnParameters) {
  m_folder.write("p.toml", "grav = 9.5");
  succeed(
      "BaroclinicWave --panel-size 1 --levels 6 --time-step 100 --time-end 100 --output-nsteps 1");
  ASSERT_EQ(run("--restart output --toml p.toml --time-end 200 --diagnostics temperature").status,
            0);
  tool("convert output t.nc --field temperature");
  EXPECT_EQ(array("t.nc", "temperature", 2).values,
            array(file_at(2, "output/diagnostics"), "temperature").values);
}

TEST_F(ShownStates, AReducedFieldIsWrittenWithoutThatAxis) {
  const RectilinearGrid<double> grid(GridAxis::periodic(0, 4, 4), GridAxis::bounded(0, 2, 2),
                                     GridAxis::bounded(0, 3, 3));
  const auto f = make_field(
      grid, [](auto p) { return p.x + 10 * p.y + 100 * p.z; }, "f");
  write_state(m_folder / "s.hdf5", tie(f, copy(average<dir::x>(f), "zonal"),
                                       copy(average<dir::x, dir::y>(f), "profile")));
  tool("convert s.hdf5 s.nc");
  EXPECT_EQ(axes_of(array("s.nc", "f")), (Names{"z", "y", "x"}));
  EXPECT_EQ(axes_of(array("s.nc", "zonal")), (Names{"z", "y"}));
  EXPECT_LT(largest_difference(array("s.nc", "zonal").values, {57, 67, 157, 167, 257, 267}), 1e-12);
  EXPECT_EQ(axes_of(array("s.nc", "profile")), Names{"z"});
  EXPECT_LT(largest_difference(array("s.nc", "profile").values, {62, 162, 262}), 1e-12);
  expect_tool_to_refuse("convert s.hdf5 t.nc --field f --pressures 50000", {"no pressure"});
}

}  // namespace
}  // namespace gnomon::test
