// Lambert's W and the root finder, on the host.
#include "support/fields.hpp"

namespace gnomon::test {
namespace {

// By bisection on w exp(w) in long double, which has 11 bits to spare.
long double bisected(long double x, bool is_lower) {
  long double near = -1, far = is_lower ? -800 : 800;
  if (!is_lower && std::abs(x) < 1e-3L) {
    near = x * (x < 0 ? 2 : 0.5L);
    far = x * (x < 0 ? 0.5L : 2);
  }
  for (int step = 0; step < 90; ++step) {
    const long double w = (near + far) / 2;
    (w * std::exp(w) < x ? near : far) = w;
  }
  return near;
}

// The condition number is 1 / |1 + w|, which passes 2 only within 0.065 of the branch point.
template <class T>
void check_lambert(T x, bool is_lower) {
  const Solution<T> found = is_lower ? lambert_wm1(x) : lambert_w0(x);
  ASSERT_EQ(found.outcome(), Status::converged) << x;
  const long double exact = bisected(x, is_lower);
  const T size = std::abs(static_cast<T>(exact)), ulp = std::nextafter(size, 2 * size) - size;
  ASSERT_LE(std::abs(found.value - exact) / ulp, std::max(4.0L, 2 / std::abs(1 + exact)))
      << x << ' ' << is_lower;
}

template <class T>
void check_both_branches() {
  using Limits = std::numeric_limits<T>;
  std::mt19937 random(4);
  const auto between = [&](double low, double high) {
    return std::uniform_real_distribution<double>(low, high)(random);
  };
  const double least = std::log(static_cast<double>(Limits::min())), edge = std::exp(-1.0);
  for (int sample = 0; sample < 3000 && !testing::Test::HasFailure(); ++sample) {
    check_lambert(static_cast<T>(std::exp(between(least, -least))), false);
    check_lambert(static_cast<T>(between(0, 20)), false);
    for (const bool is_lower : {false, true}) {
      check_lambert(static_cast<T>(-std::exp(between(least, -1.01))), is_lower);
      check_lambert(static_cast<T>(between(-0.36, 0)), is_lower);
      check_lambert(static_cast<T>(std::exp(between(std::log(epsilon<T>), -2)) - edge), is_lower);
    }
  }
  check_lambert(Limits::max(), false);
  check_lambert(-Limits::denorm_min(), true);
  EXPECT_EQ(lambert_w0(T(0)).value, 0);
  EXPECT_EQ(lambert_w0(Limits::denorm_min()).value, Limits::denorm_min());
  EXPECT_EQ(lambert_w0(Limits::infinity()).value, Limits::infinity());
  EXPECT_EQ(lambert_wm1(T(0)).value, -Limits::infinity());
  EXPECT_EQ(lambert_w0(static_cast<T>(-edge)).value, -1);
  EXPECT_EQ(lambert_wm1(static_cast<T>(-edge)).value, -1);
  for (const T bad : {T(-0.37), Limits::quiet_NaN(), -Limits::infinity()}) {
    EXPECT_EQ(lambert_w0(bad).outcome(), Status::out_of_domain);
    EXPECT_TRUE(std::isnan(lambert_wm1(bad).value));
  }
  EXPECT_EQ(lambert_wm1(T(1)).outcome(), Status::out_of_domain);
}

TEST(LambertW, IsWithinFourUlpOrItsConditioning) {
  check_both_branches<float>();
  check_both_branches<double>();
}

using Slope = ValueAndSlope<double>;

TEST(FindRoot, ConvergesAsNewtonDoes) {
  const auto root = find_root(
      [](double x) {
        return Slope{std::cos(x) - x, -std::sin(x) - 1};
      },
      2.0, 0.0);
  EXPECT_NEAR(root.value, 0.7390851332151607, epsilon<double>);
  EXPECT_LE(root.iterations, 6);
  EXPECT_FLOAT_EQ(find_root(
                      [](float x) {
                        return ValueAndSlope<float>{x * x - 2, 2 * x};
                      },
                      0.0F, 9.0F)
                      .value,
                  std::sqrt(2.0F));
}

TEST(FindRoot, StaysInItsBracketWhereNewtonWouldNot) {
  const std::function<Slope(double)> hard[] = {
      [](double x) {
        return Slope{std::atan(x - 1), 1 / (1 + math::square(x - 1))};
      },
      [](double x) {
        return Slope{std::cbrt(x - 1), 1 / (3 * math::square(std::cbrt(x - 1)))};
      },
      [](double x) {
        return Slope{std::pow(x - 1, 3), 3 * math::square(x - 1)};
      },
      [](double x) {
        return Slope{x - 1, 0};
      },
      [](double x) {
        return Slope{x - 1, -1};
      },
      [](double x) {
        return Slope{std::expm1(10 * (x - 1)), 10 * std::exp(10 * (x - 1))};
      }};
  for (const auto& function : hard) {
    const auto watched = [&](double x) {
      EXPECT_TRUE(x >= -7 && x <= 50) << x;
      return function(x);
    };
    const auto root = find_root(watched, -7.0, 50.0);
    EXPECT_EQ(root.outcome(), Status::converged);
    EXPECT_NEAR(root.value, 1, 8 * epsilon<double>);
  }
}

TEST(FindRoot, SaysWhyItFailed) {
  const auto cubic = [](double x) { return Slope{x * x * x - 2, 3 * x * x}; };
  EXPECT_EQ(find_root(cubic, 2.0, 3.0).outcome(), Status::not_bracketed);
  EXPECT_EQ(find_root(cubic, 0.0, HUGE_VAL).outcome(), Status::out_of_domain);
  EXPECT_EQ(find_root(cubic, 0.0, 100.0, {1e-15, 0, 3}).outcome(), Status::too_many_iterations);
  EXPECT_EQ(find_root(
                [](double x) {
                  return Slope{std::log(x), 1 / x};
                },
                -1.0, 2.0)
                .outcome(),
            Status::not_a_number);
}

}  // namespace
}  // namespace gnomon::test
