// What holds of every reduction, on every kind of space.
#include "spaces.hpp"

namespace gnomon::test {
namespace {

// With NaN in its masked columns, which nothing may read.
template <class Space>
auto poisoned(const Space& space, unsigned seed, double centre, double spread) {
  using T = typename Space::Real;
  const Field<T, Space> field(space);
  const HostMirror<T, Space> mirror(space);
  std::fill_n(mirror.view().data(), mirror.view().size(), std::numeric_limits<T>::quiet_NaN());
  mirror.copy_to(field);
  assign(field, scattered(space, seed, centre, spread));
  return field;
}

// Each is in proportion to the field.
template <class F>
std::vector<double> reductions_of(const F& x) {
  return {mean(x), double{min(x)}, double{max(x)}, norm_l2(x), norm_l1(x), sum(x)};
}

template <class T>
void check_invariants() {
  for_every_space<T>([](const auto& space) {
    const double volume = sum(poisoned(space, 0, 1, 0));
    EXPECT_LE(relative_error(reductions_of(poisoned(space, 0, -5, 0)),
                             {-5, -5, -5, 5 * std::sqrt(volume), 5 * volume, -5 * volume}),
              1e-14);
    const auto x = poisoned(space, 1, 0.3, 1);
    constexpr double rounding = 1 + 1e-14;
    EXPECT_LE(double{min(x)}, mean(x) + 1e-15);
    EXPECT_GE(double{max(x)}, mean(x) - 1e-15);
    EXPECT_LE(std::abs(sum(x)), rounding * norm_l1(x));
    EXPECT_LE(norm_l1(x), rounding * std::sqrt(volume) * norm_l2(x));
    EXPECT_LE(norm_l2(x), rounding * std::sqrt(volume) * double{std::max(max(x), -min(x))});

    // Multiplying by a power of 2 is exact, and must overflow only where the result does.
    const std::vector<double> plain = reductions_of(x);
    constexpr int most = std::numeric_limits<T>::max_exponent;
    for (const int power : {most - 2, most - 30, most / 2, -most / 2, 20 - most}) {
      const double scale = std::ldexp(1.0, power);
      const std::vector<double> scaled = reductions_of(poisoned(space, 1, 0.3 * scale, scale));
      for (std::size_t k = 0; k < plain.size(); ++k)
        EXPECT_DOUBLE_EQ(scaled[k], plain[k] * scale) << "reduction " << k << ", 2^" << power;
    }
  });
}

TEST(Reductions, KeepTheirBoundsAndTheirRangeInDouble) { check_invariants<double>(); }
TEST(Reductions, KeepTheirBoundsAndTheirRangeInFloat) { check_invariants<float>(); }

TEST(Reductions, HaveTheSameBitsOnAnyRanks) {
  const auto all_on = [](const Communicator& comm) {
    std::vector<std::vector<double>> all;
    for_every_space<double>(
        [&](const auto& space) { all.push_back(reductions_of(scattered(space, 2))); }, comm);
    return all;
  };
  EXPECT_EQ(all_on(Communicator::world()), all_on({}));
}

template <class T>
void check_lengths() {
  for_each_space(extruded_spaces<T>(), [](const AnyExtruded<T>& space) {
    const double volume = sum(poisoned(space, 0, 1, 0));
    using Limits = std::numeric_limits<T>;
    for (int power = Limits::min_exponent; power < Limits::max_exponent - 32;
         power += Limits::max_exponent / 5) {
      const double size = std::ldexp(1.0, power), tolerance = 4 * epsilon<T>;
      const auto u = make_field(space, UVVector<double>{{3 * size, -4 * size}});
      EXPECT_NEAR(norm_linf(u) / size, 5, tolerance) << power;
      EXPECT_NEAR(norm_l1(u) / size / volume, 5, 1e-14) << power;
      EXPECT_NEAR(norm_l2(u) / size / std::sqrt(volume), 5, 1e-14) << power;
    }
  });
}

TEST(Reductions, OfVectorsDoNotLeaveTheRangeBeforeTheirLengthsDo) {
  check_lengths<float>();
  check_lengths<double>();
}

TEST(Reductions, RescaleEachComponentOnItsOwn) {
  for (const double side : {1e-30, 1e30}) {
    const auto line = space_cast<AnyHorizontal<double>>(
        Line(Interval(0, side, 3), Quadrature::gauss_lobatto(3), Communicator::world()));
    const UVVector<double> found = mean(make_field(line, UVVector<double>{{1e300, 1e-300}}));
    EXPECT_NEAR(found[0] / 1e300, 1, 1e-14);
    EXPECT_NEAR(found[1] / 1e-300, 1, 1e-14);
  }
}

}  // namespace
}  // namespace gnomon::test
