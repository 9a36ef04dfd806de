// A run's extremes, covariances, spectra and zonal means, and the intervals that they span.

#include "support/netcdf_output.hpp"

namespace gnomon::test {
namespace {

using Spans = std::vector<std::pair<double, double>>;

class RunStatistics : public WithNetcdfOutput {
 protected:
  // In days.
  Spans spans_of_means() const {
    Spans spans;
    for (const std::string& name : m_folder.list("output")) {
      if (name.rfind("means_", 0) != 0) continue;
      const auto [start, end] = NetcdfSeries(m_folder / ("output/" + name)).times().at(0);
      spans.emplace_back(start / 86400, end / 86400);
    }
    return spans;
  }

  // Of the instants at the steps 0 to `last`, by the trapezoidal rule.
  Values covariance(const std::string& a, const std::string& b, int last) const {
    std::vector<Values> x, y;
    for (int step = 0; step <= last; ++step) {
      x.push_back(array(file_at(step, "instants/diagnostics"), a).values);
      y.push_back(array(file_at(step, "instants/diagnostics"), b).values);
    }
    const auto mean = [&](const auto& value_at) {
      double sum = 0;
      for (int step = 0; step <= last; ++step) sum += value_at(step) / (step % last == 0 ? 2 : 1);
      return sum / last;
    };
    Values all;
    for (std::size_t k = 0; k < x[0].size(); ++k) {
      const double x_mean = mean([&](int t) { return x[t][k]; }),
                   y_mean = mean([&](int t) { return y[t][k]; });
      all.push_back(mean([&](int t) { return (x[t][k] - x_mean) * (y[t][k] - y_mean); }));
    }
    return all;
  }

  void expect_close(const std::string& name, int step, const Values& expected, double share) const {
    const double size = largest_difference(expected, 0);
    EXPECT_GT(size, 0) << name;
    EXPECT_LE(largest_difference(array(file_at(step), name).values, expected), share * size)
        << name;
  }
};

// A single column is not remapped, so these are exact.
TEST_F(RunStatistics, ThoseOfAColumnAreThoseOfItsInstants) {
  m_model = "atmosphere";
  const std::string flags = "SingleColumn --time-step 60 --time-end 600 --output-nsteps 0 ";
  succeed(flags + "--diagnostics temperature,rho --diagnostics-nsteps 1 --output-dir instants");
  succeed(flags +
          "--minima temperature --maxima temperature,rho --variances temperature "
          "--covariances rho:temperature");
  expect_close("temperature_variance", 10, covariance("temperature", "temperature", 10), 1e-9);
  expect_close("rho_temperature_covariance", 10, covariance("rho", "temperature", 10), 1e-9);
  Values least = array(file_at(0, "instants/diagnostics"), "temperature").values, most = least;
  for (int step = 1; step <= 10; ++step) {
    const Values now = array(file_at(step, "instants/diagnostics"), "temperature").values;
    for (std::size_t k = 0; k < now.size(); ++k) {
      least[k] = std::min(least[k], now[k]);
      most[k] = std::max(most[k], now[k]);
    }
  }
  EXPECT_NE(least, most);
  expect_close("temperature_minimum", 10, least, 0);
  expect_close("temperature_maximum", 10, most, 0);
  EXPECT_EQ(array(file_at(10), "rho_temperature_covariance").units, "kg m-3 K");
}

// A product is remapped, and not made of remaps. Cubics on 6 degrees have its waves to 1%.
TEST_F(RunStatistics, CovariancesOfTheWindAreThoseOfItsComponents) {
  const std::string flags =
      "RossbyHaurwitz --panel-size 16 --time-step 120 --time-end 14400 --output-nsteps 0 "
      "--diagnostics-columns 36 --diagnostics-rows 18 ";
  succeed(flags + "--diagnostics h,u --diagnostics-nsteps 1 --output-dir instants");
  succeed(flags + "--variances u --covariances u:h,u:u");
  expect_close("u_east_variance", 120, covariance("u_east", "u_east", 120), 0.01);
  expect_close("u_north_variance", 120, covariance("u_north", "u_north", 120), 0.01);
  expect_close("u_east_u_north_covariance", 120, covariance("u_east", "u_north", 120), 0.01);
  expect_close("u_north_h_covariance", 120, covariance("u_north", "h", 120), 0.01);
}

// The wave is a rotation, and a harmonic of degree 5 in the stream function. Both move unchanged.
TEST_F(RunStatistics, TheSpectrumOfARossbyHaurwitzWaveHasTwoLines) {
  succeed(
      "RossbyHaurwitz --time-step 60 --time-end 2400 --output-nsteps 0 --diagnostics u_spectrum "
      "--means U_spectrum");
  const double speed_sqr = std::pow(6.37122e6 * 7.848e-6, 2);
  Values exact(48);
  exact[1] = speed_sqr / 3;
  exact[5] = speed_sqr * 15 * 64 / 3465;
  const NetcdfArray first = array(file_at(0, "output/diagnostics"), "u_spectrum");
  EXPECT_EQ(axes_of(first), Names{"wavenumber"});
  EXPECT_LT(largest_difference(first.values, exact), 1e-4 * exact[1]);
  EXPECT_LT(
      largest_difference(array(file_at(0, "output/diagnostics"), "u_spectrum_divergent").values, 0),
      1e-6 * exact[1]);
  expect_close("u_spectrum_rotational", 40, exact, 0.01);
}

TEST_F(RunStatistics, TheyKeepTheirBitsThroughARestartAndOnAnyRanks) {
  m_model = "atmosphere";
  m_folder.write("p.toml", "mountain_height = 2000");
  for (const std::string levels :
       {"", "--diagnostics-zonal --diagnostics-pressures 70000,30000 "}) {
    const std::string flags =
        "BaroclinicWave --panel-size 2 --levels 8 --toml p.toml --float-type Float32 --time-step "
        "600 --time-end 48000 "
        "--output-nsteps 37 --diagnostics-nsteps 80 --means u_spectrum,temperature_spectrum,u "
        "--minima u "
        "--maxima surface_pressure --variances w --covariances u:temperature,u:u,w:theta " +
        levels;
    succeed(flags);
    succeed("--restart output/state_000001.hdf5 --output-dir rest");
    EXPECT_TRUE(same_bytes(file_at(80), file_at(80, "rest/means"))) << levels;
#ifdef GNOMON_HAS_MPI
    succeed("--restart output/state_000001.hdf5 --output-dir spread", on_ranks(3));
    succeed("--restart spread/state_000002.hdf5 --output-dir again");
    EXPECT_TRUE(same_bytes(file_at(80), file_at(80, "spread/means"))) << levels;
    EXPECT_TRUE(same_bytes(file_at(80), file_at(80, "again/means"))) << levels;
#endif
  }
}

TEST_F(RunStatistics, AZonalMeanHasNoLongitude) {
  succeed("RossbyHaurwitz --time-end 0 --diagnostics u --diagnostics-zonal");
  const NetcdfArray wind = array(file_at(0, "output/diagnostics"), "u_east");
  ASSERT_EQ(axes_of(wind), Names{"lat"});
  for (std::size_t k = 0; k < wind.values.size(); ++k)
    EXPECT_NEAR(wind.values[k],
                6.37122e6 * 7.848e-6 * std::cos(math::radians(wind.axes[0].centres[k])), 0.01);
}

TEST_F(RunStatistics, IntervalsFollowTheCalendarFromTheStartDate) {
  m_model = "atmosphere";
  m_folder.write("p.toml", "start_date = '2004-01-28T12:00:00'");
  const std::string flags =
      "SingleColumn --levels 10 --toml p.toml --time-step 1350 --output-nsteps 0 --means "
      "temperature ";
  // February has 29 days in that year.
  succeed(flags + "--time-end 3024000 --diagnostics-months 1");
  EXPECT_EQ(spans_of_means(), (Spans{{0, 3.5}, {3.5, 32.5}, {32.5, 35}}));
  succeed(flags + "--time-end 432000 --diagnostics-days 2");
  EXPECT_EQ(spans_of_means(), (Spans{{0, 1.5}, {1.5, 3.5}, {3.5, 5}}));
  expect_refusal(flags + "--diagnostics-days 2 --diagnostics-months 1", {"one interval"});
}

TEST_F(RunStatistics, AnyModelTakesADateAndARestartAnotherInterval) {
  m_folder.write("p.toml", "start_date = '2001-01-31'");
  succeed(
      "--panel-size 1 --toml p.toml --time-step 1800 --time-end 172800 --output-nsteps 96 --means "
      "h --diagnostics-months 1");
  succeed("--restart output --time-end 259200 --diagnostics-nsteps 24");
  succeed("--restart output --time-end 432000 --diagnostics-days 1");
  EXPECT_EQ(spans_of_means(), (Spans{{0, 1}, {1, 2}, {2, 2.5}, {2.5, 3}, {3, 4}, {4, 5}}));
  EXPECT_EQ(NetcdfSeries(m_folder / file_at(240)).time_units(),
            "seconds since 2001-01-31 00:00:00");
  expect_refusal("--means h --diagnostics-nsteps 2 --diagnostics-days 1", {"one interval"});
}

TEST_F(RunStatistics, NothingCountsBeforeTheStart) {
  const std::string flags =
      "RossbyHaurwitz --panel-size 2 --time-step 675 --time-end 43200 --diagnostics-nsteps 64 ";
  succeed(flags + "--output-nsteps 8 --means h --diagnostics h --diagnostics-start 21600");
  EXPECT_EQ(spans_of_means(), (Spans{{0.25, 0.5}}));
  EXPECT_FALSE(exists(file_at(0, "output/diagnostics")));
  EXPECT_TRUE(exists(file_at(32, "output/diagnostics")));
  succeed(flags + "--output-nsteps 0 --means h --diagnostics-nsteps 32 --output-dir halves");
  EXPECT_TRUE(same_bytes(file_at(64), file_at(64, "halves/means")));
  for (const int state : {3, 4, 5}) {
    succeed(concatenate("--restart output/state_00000", state, ".hdf5 --output-dir rest"));
    EXPECT_TRUE(same_bytes(file_at(64), file_at(64, "rest/means"))) << state;
  }
  succeed("--restart output/state_000005.hdf5 --diagnostics-start 32400");
  EXPECT_EQ(spans_of_means(), (Spans{{0.25, 0.3125}, {0.375, 0.5}}));
}

// No machine has the memory for these models, so the name was refused first.
TEST_F(RunStatistics, AWrongNameIsRefusedBeforeTheModelIsBuilt) {
  expect_refusal("--panel-size 9000 --means vorticty", {"\"vorticty\"", "vorticity"});
  expect_refusal("--panel-size 9000 --covariances u:g", {"--covariances", "\"g\""});
  expect_refusal("--covariances u", {"pairs of names"});
  m_model = "atmosphere";
  expect_refusal("HeldSuarez --panel-size 3000 --maxima precipitation", {"\"precipitation\""});
  expect_refusal("RisingBubble --means u_spectrum", {"no sphere"});
  expect_refusal("BaroclinicWave --panel-size 1 --covariances u:surface_pressure",
                 {"differ in their places"});
}

}  // namespace
}  // namespace gnomon::test
