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

enum class Curve {
  cosine,
  parabola,
  logarithm,
  arctangent,
  cube_root,
  cube,
  no_slope,
  wrong_slope,
  steep
};

/// From the arctangent on, the root is 1, and Newton's method alone would fail or crawl.
struct Function {
  Curve curve;
  bool* strayed = nullptr;

  template <class T>
  GNOMON_INLINE ValueAndSlope<T> operator()(T x) const {
    if (strayed != nullptr && (x < -7 || x > 50)) *strayed = true;
    const T d = x - 1;
    switch (curve) {
      case Curve::cosine: return {math::cos(x) - x, -math::sin(x) - 1};
      case Curve::parabola: return {x * x - 2, 2 * x};
      case Curve::logarithm: return {math::log(x), 1 / x};
      case Curve::arctangent: return {math::atan(d), 1 / (1 + d * d)};
      case Curve::cube_root: return {math::cbrt(d), 1 / (3 * math::square(math::cbrt(d)))};
      case Curve::cube: return {d * d * d, 3 * d * d};
      case Curve::no_slope: return {d, 0};
      case Curve::wrong_slope: return {d, -1};
      default: return {math::expm1(10 * d), 10 * math::exp(10 * d)};
    }
  }
};

TEST(FindRoot, ConvergesAsNewtonDoes) {
  const auto root = find_root(Function{Curve::cosine}, 2.0, 0.0);
  EXPECT_NEAR(root.value, 0.7390851332151607, epsilon<double>);
  EXPECT_LE(root.iterations, 6);
  EXPECT_FLOAT_EQ(find_root(Function{Curve::parabola}, 0.0F, 1e19F).value, std::sqrt(2.0F));
}

TEST(FindRoot, StaysInItsBracketWhereNewtonWouldNot) {
  for (const Curve curve : {Curve::arctangent, Curve::cube_root, Curve::cube, Curve::no_slope,
                            Curve::wrong_slope, Curve::steep}) {
    bool strayed = false;
    const auto root = find_root(Function{curve, &strayed}, -7.0, 50.0);
    EXPECT_FALSE(strayed);
    EXPECT_EQ(root.outcome(), Status::converged);
    EXPECT_NEAR(root.value, 1, 8 * epsilon<double>);
  }
}

/// Around 1/3, which no bisection meets.
struct Awkward {
  enum Kind { pole, jump, cliff, overstated, square } kind;
  double size = 1;

  template <class T>
  GNOMON_INLINE ValueAndSlope<T> operator()(T x) const {
    const T d = x - T(1) / 3, k = static_cast<T>(size);
    switch (kind) {
      case pole: return {k / d, -k / (d * d)};
      case jump: return {d + (d < 0 ? -k : k), 1};
      case cliff: return {math::expm1(k * d), k * math::exp(k * d)};
      case overstated: return {d, k};
      default: return {x * x - k * k, 2 * x};
    }
  }
};

template <class T>
void check_awkward_roots() {
  for (const auto kind : {Awkward::pole, Awkward::jump}) {
    for (const T loose : {T(0), T(1e-3)}) {
      const auto found = find_root(Awkward{kind}, T(-1), T(2), {2 * T(epsilon<T>), loose});
      EXPECT_EQ(found.outcome(), Status::discontinuous) << kind;
      EXPECT_NEAR(found.value, 1.0 / 3, epsilon<T>);
    }
  }
  for (const double slope : {1e8, 1e20}) {
    const auto found = find_root(Awkward{Awkward::overstated, slope}, T(-1), T(2), {T(1e-6)});
    EXPECT_EQ(found.outcome(), Status::converged) << slope;
    EXPECT_NEAR(found.value, 1.0 / 3, 1e-6);
  }
  // Each of Newton's steps is 1/200, which is within the tolerance.
  const auto loose = find_root(Awkward{Awkward::cliff, 200}, T(0.3), T(0.7), {0, T(0.01)});
  EXPECT_EQ(loose.outcome(), Status::converged);
  EXPECT_NEAR(loose.value, 1.0 / 3, 0.02);
  const double tiny = sizeof(T) == 4 ? 1e-17 : 1e-150;
  const auto small = find_root(Awkward{Awkward::square, tiny}, T(0), T(1));
  EXPECT_EQ(small.outcome(), Status::converged);
  EXPECT_NEAR(double{small.value} / tiny, 1, 4 * epsilon<T>);
}

TEST(FindRoot, ConvergesOnlyAtARoot) {
  check_awkward_roots<float>();
  check_awkward_roots<double>();
}

TEST(FindRoot, SaysWhyItFailed) {
  const Function parabola{Curve::parabola};
  EXPECT_EQ(find_root(parabola, 2.0, 3.0).outcome(), Status::not_bracketed);
  EXPECT_EQ(find_root(parabola, 0.0, HUGE_VAL).outcome(), Status::out_of_domain);
  EXPECT_EQ(find_root(parabola, 0.0, 100.0, {1e-15, 0, 3}).outcome(), Status::too_many_iterations);
  EXPECT_EQ(find_root(Function{Curve::logarithm}, -1.0, 2.0).outcome(), Status::not_a_number);
}

}  // namespace
}  // namespace gnomon::test
