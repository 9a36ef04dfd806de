// The ocean against exact and published flows. The SlowOcean tests have the full sizes.
#include <gtest/gtest.h>

#include <gnomon/models/ocean.hpp>

#include "models/ocean/grid.hpp"
#include "support/errors.hpp"
#include "support/models.hpp"

namespace gnomon::test {
namespace {

using math::pi;

/// A case as it runs, in its own steps.
struct Simulation {
  Simulation(const ocean::Case& chosen, const std::array<int, 3>& counts,
             const ParameterValues& numbers = {})
      : options(chosen.defaults) {
    const auto definition = ocean::definition({chosen});
    options.cells = counts;
    model = model_with(definition, options, numbers);
    model->start_budgets();
  }

  void run_to(double end) { model->step(time, end - time), time = end; }
  double result(const std::string& name) const { return number_in(model->results(), name); }

  /// Of a field in the x-z plane with so many points along z, between its points if need be.
  static double between(const Values& values, int points, double i, double k) {
    const auto at = [&](double column, double level) {
      return values.at(static_cast<std::size_t>(column * points + level));
    };
    const double a = std::floor(i), b = std::floor(k), s = i - a, t = k - b;
    return (1 - s) * ((1 - t) * at(a, b) + t * at(a, b + 1)) +
           s * ((1 - t) * at(a + 1, b) + t * at(a + 1, b + 1));
  }

  driver::RunOptions options;
  std::unique_ptr<Model> model;
  double time = 0;
};

/// The error at t = 1 of the two-dimensional vortex in a stream, which is exact.
double vortex_error(const char* advection, int cells) {
  constexpr double viscosity = 0.01;
  ocean::Case vortex = ocean::case_named("TaylorGreen").extended("Vortex", [](auto& setup, auto&) {
    setup.viscosity = viscosity;
    setup.u.initial = [](const Position& p) { return 1 + std::cos(p.x) * std::sin(p.z); };
    setup.v.initial = {};
    setup.w.initial = [](const Position& p) { return -std::sin(p.x) * std::cos(p.z); };
  });
  vortex.defaults.advection = advection;
  Simulation flow(vortex, {cells, 1, cells});
  flow.run_to(1);
  const Values u = flow.model->field("u").values();
  Values exact(u.size());
  for (std::size_t n = 0; n < u.size(); ++n) {
    const auto [i, k] = std::div(static_cast<int>(n), cells);
    const double x = 2 * pi * i / cells, z = 2 * pi * (k + 0.5) / cells;
    exact[n] = 1 + std::exp(-2 * viscosity) * std::cos(x - 1) * std::sin(z);
  }
  return largest_difference(u, exact);
}

TEST(OceanFlows, ADriftingVortexConvergesAtSecondOrderOrBetter) {
  for (const char* advection : {"centred", "upwind", "weno"})
    EXPECT_GE(std::log2(vortex_error(advection, 64) / vortex_error(advection, 128)), 1.9)
        << advection;
}

// Between free-slip walls, the mode (k, pi) grows at s, where (s + nu q)(s + kappa q) = k^2 / q
// and q = k^2 + pi^2.
TEST(OceanFlows, ConvectionGrowsAtTheRateOfLinearTheory) {
  const auto seeded = ocean::case_named("RayleighBenard").extended("Mode", [](auto& setup, auto&) {
    setup.tracers[0].noise = {};
    setup.tracers[0].initial = [](const Position& p) {
      return -p.z + 1e-9 * std::cos(pi * p.x) * std::sin(pi * p.z);
    };
  });
  Simulation flow(seeded, {64, 1, 32}, {{"rayleigh_number", 1e4}, {"courant_number", 0.2}});
  flow.run_to(8);
  const double before = flow.result("mean kinetic energy");
  flow.run_to(10);
  const double nu = std::sqrt(0.7 / 1e4), kappa = nu / 0.7, q = 2 * pi * pi,
               rate = std::sqrt(0.5 + math::square((nu - kappa) * q / 2)) - (nu + kappa) * q / 2;
  EXPECT_NEAR(std::log(flow.result("mean kinetic energy") / before) / 4, rate, 0.005 * rate);
}

/// The greatest difference from the tables of Ghia, Ghia and Shin (1982), over the lid's speed.
double cavity_error(int cells, double reynolds_number, double end, const Values& u,
                    const Values& w) {
  const Values z = {0.0547, 0.1016, 0.1719, 0.2813, 0.4531, 0.5, 0.6172, 0.7344, 0.8516, 0.9531},
               x = {0.0625, 0.0938, 0.1563, 0.2344, 0.5, 0.8047, 0.8594, 0.9063, 0.9531};
  Simulation flow(ocean::case_named("LidDrivenCavity"), {cells, 1, cells},
                  {{"reynolds_number", reynolds_number}});
  flow.run_to(end);
  const Values our_u = flow.model->field("u").values(), our_w = flow.model->field("w").values();
  Values found, published = u;
  published.insert(published.end(), w.begin(), w.end());
  found.reserve(published.size());
  for (const double at : z)
    found.push_back(Simulation::between(our_u, cells, cells / 2.0, at * cells - 0.5));
  for (const double at : x)
    found.push_back(Simulation::between(our_w, cells + 1, at * cells - 0.5, cells / 2.0));
  const double worst = largest_difference(found, published);
  std::cout << "Off by " << worst << " of the lid's speed\n";
  return worst;
}

TEST(OceanFlows, TheCavityAtReynoldsNumber100IsGhias) {
  EXPECT_LE(cavity_error(32, 100, 15,
                         {-0.03717, -0.06434, -0.10150, -0.15662, -0.21090, -0.20581, -0.13641,
                          0.00332, 0.23151, 0.68717},
                         {0.09233, 0.12317, 0.16077, 0.17527, 0.05454, -0.24533, -0.22445, -0.16914,
                          -0.08864}),
            0.02);
}

TEST(SlowOcean, TheCavityAtReynoldsNumber1000IsGhias) {
  EXPECT_LE(cavity_error(128, 1000, 60,
                         {-0.18109, -0.29730, -0.38289, -0.27805, -0.10648, -0.06080, 0.05702,
                          0.18719, 0.33304, 0.46604},
                         {0.27485, 0.32627, 0.37095, 0.32235, 0.02526, -0.31966, -0.42665, -0.51550,
                          -0.33714}),
            0.02);
}

// The values are from Dairay, Lamballais, Laizet and Vassilicos (2017).
TEST(OceanFlows, TheTaylorGreenVortexStartsAsPublished) {
  Simulation flow(ocean::case_named("TaylorGreen"), {48, 48, 48});
  flow.run_to(2);
  EXPECT_NEAR(0.125 - flow.result("mean kinetic energy"), 0.125 - 0.1239168, 0.05 * 0.0010832);
  EXPECT_NEAR(flow.result("mean dissipation"), 0.70756e-3, 0.05 * 0.70756e-3);
  EXPECT_LE(flow.result("greatest divergence"), 1e-13);
}

TEST(SlowOcean, TheTaylorGreenVortexHasThePublishedPeak) {
  Simulation flow(ocean::case_named("TaylorGreen"), {256, 256, 256}, {{"courant_number", 1.5}});
  std::pair<double, double> peak;
  for (int k = 0; k <= 16; ++k) {
    flow.run_to(8 + k / 10.0);
    peak = std::max(peak, {flow.result("mean dissipation"), flow.time});
  }
  std::cout << "The peak is " << peak.first << ", at " << peak.second << '\n';
  EXPECT_NEAR(peak.first, 12.8486e-3, 0.05 * 12.8486e-3);
  EXPECT_NEAR(peak.second, 8.98, 0.05 * 8.98);
}

/// The fronts' speeds are against those of Härtel, Meiburg and Necker (2000). That on the floor is
/// the mean from 2 to 3 depths from the gate, and that on the lid from 2.5 to 3.
void expect_lock_fronts(int levels) {
  Simulation flow(ocean::case_named("LockExchange"), {8 * levels, 1, levels});
  // In depths from the gate, where the buoyancy crosses its middle.
  const auto front = [&](int side) {
    const Values b = flow.model->field("b").values();
    const auto excess = [&](int steps) {
      const auto column =
          b.begin() + Index{side > 0 ? 4 * levels + steps : 4 * levels - 1 - steps} * levels;
      const auto [least, most] = std::minmax_element(column, column + levels);
      return side > 0 ? 0.005 - *least : *most - 0.005;
    };
    int steps = 4 * levels - 2;
    while (steps > 0 && excess(steps) < 0) --steps;
    return (steps + 0.5 + excess(steps) / (excess(steps) - excess(steps + 1))) / levels;
  };
  const auto speed = [](const std::map<double, double>& times, double from, double to) {
    const auto first = times.lower_bound(from), last = std::prev(times.upper_bound(to));
    return 0.1 * (last->first - first->first) / (last->second - first->second) /
           std::sqrt(0.01 * 0.1);
  };
  std::map<double, double> floor, lid;
  for (int k = 0; k <= 50; ++k) {
    flow.run_to(14 + k / 4.0);
    floor.emplace(front(1), flow.time);
    lid.emplace(front(-1), flow.time);
  }
  ASSERT_GE(std::min(floor.rbegin()->first, lid.rbegin()->first), 3);
  std::cout << "Fronts: " << speed(floor, 2, 3) << " and " << speed(lid, 2.5, 3) << '\n';
  EXPECT_NEAR(speed(floor, 2, 3), 0.406, 0.05 * 0.406);
  EXPECT_NEAR(speed(lid, 2.5, 3), 0.477, 0.05 * 0.477);
  EXPECT_LE(std::abs(flow.result("b drift")), 1e-12);
}

TEST(OceanFlows, TheLockExchangeHasThePublishedFronts) { expect_lock_fronts(48); }
TEST(SlowOcean, TheLockExchangeHasThePublishedFronts) { expect_lock_fronts(96); }

// In turbulence under a wind, w is of the order of the friction velocity. The noise is 17 times
// less.
void expect_turbulence(const std::array<int, 3>& cells, double end) {
  Simulation flow(ocean::case_named("WindMixing"), cells);
  flow.run_to(end);
  const double friction_velocity = std::sqrt(0.306 / 1026);
  const Values w = flow.model->field("w").values();
  EXPECT_GE(-*std::min_element(w.begin(), w.end()), friction_velocity / 2);
  EXPECT_LE(std::abs(flow.result("T drift")), 1e-12);
  EXPECT_LE(std::abs(flow.result("S drift")), 1e-12);
  // Evaporation of 1 mm an hour from 32 m, as a share of all the salt.
  const double salt = 1e-3 / 3600 * end / 32;
  EXPECT_NEAR(flow.result("S inflow"), salt, 1e-10 * salt);
  EXPECT_LE(flow.result("greatest divergence"), 1e-14);
}

TEST(OceanFlows, WindMixingTurnsTurbulentWithClosedBudgets) {
  expect_turbulence({16, 16, 16}, 1800);
}
TEST(SlowOcean, WindMixingTurnsTurbulentWithClosedBudgets) {
  expect_turbulence({32, 32, 24}, 3600);
}

TEST(OceanFlows, NoDivergenceOrLossRoundAHeadland) {
  Simulation flow(ocean::case_named("Headland"), {24, 12, 8});
  flow.run_to(1800);
  // The speed over a cell's width is 2e-3 per second.
  EXPECT_LE(flow.result("greatest divergence"), 1e-10 * 2e-3);
  EXPECT_LE(std::abs(flow.result("b drift")), 1e-12);
  const Values fluid = flow.model->diagnostic("fluid").values(),
               b = flow.model->field("b").values();
  EXPECT_GT(std::count(fluid.begin(), fluid.end(), 0), 0);
  const Values shown = flow.model->diagnostic("b").values();
  for (std::size_t n = 0; n < b.size(); ++n)
    ASSERT_TRUE(fluid[n] == 1 ? shown[n] == b[n] : b[n] == 0 && std::isnan(shown[n]));
}

TEST(OceanFlows, ACurrentSlipsPastASolidWithNoVorticity) {
  const Simulation flow(ocean::case_named("Headland"), {24, 12, 8});
  // The solid's own values are missing.
  Values vorticity = flow.model->diagnostic("vorticity").values();
  const auto is_missing = [](double value) { return std::isnan(value); };
  vorticity.erase(std::remove_if(vorticity.begin(), vorticity.end(), is_missing), vorticity.end());
  EXPECT_LE(largest_difference(vorticity, 0), 1e-15);
}

TEST(OceanFlows, ASpongeBoundsTheStepAndIsNeverNegative) {
  const auto with_peak = [](double rate) {
    return ocean::case_named("TaylorGreen").extended("Sponge", [=](auto& setup, auto&) {
      setup.u = setup.v = {};
      setup.viscosity = 0;
      setup.w.sponge_rate = [=](const Position& p) { return p.x > pi && p.z > pi ? rate : 0; };
    });
  };
  // Three stages of the third order are stable for a decay of up to 2.51 in a step.
  EXPECT_NEAR(Simulation(with_peak(10), {4, 4, 4}).model->stability_limit(), 0.251, 0.002);
  for (const double rate : {-1.0, std::nan("")})
    EXPECT_ERROR((Simulation(with_peak(rate), {4, 4, 4})), "sponge");
}

TEST(OceanFlows, TheCheckOfMemoryCountsTheVectorsOfConjugateGradients) {
  const auto fields_and_solver = [](const Stretching& along_x) {
    double fields = 0;
    const auto stretch = [&](ocean::Setup& setup, driver::ParameterReader&) {
      setup.x.stretching = along_x;
      fields = ocean::count_fields(setup);
    };
    const Simulation flow(ocean::case_named("WindMixing").extended("Stretched", stretch),
                          {4, 4, 4});
    const Report lines = flow.model->description();
    return std::pair(fields, std::map(lines.begin(), lines.end()).at("pressure"));
  };
  const auto one_axis = fields_and_solver(Stretching::uniform()),
             two_axes = fields_and_solver(Stretching::exponential(64));
  EXPECT_EQ(one_axis.second, "by transforms");
  EXPECT_EQ(two_axes.second, "by conjugate gradients");
  EXPECT_EQ(two_axes.first, one_axis.first + 3);
}

TEST(OceanFlows, RefusesMixingThatNoStepCouldFollow) {
  Simulation stiff(ocean::case_named("TaylorGreen"), {8, 8, 8}, {{"viscosity", 1e12}});
  EXPECT_ERROR(stiff.run_to(1), "millionth", "mixing");
  const auto backward =
      ocean::case_named("WindMixing").extended("Backward", [](auto& setup, auto&) {
        setup.tracer("T").diffusivity = -1;
      });
  EXPECT_ERROR((Simulation(backward, {4, 4, 4})), "\"T\"", "negative");
}

}  // namespace
}  // namespace gnomon::test
