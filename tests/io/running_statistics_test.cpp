// Means, extremes and covariances in time, and the units of a product.
#include <gnomon/core/unit_text.hpp>
#include <gnomon/io/running_statistics.hpp>

#include "support/columns.hpp"

namespace gnomon::test {
namespace {

using Kind = RunningExtreme::Kind;

template <class F>
Values numbered(const AnyField& field, const F& value_at) {
  Values values(field.values().size());
  for (std::size_t k = 0; k < values.size(); ++k) values[k] = value_at(static_cast<double>(k));
  return values;
}

template <class F>
void expect_weighted_mean(const F& field) {
  const AnyField any = field;
  RunningMean mean(any);
  EXPECT_ERROR(mean.value(), "no mean");
  for (const double offset : {0, 100}) {
    Values values(any.values().size()), expected = values;
    for (const double weight : {1, 3}) {
      for (std::size_t k = 0; k < values.size(); ++k) {
        values[k] = offset + weight * static_cast<double>(k);
        expected[k] = offset + 2.5 * static_cast<double>(k);
      }
      any.set_values(values);
      mean.add(weight, any);
    }
    EXPECT_EQ(mean.value().values(), expected);
    mean.clear();
  }
  EXPECT_ERROR(mean.add(0, any), "positive");
  EXPECT_ERROR(mean.add(1, make_field(point_space<double>(), 1)), "another space");
}

TEST(RunningMean, WeighsEachValueOnEveryLayout) {
  const Box box(periodic_plane(1, 1, 2, 1), Levels(0, 1, 3));
  const auto flow = noise<Flow<double>>(box, 1);
  expect_weighted_mean(flow);
  expect_weighted_mean(flow.member<1>());
  expect_weighted_mean(level(flow, 1));
  expect_weighted_mean(noise<UVVector<double>>(box.horizontal(), 2));
  const RectilinearGrid<float> grid(GridAxis::periodic(0, 1, 3), GridAxis::periodic(0, 1, 4),
                                    GridAxis::periodic(0, 1, 5));
  expect_weighted_mean(make_field(grid, 0));
}

// Each later share of the step of 2 is less than half of the spacing of floats at 10,000.
TEST(RunningMean, ALongOneDoesNotStallInSinglePrecision) {
  const auto x = make_field(point_space<float>(3), 0);
  RunningMean mean(x);
  for (const int value : {10000, 10002}) {
    assign(x, value);
    for (int k = 0; k < 5000; ++k) mean.add(1, x);
  }
  for (const double value : mean.value().values()) EXPECT_NEAR(value, 10001, 2e-3);
}

class RunningStatistics : public testing::Test {
 protected:
  const Box m_box{periodic_plane(1, 1, 2, 1), Levels(0, 3, 3)};
  const RectilinearGrid<float> m_grid{GridAxis::periodic(0, 1, 3), GridAxis::periodic(0, 1, 4),
                                      GridAxis::bounded(0, 1, 5)};
  const Field<UVVector<double>, Box> m_wind = make_field(m_box, UVVector<double>{}, "u");
  const std::vector<AnyField> m_layouts = {make_field(m_box, 0), level(make_field(m_box, 0), 1),
                                           make_field(m_box.horizontal(), 0),
                                           make_field(m_grid, 0)};
};

TEST_F(RunningStatistics, ExtremesAreThoseOfEachValue) {
  std::vector<AnyField> fields = m_layouts;
  fields.emplace_back(m_wind);
  for (const AnyField& field : fields) {
    RunningExtreme least(field, Kind::minimum), most(field, Kind::maximum);
    for (const double offset : {100, 0, 200}) {
      for (const double slope : {1, -2, 0}) {
        field.set_values(numbered(field, [&](double k) { return offset + slope * (k - 5); }));
        least.add(field);
        most.add(field);
      }
      EXPECT_EQ(least.value().values(),
                numbered(field, [&](double k) { return offset + std::min(k - 5, 10 - 2 * k); }));
      EXPECT_EQ(most.value().values(),
                numbered(field, [&](double k) { return offset + std::max(k - 5, 10 - 2 * k); }));
      least.clear();
      most.clear();
    }
  }
}

// Weights of 1, 2 and 1 on -1, 0 and 1 give a variance of 1/2. In floats, the mean of the squares
// less the square of the mean would have no digit of it.
TEST_F(RunningStatistics, AVarianceKeepsItsDigitsBesideALargeMean) {
  for (const AnyField& field : m_layouts) {
    RunningCovariance variance(field, field);
    for (const double mean : {0, 10000}) {
      for (const double departure : {0, -1, 1}) {
        field.set_values(
            numbered(field, [&](double k) { return mean + departure * (1 + std::fmod(k, 3)); }));
        variance.add(departure == 0 ? 2 : 1, field, field);
      }
      const Values found = variance.value().values();
      const double slack = field.is_single_precision() ? 2e-3 : 1e-11;
      for (std::size_t k = 0; k < found.size(); ++k)
        ASSERT_NEAR(found[k], std::pow(1 + k % 3, 2) / 2, slack);
      variance.clear();
    }
  }
}

TEST_F(RunningStatistics, CovariancesOfVectorsAreVectorsAndTensors) {
  const auto t = make_field(m_box, 0, "t");
  const auto w = make_field(m_box.faces(), WVector<double>{}, "w");
  RunningCovariance flux(t, m_wind), stress(m_wind, m_wind), upward(m_wind, w);
  for (const double sign : {1, -1}) {
    fill(t, [&](auto) { return 300 + sign; });
    fill(m_wind, [&](auto) { return UVVector<double>{{10 + 2 * sign, -3 * sign}}; });
    fill(w, [&](auto p) { return WVector<double>{{sign * p.z}}; });
    flux.add(1, t, m_wind);
    stress.add(1, m_wind, m_wind);
    upward.add(1, m_wind, w);
  }
  // An element has 3 levels on each of its nodes.
  const auto each = 3.0 * m_box.nodes_per_element();
  const auto of_components = [&](const RunningCovariance& found, const Values& values, bool by_z) {
    return numbered(found.value(), [&](double k) {
      return values[static_cast<std::size_t>(k / each) % values.size()] *
             (by_z ? std::fmod(k, 3) + 0.5 : 1);
    });
  };
  EXPECT_EQ(flux.value().values(), of_components(flux, {2, -3}, false));
  EXPECT_EQ(stress.value().values(), of_components(stress, {4, -6, -6, 9}, false));
  EXPECT_EQ(upward.value().values(), of_components(upward, {2, -3}, true));
  EXPECT_EQ(upward.value().components(), (Names{"u.w", "v.w"}));
}

TEST_F(RunningStatistics, WhatHasNoneIsRefused) {
  EXPECT_ERROR(RunningCovariance(m_layouts[0], m_layouts[2]), "differ in their places");
  EXPECT_ERROR(RunningCovariance(m_layouts[3], make_field(m_grid.at(loc::fcc), 0)),
               "differ in their places");
  EXPECT_ERROR(RunningCovariance(m_wind, m_wind).add(1, m_wind, m_layouts[0]), "another space");
  EXPECT_ERROR(RunningExtreme(m_wind, Kind::maximum).add(m_layouts[0]), "another space");
  EXPECT_ERROR(
      RunningExtreme(make_field(m_box, Vector<double, basis::Covariant12>{}), Kind::maximum),
      "to_local");
}

TEST(UnitText, AProductAddsThePowers) {
  EXPECT_EQ(product_of_units("m s-1", "m s-1"), "m2 s-2");
  EXPECT_EQ(product_of_units("kg m-3", "m s-1"), "kg m-2 s-1");
  EXPECT_EQ(product_of_units("s", "s-1"), "1");
  EXPECT_EQ(product_of_units("1", "K"), "K");
  EXPECT_EQ(product_of_units("m/s", "K"), "(m/s) (K)");
  EXPECT_EQ(product_of_units("", "K"), "");
}

}  // namespace
}  // namespace gnomon::test
