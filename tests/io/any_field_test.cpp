// Fields without their types, and their means in time.
#include "support/columns.hpp"

namespace gnomon::test {
namespace {

TEST(AnyField, SharesAFieldsMemoryAndGivesItsTypeBack) {
  const Box box(periodic_plane(1, 1, 2, 1), Levels(0, 1, 3));
  const auto flow = noise<Flow<double>>(box.faces(), 1, "flow");
  const AnyField wind = flow.member<1>();
  EXPECT_EQ(wind.name(), "flow.u");
  EXPECT_EQ(wind.total_node_count(), 2 * 16 * 4);
  EXPECT_EQ(wind.values(), scalars(flow.member<1>()));
  const Values h = scalars(flow.member<0>()), sevens(wind.values().size(), 7);
  wind.set_values(sevens);
  EXPECT_EQ(scalars(flow.member<1>()), sevens);
  EXPECT_EQ(scalars(flow.member<0>()), h);
  EXPECT_EQ((scalars(wind.as<Field<UVVector<double>, HillyBox>>())), sevens);

  using Single = ExtrudedSpace<SpectralSpace<float, dynamic, Rectangle>>;
  EXPECT_ERROR(wind.set_values({1, 2}), "flow.u", "256 values", "not 2");
  EXPECT_ERROR((wind.as<Field<double, Box>>()), "components");
  EXPECT_ERROR((wind.as<Field<UVVector<double>, Plane>>()), "kind of space");
  EXPECT_ERROR((wind.as<Field<UVVector<double>, Air>>()), "Ask for Rectangle");
  EXPECT_ERROR((wind.as<Field<UVVector<float>, Single>>()), "Float64");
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

}  // namespace
}  // namespace gnomon::test
