// Vectors, tensors and structs as values, on the host.
#include "support/fields.hpp"

namespace gnomon::test {
namespace {

template <class V>
std::vector<double> flat(const V& value) {
  std::vector<detail::ScalarOf<V>> list(detail::component_count<V>);
  detail::scatter(value, list.data(), 1);
  return {list.begin(), list.end()};
}

TEST(Vector, AbsentAxesAreZero) {
  const UVVector<double> u{{1, 2}};
  const WVector<double> w{{3}};
  static_assert(std::is_same_v<decltype(u + w), UVWVector<double>>);
  static_assert(std::is_same_v<decltype(cross(u, w)), UVVector<double>>);
  static_assert(std::is_same_v<decltype(cross(u, u)), WVector<double>>);
  EXPECT_EQ(flat(u - w), (Values{1, 2, -3}));
  EXPECT_EQ(flat(cross(u, w)), (Values{6, -3}));
  EXPECT_EQ(flat(cross(u + w, UVWVector<double>{{4, 5, 6}})), (Values{-3, 6, -3}));
  EXPECT_EQ(dot(u, w), 0);
  EXPECT_EQ(flat(project<basis::UV>(VVector<double>{{2}} + w)), (Values{0, 2}));
  EXPECT_EQ(norm(UVVector<double>{{3, -4}}), 5);
}

TEST(Tensor, ProductsContractTheRightIndex) {
  const auto t = outer(UVVector<double>{{1, 2}}, UVWVector<double>{{3, 4, 5}});
  EXPECT_EQ(flat(t), (Values{3, 4, 5, 6, 8, 10}));
  EXPECT_EQ(flat(transpose(t)), (Values{3, 6, 4, 8, 5, 10}));
  EXPECT_EQ(flat(dot(UVVector<double>{{1, 1}}, t)), (Values{9, 12, 15}));
  EXPECT_EQ(flat(dot(t, WVector<double>{{2}})), (Values{10, 20}));
  EXPECT_EQ(trace(outer(UVVector<double>{{1, 2}}, UVVector<double>{{3, 4}})), 11);
}

TEST(Value, StructsAddAndScaleByMemberAndStayFloat) {
  const Flow<float> flow{1, {{2, 3}}};
  static_assert(std::is_same_v<decltype(0.5 * flow), Flow<float>>);
  EXPECT_EQ(flat(flow + 2.0 * flow - flow / 2), (Values{2.5, 5, 7.5}));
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
  EXPECT_EQ(flat(covariant), (Values{10, 53, 7}));
  EXPECT_EQ(flat(metric.in_frame<Frame::contravariant>(covariant)), (Values{1, 3, 7}));
  EXPECT_EQ(flat(metric.in_frame<Frame::local>(metric.in_frame<Frame::contravariant>(u))), flat(u));
}

// The formulas of lengths and slopes have squares that leave the range before the results do.
template <class T>
void check_lengths() {
  using Limits = std::numeric_limits<T>;
  for (int power = Limits::min_exponent - Limits::digits; power < Limits::max_exponent - 2;
       ++power) {
    const T size = std::ldexp(T(1), power);
    ASSERT_EQ(norm(UVVector<T>{{3 * size, -4 * size}}), 5 * size) << power;
    const Dual<T> length = norm(UVVector<Dual<T>>{{{3 * size, size}, {4 * size, 3 * size}}});
    ASSERT_EQ(length.value, 5 * size) << power;
    ASSERT_LE(std::abs(length.derivatives[0] / size - 3), 8 * Limits::epsilon()) << power;
  }
  EXPECT_EQ(norm(UVVector<T>{{Limits::infinity(), 1}}), Limits::infinity());
  EXPECT_TRUE(std::isnan(norm(UVVector<T>{{Limits::quiet_NaN(), 1}})));
  EXPECT_EQ(norm(UVVector<Dual<T>>{{{0, Limits::max()}, {0, 1}}}).derivatives[0], 0);
}

TEST(Range, ALengthIsRightAtEverySize) {
  check_lengths<float>();
  check_lengths<double>();
}

TEST(Range, SlopesAreRightFarOutAndAtZero) {
  const Dual<float> great(1e30F, 1), tiny(1e-30F, 1), zero(0, 1);
  EXPECT_FLOAT_EQ(math::asinh(great).derivatives[0], 1e-30F);
  EXPECT_FLOAT_EQ(math::acosh(great).derivatives[0], 1e-30F);
  EXPECT_FLOAT_EQ(math::atan2(great, 1e30F).derivatives[0], 0.5e-30F);
  EXPECT_FLOAT_EQ(math::atan2(tiny, 1e-30F).derivatives[0], 0.5e30F);
  EXPECT_FLOAT_EQ(math::expm1(Dual<float>(-30, 1)).derivatives[0], std::exp(-30.0F));
  EXPECT_EQ(math::hypot(zero, zero).derivatives[0], 0);
  EXPECT_EQ(math::pow(zero, 0.0F).derivatives[0], 0);
  EXPECT_EQ(math::pow(0.0F, Dual<float>(2, 1)).derivatives[0], 0);
}

}  // namespace
}  // namespace gnomon::test
