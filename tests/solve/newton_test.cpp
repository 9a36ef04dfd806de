// Newton's method in implicit steps: on growth with a known solution, and on Richards's equation.
#include "support/columns.hpp"

namespace gnomon::test {
namespace {

using Scalars = Field<double, Column>;

// For long runs, in which guarding the pages round each kernel would take most of the time.
struct Unguarded {
  detail::strict::Override open{true};
};

// Backward Euler for y' = a y^2. There is no solution where 4 a dt y > 1.
double grown(double y, double a, double dt) { return 2 * y / (1 + std::sqrt(1 - 4 * a * dt * y)); }

// Three columns of one level, of which the mask may leave out the second.
class Growth : public testing::Test {
 protected:
  void start(const Values& rates, bool is_masked = false) {
    const auto mask = make_field(m_whole.space().horizontal(), [&](auto p) {
      return is_masked && p.x > 0.5 && p.x < 1.5 ? 0. : 1.;
    });
    const Column space(mask.space(), Levels(0, 1, 1), column_mask(mask));
    assign(m_whole, 1);
    m_y = Scalars(is_masked ? space : m_whole.space(), m_whole.view(), "y");
    const Scalars a = make_field(
        m_y.space(), [&](auto p) { return rates[static_cast<std::size_t>(std::lround(p.x))]; });
    m_equations.implicit_tendency = [a, this](const Scalars& rate, const Scalars& y) {
      ++m_evaluations;
      assign(rate, a * y * y);
    };
    m_equations.solve = [a](const Scalars& x, const Scalars& rhs, const Scalars& y, double step) {
      assign(x, rhs / (1 - 2 * step * a * y));
    };
  }

  TimeStepper<Scalars> stepper(Scheme scheme = Scheme::ars111) {
    return {scheme, m_equations, m_y};
  }

  Solution<double> solution_in(const TimeStepper<Scalars>& taken, Index column) {
    const Field<Solution<double>, PointSpace<double>> columns(m_y.space().horizontal());
    taken.newton_residuals(columns);
    return host_mirror(columns)(0, 0, column);
  }

  const Scalars m_whole = make_field(column_space<double>(Levels(0, 1, 1), 3), 1);
  Scalars m_y = m_whole;
  Equations<Scalars> m_equations;
  NewtonOptions& m_newton = m_equations.newton;
  int m_evaluations = 0;
};

TEST_F(Growth, EachColumnMeetsTheToleranceAndTellsItsResidual) {
  start({0, 0.1, 2});
  m_newton.tolerance = 1e-4;
  const auto taken = stepper();
  taken.step(m_y, 0, 0.1);
  // Newton's iterates, by hand.
  double y = 1, residual = 1;
  int iterations = 0;
  for (; residual > 1e-4; ++iterations) {
    y += (1 + 0.2 * y * y - y) / (1 - 0.4 * y);
    residual = std::abs(1 + 0.2 * y * y - y) / y;
  }
  EXPECT_NEAR(scalars(m_y)[2], y, 1e-15);
  EXPECT_NEAR(solution_in(taken, 2).value, residual, 1e-15);
  EXPECT_EQ(solution_in(taken, 2).iterations, iterations);
  EXPECT_EQ(solution_in(taken, 2).outcome(), Status::converged);
  EXPECT_EQ(solution_in(taken, 0).iterations, 1);
  EXPECT_EQ(solution_in(taken, 0).value, 0);
}

TEST_F(Growth, ATinyFirstCorrectionIsNotConvergence) {
  start({0, 0.1, 2});
  m_newton.tolerance = 1e-14;
  m_newton.line_search = false;
  int solves = 0;
  m_equations.solve = [&, exact = m_equations.solve](const Scalars& x, const Scalars& rhs,
                                                     const Scalars& y, double step) {
    exact(x, rhs, y, step, 0);
    if (++solves == 1) x *= 1e-30;
  };
  stepper().step(m_y, 0, 0.1);
  EXPECT_NEAR(scalars(m_y)[2], grown(1, 2, 0.1), 1e-13);
}

TEST_F(Growth, EachSchemeKeepsItsOrderWithATolerance) {
  const Unguarded unguarded;
  m_newton.tolerance = 1e-13;
  for (const auto& pair : {std::pair(Scheme::ars111, 1), std::pair(Scheme::ars222, 2),
                           std::pair(Scheme::ars343, 3), std::pair(Scheme::ssp333, 3)}) {
    const auto error_with = [&](int steps) {
      start({0, 0, 0.25});
      stepper(pair.first).advance(m_y, 0, 1, 1.0 / steps);
      return std::abs(scalars(m_y)[2] - 4.0 / 3);
    };
    EXPECT_NEAR(order_from(16, error_with), pair.second, 0.1);
  }
}

TEST_F(Growth, AStepWithNoSolutionIsTakenInParts) {
  start({0, 0.1, 1});
  m_newton.tolerance = 1e-14;
  Values splits;
  m_equations.split_step = [&](const Scalars&, double, double time) { splits.push_back(time); };
  const auto taken = stepper();
  taken.step(m_y, 0, 0.4);
  const auto in_parts = [](double a) { return grown(grown(grown(1, a, 0.2), a, 0.1), a, 0.1); };
  EXPECT_LE(relative_error(scalars(m_y), {1, in_parts(0.1), in_parts(1)}), 1e-13);
  EXPECT_VALUES(splits, {0.2, 0.3, 0.4});
  EXPECT_EQ(taken.retries(), 2);
}

TEST_F(Growth, AFailureThrowsAndLeavesTheStateOfATimeThatItNames) {
  start({0, 1, 0.1});
  m_newton.tolerance = 1e-14;
  m_newton.max_retries = 1;
  const auto taken = stepper();
  EXPECT_ERROR(taken.step(m_y, 0, 0.4), "failed in 1 column", "too many iterations",
               "relative residual", "\"y\", element 1", "still that of the time 0.2",
               "max_retries");
  EXPECT_VALUES(scalars(m_y), {1, grown(1, 1, 0.2), grown(1, 0.1, 0.2)});
  EXPECT_EQ(solution_in(taken, 1).outcome(), Status::too_many_iterations);
  taken.step(m_y, 0.2, 0.1);
  EXPECT_EQ(solution_in(taken, 1).outcome(), Status::converged);
}

TEST_F(Growth, EachPolicyGoesOnWithTheOtherColumns) {
  m_newton.tolerance = 1e-14;
  m_newton.max_retries = 2;
  // The column that fails is given up after a quarter of the step, and is retried no more.
  const double other = grown(grown(grown(1, 0.1, 0.1), 0.1, 0.1), 0.1, 0.2);
  const auto middle_after = [&](const auto& policy) {
    start({0, 50, 0.1});
    m_newton.on_failure = policy;
    const auto taken = stepper();
    taken.step(m_y, 0, 0.4);
    EXPECT_EQ(taken.retries(), 2);
    EXPECT_NEAR(scalars(m_y)[2], other, 1e-14);
    EXPECT_EQ(solution_in(taken, 2).outcome(), Status::converged);
    EXPECT_EQ(solution_in(taken, 1).outcome(), Status::too_many_iterations);
    EXPECT_GT(solution_in(taken, 1).value, 0.1);
    return scalars(m_y)[1];
  };
  const double last = middle_after(failure::Ignore{});
  EXPECT_TRUE(std::isfinite(last));
  EXPECT_EQ(middle_after(failure::WithStatus{}), last);

  std::vector<failure::Report> reports;
  const auto keep = [&](const failure::Report& report) { reports.push_back(report); };
  EXPECT_EQ(middle_after(failure::Warn(m_y.space(), "growth", keep)), last);
  ASSERT_EQ(reports.size(), 1);
  EXPECT_EQ(reports[0].count, 1);
  EXPECT_EQ(reports[0].status, Status::too_many_iterations);
  EXPECT_GT(reports[0].residual, 0.1);
  EXPECT_TRUE(mentions(reports[0].message, {"growth failed in 1 column", "element 1"}));

  EXPECT_TRUE(std::isnan(middle_after(failure::Mark{})));
  const auto later = stepper();
  later.step(m_y, 0.4, 0.4);
  EXPECT_EQ(later.retries(), 0);
  EXPECT_EQ(solution_in(later, 1).outcome(), Status::not_a_number);
  EXPECT_NEAR(scalars(m_y)[2], grown(other, 0.1, 0.4), 1e-14);
}

TEST_F(Growth, AMaskedColumnIsNeitherJudgedNorMarked) {
  start({0.1, 50, 50}, true);
  fill(m_whole, [](auto p) { return std::lround(p.x) == 1 ? HUGE_VAL : 1; });
  m_newton.tolerance = 1e-14;
  m_newton.max_retries = 0;
  EXPECT_ERROR(stepper().step(m_y, 0, 0.4), "failed in 1 column", "element 2");
  m_newton.on_failure = failure::Mark{};
  stepper().step(m_y, 0, 0.4);
  EXPECT_NEAR(scalars(m_whole)[0], grown(1, 0.1, 0.4), 1e-14);
  EXPECT_EQ(scalars(m_whole)[1], HUGE_VAL);
  EXPECT_TRUE(std::isnan(scalars(m_whole)[2]));
}

TEST_F(Growth, AFixedCountIsCheckedUnlessItsFailuresAreIgnored) {
  start({0, 0.1, 1});
  stepper(Scheme::ars343).step(m_y, 0, 0.1);
  const Values checked = scalars(m_y);
  start({0, 0.1, 1.2});
  EXPECT_ERROR(stepper().step(m_y, 0, 0.4), "it diverged", "element 2", "newton.tolerance");
  start({0, 1.25, 0});
  EXPECT_ERROR(stepper().step(m_y, 0, 0.4), "NaN", "element 1", "newton.tolerance");

  start({0, 0.1, 1});
  m_newton.on_failure = failure::Ignore{};
  m_evaluations = 0;
  const auto unchecked = stepper(Scheme::ars343);
  unchecked.step(m_y, 0, 0.1);
  EXPECT_EQ(scalars(m_y), checked);
  EXPECT_EQ(m_evaluations, 3);
  EXPECT_ERROR(solution_in(unchecked, 0), "keeps no residuals");
}

TEST_F(Growth, AnAbsoluteToleranceServesAStateThatIsNoise) {
  start({0, 0, 0});
  m_equations.implicit_tendency = [&](const Scalars& rate, const Scalars&) {
    assign(rate, ++m_evaluations % 2 == 0 ? 1e-20 : -1e-20);
  };
  assign(m_y, 0);
  m_newton = {1e-6, 0, 20, 0};
  EXPECT_ERROR(stepper().step(m_y, 0, 1), "3 columns", "absolute_tolerance");
  m_newton.absolute_tolerance = 1e-19;
  stepper().step(m_y, 0, 1);
  EXPECT_LE(std::abs(scalars(m_y)[0]), 1e-20);
}

TEST_F(Growth, OptionsThatMakeNoSenseAreRefused) {
  start({0, 0, 0});
  const auto with = [&](const NewtonOptions& options) {
    m_newton = options;
    return stepper();
  };
  EXPECT_ERROR(with({-1}), "newton.tolerance", "-1");
  EXPECT_ERROR(with({0, 1e-3}), "Set that too");
  EXPECT_ERROR(with({1e-6, -1}), "absolute_tolerance");
  EXPECT_ERROR(with({1e-6, 0, 0}), "max_iterations");
  EXPECT_ERROR(with({1e-6, 0, 5, 31}), "max_retries");
  const Field<Solution<double>, PointSpace<double>> others(point_space<double>(4), "others");
  EXPECT_ERROR(with({1e-6}).newton_residuals(others), "\"others\"", "each column");
}

// Haverkamp's sand, as Celia, Bouloutas and Zarba (1990) have it, in centimetres and seconds.
namespace sand {

constexpr double dry = 0.075, wet = 0.287, alpha = 1.611e6, beta = 3.96, a = 1.175e6, gamma = 4.74;
constexpr double k_sat = 0.00944, storage = 1e-5, depth = 40, low_head = -61.5, high_head = -20.7;

double water(double head) { return dry + (wet - dry) * alpha / (alpha + std::pow(-head, beta)); }

template <class T>
GNOMON_INLINE T conductivity(const T& head) {
  if (head >= 0) return 1;
  return double{a} / (math::pow(-head, double{gamma}) + double{a});
}

struct Head {
  template <class T>
  GNOMON_INLINE T operator()(const T& water) const {
    if (water >= double{wet}) return (water - double{wet}) / double{storage};
    return -math::pow((double{wet} - water) / (water - double{dry}) * double{alpha}, 1 / beta);
  }
};

struct Conductivity {
  template <class T>
  GNOMON_INLINE T operator()(const T& water) const {
    return conductivity(Head{}(water));
  }
};

/// K (dh/dz + 1) over `k_sat`, at an end with this head that lies `rise` above the last centre.
struct AtEnd {
  double head, rise, openness;

  template <class T>
  GNOMON_INLINE T operator()(const T& water) const {
    const T inside = Head{}(water);
    return (conductivity(inside) + conductivity(head)) * ((head - inside) / rise + 1) *
           (openness / 2);
  }
};

template <class Number, class Real = Number>
struct Soil {
  using Space = ColumnSpace<Real>;
  using State = Field<Number, Space>;

  Soil(int cells, double top_head, bool is_closed_below)
      : y(column_space<Real>(Levels(-depth, 0, cells)), "water"),
        below{low_head, -depth / cells / 2, is_closed_below ? 0. : 1.},
        above{top_head, depth / cells / 2, 1} {
    assign(y, water(low_head));
  }

  TimeStepper<State> stepper(const NewtonOptions& options, Scheme scheme = Scheme::ars111) const {
    const auto richards = [this](const auto& s) {
      return k * net_outflow(
                     interp_c2f(pointwise(Conductivity{}, s)) * (ddz_c2f(pointwise(Head{}, s)) + 1),
                     bottom(SetValue(pointwise(below, s))), top(SetValue(pointwise(above, s))));
    };
    Equations<State> equations;
    equations.implicit_tendency = [=](const State& rate, const State& s) {
      assign(rate, richards(s));
    };
    equations.solve = [=, matrix = Field<Tridiagonal<Number>, Space>(y.space())](
                          const State& x, const State& rhs, const State& s, double step) {
      assign(matrix, identity - step * column_jacobian(richards, s));
      solve(x, matrix, rhs);
    };
    equations.newton = options;
    return {scheme, equations, y};
  }

  State y;
  AtEnd below, above;
  Number k = Real(k_sat);
};

// The paper's own method, which shares no code with ours: heads at nodes, by the modified Picard
// iteration. It gives the water at 360 s.
Values by_picard(std::size_t cells, int steps) {
  const double dz = depth / static_cast<double>(cells), dt = 360.0 / steps;
  Values h(cells + 1, low_head), before(h), k(h), upper(cells, 0), change(cells + 1, 0);
  h[cells] = high_head;
  for (int step = 0; step < steps; ++step) {
    std::transform(h.begin(), h.end(), before.begin(), water);
    for (double most = 1; most > 1e-4;) {
      for (std::size_t i = 0; i <= cells; ++i) k[i] = k_sat * a / (a + std::pow(-h[i], gamma));
      for (std::size_t i = 1; i < cells; ++i) {
        const double down = (k[i - 1] + k[i]) / (2 * dz * dz),
                     up = (k[i] + k[i + 1]) / (2 * dz * dz);
        const double now = water(h[i]),
                     capacity = beta * (now - dry) * (wet - now) / (wet - dry) / -h[i];
        const double residual =
            up * (h[i + 1] - h[i] + dz) - down * (h[i] - h[i - 1] + dz) - (now - before[i]) / dt;
        const double pivot = capacity / dt + up + down - down * upper[i - 1];
        upper[i] = up / pivot;
        change[i] = (residual + down * change[i - 1]) / pivot;
      }
      most = 0;
      for (std::size_t i = cells - 1; i > 0; --i) {
        h[i] += change[i] += upper[i] * change[i + 1];
        most = std::max(most, std::abs(change[i]));
      }
    }
  }
  std::transform(h.begin(), h.end(), h.begin(), water);
  return h;
}

// Each refinement halves the cells and quarters the step, which would quarter a smooth error.
TEST(Richards, CeliasInfiltrationConvergesAndKeepsItsWater) {
  const Unguarded unguarded;
  const Values reference = by_picard(320, 2880);
  double error_before = 0;
  for (const int cells : {20, 40, 80}) {
    const Soil<double> soil(cells, high_head, false);
    const int steps = cells * cells / 20;
    const double dt = 360.0 / steps, at_first = sum(soil.y);
    double inflow = 0;
    Callbacks tally;
    tally.every_steps(1, [&](Index, double) {
      const Values y = scalars(soil.y);
      inflow += dt * k_sat * (soil.above(y.back()) - soil.below(y.front()));
    });
    const auto stepper = soil.stepper({1e-14});
    stepper.advance(soil.y, 0, 360, dt, tally);
    EXPECT_EQ(stepper.retries(), 0);
    EXPECT_NEAR(sum(soil.y), at_first + inflow, 64 * epsilon<double> * at_first);

    const Values found = scalars(soil.y);
    double error = 0;
    for (std::size_t k = 0; k < found.size(); ++k)
      error += std::abs(found[k] - reference[(2 * k + 1) * 160 / found.size()]) * depth / cells;
    if (cells > 20) {
      EXPECT_LT(error, error_before / 2.5) << cells;
    }
    error_before = error;
  }
  // Under 1% of the water that has come in, which is over 2 cm.
  EXPECT_LT(error_before, 0.02);
}

TEST(Richards, AClosedColumnKeepsItsWaterAtAnyTolerance) {
  Soil<double> soil(20, 0, true);
  soil.above.openness = 0;
  fill(soil.y, [](auto p) { return p.z > -20 ? 0.28 : 0.1; });
  const double at_first = sum(soil.y);
  soil.stepper({1e-2}, Scheme::ars222).advance(soil.y, 0, 1000, 100);
  EXPECT_GT(scalars(soil.y)[0], 0.15);
  EXPECT_NEAR(sum(soil.y), at_first, 16 * epsilon<double> * at_first);
}

// Under a pond, a soil with a closed bottom fills, and its head becomes the depth.
template <class T>
void check_saturation(double tolerance, double allowed) {
  const Soil<T> soil(20, 0, true);
  EXPECT_ERROR(soil.stepper({}).advance(soil.y, 0, 2000, 100), "Newton's method failed in 1 column",
               "\"water\"", "Set the equations' newton.tolerance");
  for (const Scheme scheme : {Scheme::ars111, Scheme::ars222}) {
    assign(soil.y, water(low_head));
    soil.stepper({tolerance}, scheme).advance(soil.y, 0, 2000, 100);
    EXPECT_LE(error_against(soil.y, [](auto p) { return wet - storage * p.z; }), allowed);
  }
}

TEST(Richards, ASaturatedSoilIsAClearErrorOrHydrostatic) {
  const Unguarded unguarded;
  check_saturation<double>(1e-10, 1e-12);
  check_saturation<float>(1e-5, 16 * epsilon<float>);
}

TEST(Richards, TheGradientOfARunIsThatOfFiniteDifferences) {
  const Unguarded unguarded;
  for (const double top_head : {high_head, 0.0}) {
    const auto run = [&](auto soil, const auto& k) {
      soil.k = k;
      soil.stepper({1e-13}, Scheme::ars222).advance(soil.y, 0, 120, 20);
      return soil.y;
    };
    const auto plain = [&](double factor) {
      return scalars(run(Soil<double>(20, top_head, false), k_sat * factor));
    };
    const auto found = on_both_schedules([&] {
      return run(Soil<Dual<double>, double>(20, top_head, false), Dual<double>(k_sat, k_sat));
    });
    const double h = 1e-5;
    Values slopes = plain(1 + h);
    const Values lower = plain(1 - h);
    for (std::size_t k = 0; k < slopes.size(); ++k) slopes[k] = (slopes[k] - lower[k]) / (2 * h);
    EXPECT_LE(relative_error(scalars(found.component(0)), plain(1)), 1e-12);
    EXPECT_LE(relative_error(scalars(found.component(1)), slopes), 1e-7);
  }
}

}  // namespace sand
}  // namespace
}  // namespace gnomon::test
