#include "support/fields.hpp"

namespace gnomon::test {
namespace {

template <class V>
std::vector<double> flat(const V& value) {
  std::vector<detail::ScalarOf<V>> list(detail::component_count<V>);
  detail::scatter(value, list.data(), 1);
  return {list.begin(), list.end()};
}

using List = std::vector<double>;

TEST(Vector, AbsentAxesAreZero) {
  const UVVector<double> u{{1, 2}};
  const WVector<double> w{{3}};
  static_assert(std::is_same_v<decltype(u + w), UVWVector<double>>);
  static_assert(std::is_same_v<decltype(cross(u, w)), UVVector<double>>);
  static_assert(std::is_same_v<decltype(cross(u, u)), WVector<double>>);
  EXPECT_EQ(flat(u - w), (List{1, 2, -3}));
  EXPECT_EQ(flat(cross(u, w)), (List{6, -3}));
  EXPECT_EQ(flat(cross(u + w, UVWVector<double>{{4, 5, 6}})), (List{-3, 6, -3}));
  EXPECT_EQ(dot(u, w), 0);
  EXPECT_EQ(flat(project<basis::UV>(VVector<double>{{2}} + w)), (List{0, 2}));
  EXPECT_EQ(norm(UVVector<double>{{3, -4}}), 5);
}

TEST(Tensor, ProductsContractTheRightIndex) {
  const auto t = outer(UVVector<double>{{1, 2}}, UVWVector<double>{{3, 4, 5}});
  EXPECT_EQ(flat(t), (List{3, 4, 5, 6, 8, 10}));
  EXPECT_EQ(flat(transpose(t)), (List{3, 6, 4, 8, 5, 10}));
  EXPECT_EQ(flat(dot(UVVector<double>{{1, 1}}, t)), (List{9, 12, 15}));
  EXPECT_EQ(flat(dot(t, WVector<double>{{2}})), (List{10, 20}));
  EXPECT_EQ(trace(outer(UVVector<double>{{1, 2}}, UVVector<double>{{3, 4}})), 11);
}

TEST(Value, StructsAddAndScaleByMemberAndStayFloat) {
  const Flow<float> flow{1, {{2, 3}}};
  static_assert(std::is_same_v<decltype(0.5 * flow), Flow<float>>);
  EXPECT_EQ(flat(flow + 2.0 * flow - flow / 2), (List{2.5, 5, 7.5}));
  EXPECT_EQ((detail::component_names<Array<Flow<float>, 2>>()),
            (std::vector<std::string>{"0.h", "0.u.u", "0.u.v", "1.h", "1.u.u", "1.u.v"}));
}

TEST(Value, UpdatesInPlaceAndPrints) {
  UVVector<double> u{{1, 2}};
  u += VVector<double>{{4}};
  u *= 2;
  EXPECT_EQ(concatenate(Array<double, 2>{{1, -1}} * u), "(0.u: 2, 0.v: 12, 1.u: -2, 1.v: -12)");
  EXPECT_EQ(concatenate(Interval(0, 1, 2)), "interval [0, 1] of 2 elements");
  EXPECT_TRUE(math::isnan(UVVector<double>{{1, std::nan("")}}));
  EXPECT_FALSE(math::isnan(u));
}

TEST(Metric, FramesFollowFromTheTangents) {
  const Metric<double, basis::UV> metric{{{{{2, 0}}, {{1, 4}}}}};
  const UVWVector<double> u{{5, 12, 7}};  // a_1 + 3 a_2 + 7 up
  EXPECT_EQ(metric.jacobian(), 8);
  const auto covariant = metric.in_frame<Frame::covariant>(u);
  EXPECT_EQ(flat(covariant), (List{10, 53, 7}));
  EXPECT_EQ(flat(metric.in_frame<Frame::contravariant>(covariant)), (List{1, 3, 7}));
  EXPECT_EQ(flat(metric.in_frame<Frame::local>(metric.in_frame<Frame::contravariant>(u))), flat(u));
}

}  // namespace
}  // namespace gnomon::test
