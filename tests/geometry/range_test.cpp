// Lengths and slopes whose formulas have squares that leave the range before the results do.
#include <gtest/gtest.h>

#include <gnomon/geometry/tensor.hpp>

namespace gnomon::test {
namespace {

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
